"""A mesh as arrays: cells of one kind, and their geometry at integration points."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...kratos_types import ModelPart
from ...output.arrays import Array, ids, places_of
from ...output.cells import CellGroup, cell_groups
from ...session.lookup import Refusal
from .reference_cells import BY_VTK_TYPE, ReferenceCell, Rule, reference_cell


@dataclass
class Block:
    group: CellGroup
    cell: ReferenceCell
    nodes: Array

    def jacobians(self, positions: Array, rule: Rule) -> Array:
        """By cell, point, direction in space and direction in the cell."""
        corners = positions[self.nodes]
        relative = corners - corners[:, :1]
        return relative.transpose(0, 2, 1)[:, None] @ rule.slopes[None]

    def gradients(self, positions: Array, rule: Rule) -> tuple[Array, Array]:
        """Shape functions' gradients by cell, point, node and axis, and each point's volume."""
        jacobians = self.jacobians(positions, rule)
        if jacobians.shape[2] == jacobians.shape[3]:
            inverse, determinant = inverted(jacobians)
            return rule.slopes @ inverse, np.abs(determinant) * rule.weights
        transposed = jacobians.swapaxes(2, 3)
        inverse, determinant = inverted(transposed @ jacobians)
        return rule.slopes @ inverse @ transposed, np.sqrt(determinant) * rule.weights

    def turned_over(self, before: Array, after: Array) -> Array:
        """The ids of cells that a movement turns inside out or flattens."""
        rule = self.cell.at_corners
        old, new = (
            orientation(self.jacobians(before, rule)),
            orientation(self.jacobians(after, rule)),
        )
        old_size = (old * old).sum(axis=2)
        is_lost = ((old * new).sum(axis=2) <= 1e-9 * old_size) & (old_size > 0)
        return self.group.ids[is_lost.any(axis=1)]


def orientation(jacobians: Array) -> Array:
    """A line's direction, a shell's normal or a solid's signed size."""
    if jacobians.shape[2] == jacobians.shape[3]:
        return np.linalg.det(jacobians)[..., None]
    if jacobians.shape[3] == 1:
        return jacobians[..., 0]
    return np.cross(jacobians[..., 0], jacobians[..., 1])


def inverted(matrices: Array) -> tuple[Array, Array]:
    """Inverses and determinants by cofactors, several times faster than LAPACK on small ones."""
    size = matrices.shape[-1]
    columns = [matrices[..., column] for column in range(size)]
    if size == 1:
        rows = [np.ones_like(columns[0])]
    elif size == 2:
        rows = [columns[1][..., ::-1] * [1, -1], columns[0][..., ::-1] * [-1, 1]]
    else:
        rows = [np.cross(columns[row - 2], columns[row - 1]) for row in range(3)]
    determinant = (rows[0] * columns[0]).sum(axis=-1)
    return np.stack(rows, axis=-2) / determinant[..., None, None], determinant


def blocks_of(part: ModelPart) -> list[Block]:
    node_ids = ids(part.Nodes)
    blocks = []
    for group in cell_groups(part):
        if group.node_ids.shape[1] == 1:
            continue
        if group.vtk_type not in BY_VTK_TYPE:
            raise Refusal(
                "InvalidArguments",
                f"The mesh cannot follow a surface through cells of {group.registered_name}.",
                "Mesh it without pyramids and quadratic prisms.",
            )
        nodes = places_of(group.node_ids, node_ids)
        blocks.append(Block(group, reference_cell(group.vtk_type), nodes))
    return blocks


def summed_at_nodes(nodes: Array, shares: Array, node_count: int) -> Array:
    """Adds up vectors that are given by cell and node."""
    columns = shares.reshape(nodes.size, -1).T
    return np.stack([np.bincount(nodes.ravel(), one, node_count) for one in columns], axis=1)
