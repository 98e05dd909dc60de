"""Loads at the enriched nodes of each element or condition."""

from __future__ import annotations

import numpy as np

from ...kratos_types import ModelPart
from ...output.arrays import Array, historical_values, stored_values
from ...output.variables import variable
from .assignments import Assignment
from .space import Block, Space


class AppliedData:
    """As Kratos applies them on the present mesh."""

    def __init__(self, space: Space, part: ModelPart) -> None:
        self.space, self.part = space, part

    def at_nodes(self, name: str) -> Array:
        if not self.part.HasNodalSolutionStepVariable(variable(name)):
            return np.zeros(len(self.space.node_ids))
        return historical_values(self.part, variable(name))

    def nodal(self, block: Block, name: str) -> Array:
        return self.at_nodes(name)[block.nodes] @ block.interpolation.T

    def stored(self, block: Block, name: str) -> Array:
        values = stored_values(block.entities, variable(name))
        return np.repeat(values[:, None], block.enriched.shape[1], axis=1)

    def total(self, block: Block, name: str) -> Array:
        return self.nodal(block, name) + self.stored(block, name)


class AveragedData(AppliedData):
    """As a rule of one point sees them, which bounds what Kratos' quadrature may change."""

    def nodal(self, block: Block, name: str) -> Array:
        values = super().nodal(block, name)
        return np.broadcast_to(values.mean(axis=1, keepdims=True), values.shape)


class IntendedData(AppliedData):
    """As ever finer meshes would have them: formulas in full, and ending where their part ends."""

    def __init__(self, space: Space, part: ModelPart, assignments: list[Assignment]) -> None:
        super().__init__(space, part)
        self.assignments = assignments
        self.lost_formulas: set[str] = set()

    def setting(self, name: str, is_nodal: bool) -> list[Assignment]:
        return [one for one in self.assignments if (one.variable, one.is_nodal) == (name, is_nodal)]

    def fit(self, assignment: Assignment, values: Array, positions: Array) -> float | None:
        scale = assignment.scale_to(values, positions)
        if scale is None and assignment.formulas and len(values):
            self.lost_formulas.add(assignment.variable)
        return scale

    def form_at(self, assignment: Assignment, nodes: Array) -> Array:
        distinct, places = np.unique(nodes.ravel(), return_inverse=True)
        return assignment.form(self.space.positions[distinct])[places].reshape(nodes.shape)

    def nodal_scales(self, name: str) -> list[tuple[Assignment, Array, float | None]]:
        """Each assignment with its nodes, and its scale on those that no later one takes."""
        values, taken = self.at_nodes(name), np.zeros(len(self.space.node_ids), dtype=bool)
        found = []
        for assignment in reversed(self.setting(name, True)):
            nodes = self.space.nodes_of(assignment.part)
            own = nodes & ~taken
            scale = self.fit(assignment, values[own], self.space.coarse_positions[own])
            found.append((assignment, nodes, scale))
            taken |= nodes
        return found[::-1]

    def nodal(self, block: Block, name: str) -> Array:
        values = self.at_nodes(name)
        if not values.any() and not any(one.formulas for one in self.setting(name, True)):
            return np.zeros(block.enriched.shape)
        scales = self.nodal_scales(name)
        rest = values.copy()
        for _, nodes, scale in scales:
            if scale is not None:
                rest[nodes] = 0.0
        result = rest[block.nodes] @ block.interpolation.T
        for assignment, nodes, scale in scales:
            inside = self.covered(block, assignment.part, nodes)
            if scale is None:
                result[inside] = values[block.nodes[inside]] @ block.interpolation.T
            else:
                result[inside] = scale * self.form_at(assignment, block.enriched[inside])
        return result

    def covered(self, block: Block, part: ModelPart, nodes: Array) -> Array:
        peers = self.space.elements if block.holds_elements else self.space.conditions
        alike = [peer for peer in peers if peer.shape.dimension == block.shape.dimension]
        if any(peer.members_of(part).any() for peer in alike):
            return block.members_of(part)
        return nodes[block.nodes].all(axis=1)

    def stored(self, block: Block, name: str) -> Array:
        result, taken = super().stored(block, name), np.zeros(len(block.ids), dtype=bool)
        for assignment in reversed(self.setting(name, False)):
            own = block.members_of(assignment.part) & ~taken
            taken |= own
            if not assignment.formulas or not own.any():
                continue
            centres = self.space.coarse_positions[block.nodes[own]].mean(axis=1)
            scale = self.fit(assignment, result[own, 0], centres)
            if scale is not None:
                result[own] = scale * self.form_at(assignment, block.enriched[own])
        return result
