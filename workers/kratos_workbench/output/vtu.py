"""Writes VTU with raw appended arrays, which costs little more than copying them."""

from __future__ import annotations

import os
import struct
import sys
from pathlib import Path

import numpy as np

from .arrays import Array, places_of
from .cells import CellGroup, join

TYPE_NAMES = {"f": "Float", "i": "Int", "u": "UInt"}
BYTE_ORDER = "LittleEndian" if sys.byteorder == "little" else "BigEndian"


class Grid:
    """The nodes and cells that every file of a series repeats."""

    def __init__(self, node_ids: Array, groups: list[CellGroup]) -> None:
        self.node_ids = node_ids
        self.groups = groups
        self.cell_ids = join([group.ids for group in groups], np.int64)
        ends = np.cumsum([len(group.ids) for group in groups]).tolist()
        self.cell_ranges = [slice(start, end) for start, end in zip([0, *ends], ends)]
        self.node_places = [places_of(group.node_ids, node_ids) for group in groups]
        sizes = [np.full(len(group.ids), group.node_ids.shape[1]) for group in groups]
        self.cells = {
            "connectivity": join(self.node_places, np.int32),
            "offsets": np.cumsum(join(sizes, np.int32), dtype=np.int32),
            "types": join([np.full(len(group.ids), group.vtk_type) for group in groups], np.uint8),
        }


def encode_vtu(
    grid: Grid,
    positions: Array,
    point_data: dict[str, Array],
    cell_data: dict[str, Array],
    model_facts: str = "",
) -> list[bytes]:
    sections = {
        "Points": {"Points": positions},
        "Cells": grid.cells,
        "PointData": {"KRATOS_ID": grid.node_ids, **point_data},
        "CellData": {"KRATOS_ID": grid.cell_ids, **cell_data},
    }
    lines = [
        '<?xml version="1.0"?>',
        f'<VTKFile type="UnstructuredGrid" version="1.0" byte_order="{BYTE_ORDER}"'
        f' header_type="UInt64" model_facts="{model_facts}">',
        "<UnstructuredGrid>",
        f'<Piece NumberOfPoints="{len(grid.node_ids)}" NumberOfCells="{len(grid.cell_ids)}">',
    ]
    blocks = []
    offset = 0
    for section, arrays in sections.items():
        lines.append(f"<{section}>")
        for name, array in arrays.items():
            components = array.shape[1] if array.ndim > 1 else 1
            type_name = f"{TYPE_NAMES[array.dtype.kind]}{8 * array.itemsize}"
            lines.append(
                f'<DataArray type="{type_name}" Name="{name}"'
                f' NumberOfComponents="{components}" format="appended" offset="{offset}"/>'
            )
            blocks += [struct.pack("=Q", array.nbytes), array.tobytes()]
            offset += 8 + array.nbytes
        lines.append(f"</{section}>")
    lines += ["</Piece>", "</UnstructuredGrid>", '<AppendedData encoding="raw">', "_"]
    return ["\n".join(lines).encode(), *blocks, b"\n</AppendedData>\n</VTKFile>\n"]


def write_whole(file: Path, chunks: list[bytes]) -> None:
    """The name appears only once the file is whole."""
    temporary = Path(f"{file}.part")
    try:
        with temporary.open("wb") as output:
            output.writelines(chunks)
    except OSError:
        temporary.unlink(missing_ok=True)
        raise
    os.replace(temporary, file)
