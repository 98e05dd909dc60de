"""The array layout of docs/mesh-formats.md."""

from __future__ import annotations

import math
import zipfile
from typing import Any

import meshio
import numpy as np

from .meshio_cells import CELLS

MAX_UNPACKED_BYTES = 1 << 30


def check_sizes(file: str) -> None:
    """NumPy allocates what an array's header claims, so each claim is checked first."""
    with zipfile.ZipFile(file) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError("it unpacks to over the limit of 1 GB")
        for entry in archive.infolist():
            with archive.open(entry) as stream:
                layout: Any = np.lib.format
                is_old = layout.read_magic(stream) == (1, 0)
                read = layout.read_array_header_1_0 if is_old else layout.read_array_header_2_0
                shape, _, kind = read(stream)
            if math.prod(shape) * kind.itemsize > entry.file_size:
                raise ValueError(f"{entry.filename} claims the shape {shape}, but holds less")


def read_npz(file: str) -> Any:
    check_sizes(file)
    with np.load(file, allow_pickle=False) as archive:
        arrays = dict(archive)
    if "points" not in arrays:
        raise ValueError("it has no array named points")
    points = arrays.pop("points")
    cells = [(key, arrays.pop(key)) for key in list(arrays) if key in CELLS]
    types = [key for key, _ in cells]
    point_sets = {}
    cell_sets: dict[str, list[Any]] = {}
    for key, members in arrays.items():
        kind, _, name = key.partition(":")
        if kind == "points" and name:
            point_sets[name] = members
        elif kind in types and name:
            cell_sets.setdefault(name, [[] for _ in types])[types.index(kind)] = members
        else:
            raise ValueError(f"{key} is not points, a cell type, or one of those with :name")
    return meshio.Mesh(points, cells, point_sets=point_sets, cell_sets=cell_sets)


def write_npz(file: str, mesh: Any) -> None:
    arrays = {"points": mesh.points, **mesh.cells_dict}
    arrays.update({f"points:{name}": nodes for name, nodes in mesh.point_sets.items()})
    for name, by_type in mesh.cell_sets_dict.items():
        arrays.update({f"{kind}:{name}": rows for kind, rows in by_type.items()})
    with open(file, "wb") as stream:
        np.savez_compressed(stream, **arrays)
