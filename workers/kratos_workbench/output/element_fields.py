"""The fields that come from the elements: by cell, and averaged at the nodes."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from ..kratos_types import ModelPart
from .arrays import Array
from .cells import CellGroup
from .courant import courant_numbers
from .extrapolation import to_nodes
from .nodal_stresses import NODAL_NAMES, Patch, nodal_stresses
from .plane_strain import out_of_plane_stress
from .sections import BEAM_NAMES, SHELL_NAMES, beam_ends, shell_sections
from .stresses import CAUCHY, VON_MISES, equivalent, full_tensor, gauss_fields, von_mises
from .variables import STRESS_NAMES, among, stresses_of
from .vtu import Grid

OUT_OF_PLANE, PEAK = "OUT_OF_PLANE_STRESS", "PEAK_VON_MISES_STRESS"
FROM_STRESSES = [*NODAL_NAMES, *BEAM_NAMES, OUT_OF_PLANE, PEAK, VON_MISES]
SOLID = re.compile("^(Axisym)?(SmallDisplacement|TotalLagrangian|UpdatedLagrangian)(?!Truss)")


class GroupFields(NamedTuple):
    cells: dict[str, Array]
    at_nodes: Array | None


def stresses_at_points(group: CellGroup, gauss: dict[str, Array], part: ModelPart) -> Array | None:
    """A solid's whole tensor, or the von Mises stress of others. Mends `gauss` in plane strain."""
    name = group.registered_name
    if SOLID.search(name) and CAUCHY in gauss:
        across = out_of_plane_stress(group, gauss[CAUCHY], part)
        tensor = full_tensor(gauss[CAUCHY], 0.0 if across is None else np.nan_to_num(across))
        if across is not None:
            gauss[OUT_OF_PLANE] = across
        if across is not None or gauss[CAUCHY].shape[-1] == 4:
            gauss[VON_MISES] = von_mises(tensor)
        return tensor
    if "Shell" in name and "Solid" not in name and VON_MISES in gauss:
        return gauss[VON_MISES][..., None]
    if name.startswith("Membrane") and CAUCHY in gauss and gauss[CAUCHY].shape[-1] == 3:
        return von_mises(gauss[CAUCHY])[..., None]
    if "PK2_STRESS_VECTOR" in gauss:
        return np.abs(gauss["PK2_STRESS_VECTOR"][..., :1]).max(axis=1, keepdims=True)
    return None


def values_at_points(group: CellGroup, name: str, part: ModelPart) -> Array | None:
    """By element and integration point, with the same von Mises stress as result files have."""
    is_mended = name == VON_MISES and SOLID.search(group.registered_name)
    gauss = gauss_fields(group, [name, CAUCHY] if is_mended else [name], part.ProcessInfo)
    if is_mended:
        stresses_at_points(group, gauss, part)
    return gauss.get(name)


def group_fields(
    group: CellGroup, part: ModelPart, requested: list[str], only: list[str] | None
) -> tuple[dict[str, Array], Array | None]:
    """The values by cell, and the stresses extrapolated to each cell's nodes."""
    own = stresses_of(group.registered_name)
    names = [*(own if among(FROM_STRESSES, only) else among(own, only)), *among(requested, only)]
    gauss = gauss_fields(group, names, part.ProcessInfo)
    at_points = stresses_at_points(group, gauss, part)
    at_nodes = None if at_points is None else to_nodes(group, at_points)
    cells = {name: points.mean(axis=1) for name, points in gauss.items()}
    if at_nodes is not None:
        cells[PEAK] = equivalent(at_nodes).max(axis=1)
    cells.update(beam_ends(group, gauss))
    cells.update(shell_sections(group, among(SHELL_NAMES, only), part.ProcessInfo))
    return cells, at_nodes


def join_groups(grid: Grid, by_group: list[dict[str, Array]]) -> dict[str, Array]:
    """NaN where an element has no such value."""
    pieces: dict[str, list[tuple[slice, Array]]] = {}
    for cells, found in zip(grid.cell_ranges, by_group):
        for name, values in found.items():
            pieces.setdefault(name, []).append((cells, values.reshape(len(values), -1)))
    data: dict[str, Array] = {}
    for name, placed in pieces.items():
        widest = max(values.shape[1] for _, values in placed)
        for cells, values in placed:
            # A membrane's three stresses must not be read as the first three of a solid's six.
            width = values.shape[1]
            key = name if width == widest else f"{name}_{width}"
            if key not in data:
                data[key] = np.full((len(grid.cell_ids), width), np.nan)
            data[key][cells] = values
    return data


def fields_by_group(
    grid: Grid, part: ModelPart, requested: list[str], is_flow: bool, only: list[str] | None
) -> list[GroupFields]:
    requested = [name for name in requested if name not in STRESS_NAMES]
    by_group = []
    with np.errstate(all="ignore"):
        for group, places in zip(grid.groups, grid.node_places):
            cells, at_nodes = group_fields(group, part, requested, only)
            if is_flow and among(["CFL"], only):
                cells["CFL"] = courant_numbers(group, places, part)
            wanted = {name: cells[name] for name in among(list(cells), only)}
            by_group.append(GroupFields(wanted, at_nodes if among(NODAL_NAMES, only) else None))
    return by_group


def join_element_fields(
    grid: Grid, by_group: list[GroupFields], only: list[str] | None
) -> tuple[dict[str, Array], dict[str, Array]]:
    """Point data and cell data."""
    patches = [
        Patch(group, places, fields.at_nodes)
        for group, places, fields in zip(grid.groups, grid.node_places, by_group)
        if fields.at_nodes is not None
    ]
    with np.errstate(all="ignore"):
        nodal = nodal_stresses(patches, len(grid.node_ids))
    by_cell = join_groups(grid, [fields.cells for fields in by_group])
    return {name: nodal[name] for name in among(list(nodal), only)}, by_cell
