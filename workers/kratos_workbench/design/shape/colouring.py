"""Differences by node position, with many nodes moved at once."""

from __future__ import annotations

from typing import Any, Callable

import numpy as np
from scipy import sparse

from ...output.arrays import Array

RELATIVE_STEP = 1e-5


def incidence(connectivities: list[Array], node_count: int) -> Any:
    """A row for each element or condition, with ones at its nodes."""
    pieces = [sparse.csr_matrix((0, node_count))]
    for nodes in connectivities:
        starts = np.arange(len(nodes) + 1) * nodes.shape[1]
        entries = (np.ones(nodes.size), nodes.ravel(), starts)
        pieces.append(sparse.csr_matrix(entries, (len(nodes), node_count)))
    return sparse.vstack(pieces, format="csr")


def shortest_edges(connectivities: list[Array], positions: Array) -> Array:
    shortest = np.full(len(positions), np.inf)
    for nodes in connectivities:
        for shift in range(1, nodes.shape[1] // 2 + 1):
            others = np.roll(nodes, shift, axis=1)
            lengths = np.linalg.norm(positions[nodes] - positions[others], axis=2)
            lengths[lengths == 0] = np.inf
            np.minimum.at(shortest, nodes.ravel(), lengths.ravel())
            np.minimum.at(shortest, others.ravel(), lengths.ravel())
    return np.where(np.isfinite(shortest), shortest, np.ptp(positions, axis=0).max())


class Colouring:
    """`reach` has a row for each quantity, with entries at the nodes that it depends on."""

    def __init__(self, reach: Any, movable: Array) -> None:
        self.reach = (reach > 0).astype(float).tocsr()
        clashes = (self.reach.T @ self.reach).tocsr()
        self.colours = []
        waiting = np.flatnonzero(movable.any(axis=1) & (clashes.diagonal() > 0)).tolist()
        starts = clashes.indptr.tolist()
        while waiting:
            blocked = np.zeros(len(movable), dtype=bool)
            chosen, left = [], []
            for node in waiting:
                if blocked[node]:
                    left.append(node)
                else:
                    chosen.append(node)
                    blocked[clashes.indices[starts[node] : starts[node + 1]]] = True
            self.colours.append(np.array(chosen))
            waiting = left
        self.movable = movable

    def derivatives(
        self, quantities: Callable[[Array], Array], positions: Array, sizes: Array, count: int
    ) -> Array:
        """`quantities` gives `count` rows of them. The derivatives are of each row's sum."""
        found = np.zeros((count, *positions.shape))
        for colour in self.colours:
            for axis in range(positions.shape[1]):
                nodes = colour[self.movable[colour, axis]]
                if len(nodes) == 0:
                    continue
                ahead, behind = positions.copy(), positions.copy()
                ahead[nodes, axis] += RELATIVE_STEP * sizes[nodes]
                behind[nodes, axis] -= RELATIVE_STEP * sizes[nodes]
                change = quantities(ahead) - quantities(behind)
                steps = (ahead - behind)[nodes, axis]
                found[:, nodes, axis] = (self.reach.T @ change.T)[nodes].T / steps
        return found
