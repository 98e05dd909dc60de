"""The linear map from a surface's displacement to that of every node."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ...output.arrays import Array
from ..linear_solve import symmetric_lu
from .blocks import Block


def stiffened_laplacian(blocks: list[Block], positions: Array) -> Any:
    """Small cells are stiff, so that they move as a whole and the large ones give way."""
    matrix = sparse.csr_matrix((len(positions), len(positions)))
    for block in blocks:
        gradients, volumes = block.gradients(positions, block.cell.rule)
        if block.cell.dimension > 1:
            volumes = volumes / volumes.sum(axis=1, keepdims=True)
        width = block.nodes.shape[1]
        weighted = gradients * np.sqrt(volumes)[:, :, None, None]
        by_node = weighted.transpose(0, 2, 1, 3).reshape(len(block.nodes), width, -1)
        entries = by_node @ by_node.transpose(0, 2, 1)
        rows, columns = np.repeat(block.nodes, width, axis=1), np.tile(block.nodes, width)
        matrix += sparse.csr_matrix(
            (entries.ravel(), (rows.ravel(), columns.ravel())), matrix.shape
        )
    return matrix


class AxisMotion:
    def __init__(self, laplacian: Any, follows: Array, surface: Array) -> None:
        self.free = np.flatnonzero(follows)
        rows = laplacian[self.free]
        self.coupling = rows[:, surface]
        self.factors = symmetric_lu(rows[:, self.free])


class MeshMotion:
    """Built on the mesh as it was read, so that a shape does not depend on the way to it."""

    def __init__(self, blocks: list[Block], positions: Array, surface: Array, held: Array) -> None:
        self.surface = surface
        self.shape = positions.shape
        laplacian = stiffened_laplacian(blocks, positions)
        _, bodies = connected_components(laplacian, directed=False)
        follows = ~held & np.isin(bodies, bodies[surface])[:, None]
        self.axes: dict[int, AxisMotion] = {}
        by_nodes: dict[bytes, AxisMotion] = {}
        for axis, nodes in enumerate(follows.T):
            if nodes.any():
                key = nodes.tobytes()
                if key not in by_nodes:
                    by_nodes[key] = AxisMotion(laplacian, nodes, surface)
                self.axes[axis] = by_nodes[key]

    def spread(self, displacement: Array) -> Array:
        moved = np.zeros(self.shape)
        moved[self.surface] = displacement
        for axis, motion in self.axes.items():
            moved[motion.free, axis] = -motion.factors.solve(
                motion.coupling @ displacement[:, axis]
            )
        return moved

    def gather(self, sensitivity: Array) -> Array:
        """The transpose of `spread`."""
        gathered = sensitivity[self.surface]
        for axis, motion in self.axes.items():
            inner = motion.factors.solve(sensitivity[motion.free, axis])
            gathered[:, axis] -= motion.coupling.T @ inner
        return gathered
