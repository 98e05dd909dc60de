"""Which new nodes are held, and at what."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...kratos_types import ModelPart
from ...output.arrays import Array
from .data import IntendedData
from .space import Space


@dataclass
class Support:
    """Of one scalar unknown."""

    fixed: Array
    # The interpolated solution, with the prescribed values where it is fixed.
    values: Array
    # Old nodes that are held at a point, or along a line in 3D.
    pinned: Array


def reach(space: Space, nodes: Array, part: ModelPart | None) -> tuple[Array, Array]:
    """The new nodes that a support on old ones holds, and the old ones that have area about them.

    Lying between held nodes is not enough: an edge may cut across a corner.
    """
    if nodes.all():
        return np.ones(space.size, dtype=bool), nodes
    held, spread = np.zeros(space.size, dtype=bool), np.zeros(len(nodes), dtype=bool)
    for block in space.blocks if part is not None else []:
        if block.shape.dimension >= space.dimension - 1:
            members = block.members_of(part)
            held[block.enriched[members]] = spread[block.nodes[members]] = True
    listed = spread.copy()
    for corners, enriched in space.boundary:
        inside = nodes[corners].all(axis=1) & ~listed[corners].all(axis=1)
        held[enriched[inside]] = True
    spread |= abs(space.prolongation).T @ held.astype(float) > 0
    return space.between(nodes) & (held | ~space.between(spread)), spread & nodes


def carry_support(data: IntendedData, name: str, fixed: Array) -> Support:
    space = data.space
    values = space.prolongation @ data.at_nodes(name)
    held = np.zeros(space.size, dtype=bool)
    unexplained, pinned = fixed.copy(), fixed.copy()
    for assignment, nodes, scale in data.nodal_scales(name):
        if not assignment.fixes:
            continue
        reached, spread = reach(space, nodes & fixed, assignment.part)
        if scale is not None:
            values[reached] = scale * assignment.form(space.positions[reached])
        held |= reached
        unexplained &= ~nodes
        pinned &= ~spread
    if unexplained.any():
        reached, spread = reach(space, unexplained, None)
        held |= reached
        pinned &= ~spread
    return Support(held, values, pinned)
