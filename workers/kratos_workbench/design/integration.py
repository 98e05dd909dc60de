"""Weights over the undeformed mesh: of its cells, and of the nodes around a point."""

from __future__ import annotations

import numpy as np

from ..output.arrays import Array
from ..output.cells import CellGroup
from .shape.blocks import Block
from .shape.reference_cells import (
    BY_VTK_TYPE,
    CORNERS,
    SIMPLICES,
    digit_groups,
    exponents,
    reference_cell,
    rule_at,
)

# How far a point may lie outside a cell, as a share of it: a curved edge bulges past its facets.
MARGIN = 0.15
NEWTON_ITERATIONS = 12


def cells_inside(groups: list[CellGroup], node_ids: Array, element_ids: Array) -> list[Block]:
    """Each block keeps its whole group, and `nodes` only of the wanted cells."""
    blocks = []
    for group in groups:
        inside = np.isin(group.ids, element_ids)
        if inside.any() and group.vtk_type in BY_VTK_TYPE:
            nodes = np.searchsorted(node_ids, group.node_ids[inside])
            blocks.append(Block(group, reference_cell(group.vtk_type), nodes))
    return blocks


def point_sizes(block: Block, positions: Array) -> Array:
    """The length, area or volume that each integration point of each cell stands for."""
    rule = block.cell.rule
    jacobians = block.jacobians(positions, rule)
    tangents = [jacobians[..., direction] for direction in range(block.cell.dimension)]
    span = tangents[0] if len(tangents) == 1 else np.cross(tangents[0], tangents[1])
    if len(tangents) == 3:
        return np.abs((span * tangents[2]).sum(axis=2)) * rule.weights
    sizes = np.linalg.norm(span, axis=2) * rule.weights
    if block.group.registered_name.startswith("Axisym"):
        return sizes * 2 * np.pi * (positions[block.nodes, 0] @ rule.values.T)
    return sizes


def weights_in_cell(vtk_type: int, nodes: Array, point: Array) -> tuple[float, Array]:
    """How far outside the cell the point is, as a share of it, and the shape functions there."""
    family, further = BY_VTK_TYPE[vtk_type]
    corners = np.array(CORNERS[family], dtype=float)
    local_nodes = np.vstack([corners, *(corners[at].mean(axis=0) for at in digit_groups(further))])
    powers = exponents(family, 2 if further else 1, len(local_nodes))
    local = corners.mean(axis=0)
    for _ in range(NEWTON_ITERATIONS):
        rule = rule_at(local[None], np.ones(1), local_nodes, powers)
        missed = point - rule.values[0] @ nodes
        local = (local + np.linalg.lstsq(nodes.T @ rule.slopes[0], missed, None)[0]).clip(-3, 3)
    simplex = len(local) if family in SIMPLICES else 2 if family == "prism" else 0
    beyond = [*-local[:simplex], local[:simplex].sum() - 1, *(np.abs(local[simplex:]) - 1) / 2]
    off = np.linalg.norm(missed) / np.ptp(nodes, axis=0).max()
    return max(*beyond, off), rule.values[0]


def locate(blocks: list[Block], positions: Array, point: Array) -> tuple[Array, Array] | None:
    """The places of the nodes around a point, and their weights."""
    best, least = None, MARGIN
    for block in blocks:
        cells = positions[block.nodes]
        low, high = cells.min(axis=1), cells.max(axis=1)
        margin = MARGIN * (high - low).max(axis=1, keepdims=True)
        for cell in np.flatnonzero(
            ((low - margin <= point) & (point <= high + margin)).all(axis=1)
        ):
            outside, weights = weights_in_cell(block.group.vtk_type, cells[cell], point)
            if outside < least:
                best, least = (block.nodes[cell], weights), outside
            if least < 1e-9:
                return best
    return best
