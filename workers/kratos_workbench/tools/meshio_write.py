"""Converts a .vtu of ours with meshio, and reads the result back to see that nothing is lost."""

from __future__ import annotations

from collections import Counter
from typing import Any

import meshio
import numpy as np

from .meshio_cells import mirror_corners, reader_of, refusing
from .meshio_npz import write_npz
from .meshio_read import read_mesh
from .task import Report

PREFIX = "part:"
HINT = "Export .msh, .vtu or .inp, which hold every cell. STL, OBJ, OFF and PLY take only surfaces."


def count_cells(mesh: Any) -> Counter[str]:
    counts: Counter[str] = Counter()
    for block in mesh.cells:
        counts[block.type] += len(block)
    return counts


def families_of(marks: dict[str, Any], count: int, sign: int) -> tuple[Any, dict[int, list[str]]]:
    """MED gives each member one family, which is a combination of groups."""
    table = np.column_stack([np.zeros(count), *marks.values()])
    combinations, tags = np.unique(table, axis=0, return_inverse=True)
    families = {
        sign * (number + 1): [name for name, mark in zip(marks, row[1:]) if mark]
        for number, row in enumerate(combinations)
        if row.any()
    }
    return np.where(table.any(axis=1), sign * (tags.ravel() + 1), 0), families


def parts_among(data: dict[str, Any]) -> dict[str, Any]:
    return {key[len(PREFIX) :]: values for key, values in data.items() if key.startswith(PREFIX)}


def for_med(mesh: Any) -> Any:
    """It takes one block of each type."""
    cells = mesh.cells_dict
    marks = {
        name: np.concatenate([by_type[kind] for kind in cells])
        for name, by_type in parts_among(mesh.cell_data_dict).items()
    }
    ends = np.cumsum([len(rows) for rows in cells.values()])
    med = meshio.Mesh(mesh.points, cells)
    tags, med.cell_tags = families_of(marks, ends[-1], -1)
    med.cell_data["cell_tags"] = np.split(tags, ends[:-1])
    nodes = parts_among(mesh.point_data)
    med.point_data["point_tags"], med.point_tags = families_of(nodes, len(mesh.points), 1)
    for block in med.cells:
        mirror_corners(block)
    return med


def write(file: str, mesh: Any, file_format: str) -> None:
    if file_format == "xdmf":
        meshio.write(file, mesh, file_format, data_format="XML")
    elif file_format == "med":
        meshio.write(file, for_med(mesh), file_format)
    elif file_format == "npz":
        for name, marks in parts_among(mesh.point_data).items():
            mesh.point_sets[name] = np.flatnonzero(marks)
        for name, by_block in parts_among(mesh.cell_data).items():
            mesh.cell_sets[name] = [np.flatnonzero(marks) for marks in by_block]
        write_npz(file, mesh)
    else:
        meshio.write(file, meshio.Mesh(mesh.points, mesh.cells), file_format)


def convert(report: Report, source: str, file: str, file_format: str) -> None:
    with refusing("UnsupportedFormat", f"The mesh cannot be written as {file_format}", HINT):
        mesh = reader_of("vtu")(source)
        # meshio turns the prisms of a VTK file over.
        for block in mesh.cells:
            if block.type == "wedge":
                mirror_corners(block)
        write(file, mesh, file_format)
        report("Reading the file back")
        lost = count_cells(mesh) - count_cells(read_mesh(file, file, file_format)[0])
        if lost:
            raise ValueError(f"it would lose its {' and '.join(lost)} cells")
