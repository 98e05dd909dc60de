"""Reads a mesh with meshio, and leaves it in a folder as raw arrays and a manifest."""

from __future__ import annotations

import importlib
import json
import re
from pathlib import Path
from typing import Any, Iterator

import numpy as np

from ..kratos_types import Json
from .end_guard import refusing_endless_reads
from .meshio_cells import CELLS, mirror_corners, reader_of, refusing
from .meshio_nastran import read_nastran
from .meshio_npz import read_npz
from .task import Report

HINT = "Check that the file is whole and of this format, or export it as Gmsh .msh."
PERMAS_END = rb"(?i)\$(END\s+STRUCTURE|EXIT\s+COMPONENT|FIN)\b"
GROUP_NUMBERS = {
    "nastran:ref": "property",
    "medit:ref": "ref",
    "su2:tag": "marker",
    "netgen:index": "index",
    "ugrid:ref": "ref",
    "avsucd:material": "material",
    "ansys:zone": "zone",
    "gmsh:physical": "physical",
}


def med_families(families: Any) -> dict[int, list[str]]:
    """In place of meshio's, which fails on a family without groups and on accents."""
    return {
        family.attrs["NUM"]: [
            row.tobytes().split(b"\0")[0].decode(errors="replace").strip()
            for row in family["GRO"]["NOM"][()]
        ]
        for family in families.values()
        if "GRO" in family
    }


def read_mesh(file: str, name: str, file_format: str) -> tuple[Any, list[str]]:
    if file_format == "nastran":
        return read_nastran(file, name)
    if file_format == "npz":
        return read_npz(file), []
    if file_format == "stl":
        data = Path(file).read_bytes()
        is_binary = len(data) == 84 + 50 * int.from_bytes(data[80:84], "little")
        if not is_binary and b"endsolid" not in data[-1000:].lower():
            raise ValueError("it is cut short")
    if file_format == "permas" and not re.search(PERMAS_END, Path(file).read_bytes()):
        raise ValueError("it is cut short, with no $END STRUCTURE")
    if file_format == "tecplot":
        zones = re.findall(rb"(?im)^\s*ZONE\b", Path(file).read_bytes())
        if len(zones) > 1:
            raise ValueError(f"it has {len(zones)} zones, and meshio reads only the first")
    vars(importlib.import_module("meshio.med._med"))["_read_families"] = med_families
    with refusing_endless_reads(file):
        mesh = reader_of(file_format)(file)
    if file_format == "med":
        for block in mesh.cells:
            mirror_corners(block)
    return mesh, []


def family_sets(tags: Any, families: dict[int, list[str]]) -> Iterator[tuple[str, Any]]:
    for name in dict.fromkeys(name for names in families.values() for name in names):
        numbers = [number for number, names in families.items() if name in names]
        yield name, np.flatnonzero(np.isin(tags, numbers))


def cell_sets(mesh: Any, index: int) -> Iterator[tuple[str, Any]]:
    for name, by_block in mesh.cell_sets.items():
        if by_block[index] is not None:
            yield name, by_block[index]
    if "cell_tags" in mesh.cell_data:
        yield from family_sets(mesh.cell_data["cell_tags"][index], getattr(mesh, "cell_tags", {}))
    for key, by_block in mesh.cell_data.items():
        values = np.ravel(by_block[index])
        if key.startswith("part:"):
            yield key[len("part:") :], np.flatnonzero(values)
        elif key in GROUP_NUMBERS:
            # Most formats number the groups of each dimension apart.
            noun = f"{GROUP_NUMBERS[key]}_{mesh.cells[index].dim}d"
            for value in np.unique(values[values > 0]):
                yield f"{noun}_{int(value)}", np.flatnonzero(values == value)


def node_sets(mesh: Any) -> Iterator[tuple[str, Any]]:
    yield from mesh.point_sets.items()
    if "point_tags" in mesh.point_data:
        yield from family_sets(mesh.point_data["point_tags"], getattr(mesh, "point_tags", {}))
    for key, values in mesh.point_data.items():
        if key.startswith("part:"):
            yield key[len("part:") :], np.flatnonzero(values)


class ArrayFolder:
    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)
        self.count = 0

    def save(self, values: Any) -> str:
        self.count += 1
        values.tofile(self.folder / str(self.count))
        return str(self.count)

    def indices(self, given: Any, limit: int, what: str) -> str:
        values = np.asarray(given)
        if values.size and values.dtype.kind not in "iu":
            raise ValueError(f"{what} holds {values.dtype}, not whole numbers")
        if values.size and (values.min() < 0 or values.max() >= limit):
            span = f"{values.min()} to {values.max()}"
            raise ValueError(f"{what} holds {span}, but may hold only 0 to {limit - 1}")
        return self.save(values.astype(np.uint32))

    def points(self, points: Any) -> str:
        if points.ndim != 2 or points.shape[1] not in (2, 3) or not np.isfinite(points).all():
            raise ValueError("its points are not rows of 2 or 3 finite numbers")
        return self.save(np.pad(points.astype(np.float64), [(0, 0), (0, 3 - points.shape[1])]))


def describe_block(mesh: Any, index: int, arrays: ArrayFolder) -> Json:
    block = mesh.cells[index]
    if block.type not in CELLS:
        raise ValueError(f"Kratos has no {block.type} cells; use linear or quadratic ones")
    dimension, node_count = CELLS[block.type]
    width = {"wedge18": 18, "pyramid14": 14}.get(block.type, node_count)
    if block.data.ndim != 2 or block.data.shape[1] != width:
        raise ValueError(f"{block.type} has the shape {block.data.shape}, not rows of {width}")
    ids = mesh.cells_id[index] if hasattr(mesh, "cells_id") else []
    return {
        "dimension": dimension,
        "node_count": node_count,
        "connectivity": arrays.indices(block.data[:, :node_count], len(mesh.points), block.type),
        "ids": arrays.indices(ids, 1 << 32, "the list of ids"),
        "sets": [
            [name, arrays.indices(rows, len(block), f"the set {name}")]
            for name, rows in cell_sets(mesh, index)
            if len(rows) > 0
        ],
    }


def unpack(report: Report, file: str, name: str, file_format: str, folder: str) -> None:
    arrays = ArrayFolder(folder)
    with refusing("InvalidMesh", f"{name} cannot be read as {file_format}", HINT) as printed:
        mesh, notes = read_mesh(file, name, file_format)
        warning = " ".join(printed.getvalue().split())[:300]
        if re.search(r"skip|ignor|discard|unsupported|not supported", warning, re.IGNORECASE):
            raise ValueError(f"some of it would be lost. {warning}")
        report("Sorting the cells into groups")
        manifest = {
            "points": arrays.points(mesh.points),
            "node_ids": arrays.indices(getattr(mesh, "points_id", []), 1 << 32, "the list of ids"),
            "blocks": [
                describe_block(mesh, index, arrays)
                for index, block in enumerate(mesh.cells)
                if len(block) > 0
            ],
            "node_sets": [
                [key, arrays.indices(nodes, len(mesh.points), f"the set {key}")]
                for key, nodes in node_sets(mesh)
            ],
            "lost_face_centres": any(one.type in ("wedge18", "pyramid14") for one in mesh.cells),
            "notes": notes + ([f"meshio says: {warning}"] if "Warning:" in warning[:8] else []),
        }
    (arrays.folder / "manifest.json").write_text(json.dumps(manifest))
