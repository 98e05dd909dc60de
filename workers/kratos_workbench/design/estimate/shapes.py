"""Reference cells in Kratos' node order: shape functions, quadrature and subdivision."""

from __future__ import annotations

import functools
import itertools
from dataclasses import dataclass

import numpy as np

from ...output.arrays import Array
from ..shape.reference_cells import digit_groups

TRIANGLE = [(0, 0), (1, 0), (0, 1)]
SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
CORNERS: dict[str, list[tuple[int, ...]]] = {
    "Point": [()],
    "Line": [(0,), (1,)],
    "Triangle": [*TRIANGLE],
    "Quadrilateral": [*SQUARE],
    "Tetrahedra": [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "Hexahedra": [(*corner, z) for z in (0, 1) for corner in SQUARE],
}
# Each word names corners: those that a further node lies between, or those of a facet.
FURTHER_NODES = {
    "Point": "",
    "Line": "01",
    "Triangle": "01 12 20",
    "Quadrilateral": "01 12 23 30 0123",
    "Tetrahedra": "01 12 20 03 13 23",
    "Hexahedra": "01 12 23 30 04 15 26 37 45 56 67 74 0123 0154 1265 2376 3047 4567 01234567",
}
FACETS = {
    "Triangle": "01 12 20",
    "Quadrilateral": "01 12 23 30",
    "Tetrahedra": "012 013 123 023",
    "Hexahedra": "0123 0154 1265 2376 3047 4567",
}
# The children of a simplex, by the nodes of its quadratic form. All keep its orientation.
SIMPLEX_CHILDREN = {
    "Triangle": "035 314 542 345",
    "Tetrahedra": "0467 4158 6529 7893 4568 4678 6789 5968",
}
# Twenty nodes hold every quadratic, at half the unknowns of twenty-seven.
QUADRATIC_SIZES = {
    "Point": 1,
    "Line": 3,
    "Triangle": 6,
    "Quadrilateral": 9,
    "Tetrahedra": 10,
    "Hexahedra": 20,
}
# How many of the leading axes span a simplex.
SIMPLEX_AXES = {"Triangle": 2, "Tetrahedra": 3}


@dataclass(frozen=True)
class Shape:
    family: str
    size: int

    @property
    def dimension(self) -> int:
        return len(CORNERS[self.family][0])

    @property
    def linear(self) -> Shape:
        return Shape(self.family, len(CORNERS[self.family]))

    @property
    def is_quadratic(self) -> bool:
        return self != self.linear

    @property
    def quadratic(self) -> Shape:
        return self if self.is_quadratic else Shape(self.family, QUADRATIC_SIZES[self.family])

    @functools.cached_property
    def nodes(self) -> Array:
        corners = np.array(CORNERS[self.family], dtype=float)
        further = [corners[word].mean(axis=0) for word in digit_groups(FURTHER_NODES[self.family])]
        return np.array([*corners, *further])[: self.size]

    @functools.cached_property
    def powers(self) -> Array:
        degree, axes = 1 + self.is_quadratic, SIMPLEX_AXES.get(self.family, 0)
        every = itertools.product(range(degree + 1), repeat=self.dimension)
        powers = [power for power in every if sum(power[:axes]) <= degree]
        if len(powers) > self.size:
            # Serendipity cells are quadratic along only one axis at a time.
            powers = [p for p in powers if p.count(2) <= 1]
        return np.array(powers, dtype=int)

    def evaluate(self, points: Array, powers: Array) -> Array:
        return np.prod(points[:, None] ** powers, axis=2)

    @functools.cached_property
    def coefficients(self) -> Array:
        return np.linalg.inv(self.evaluate(self.nodes, self.powers))

    def values(self, points: Array) -> Array:
        """By point and node."""
        values = self.evaluate(points, self.powers) @ self.coefficients
        return np.where(np.abs(values) < 1e-12, 0.0, values)

    def gradients(self, points: Array) -> Array:
        """By point, local axis and node."""
        slopes = [
            self.evaluate(points, (self.powers - step).clip(min=0)) * (self.powers @ step)
            for step in np.eye(self.dimension, dtype=int)
        ]
        return np.stack(slopes, axis=1) @ self.coefficients

    def quadrature(self) -> tuple[Array, Array]:
        """Gauss' three points along each axis, collapsed onto a simplex."""
        line, line_weights = np.polynomial.legendre.leggauss(3)
        picks = np.array(list(itertools.product(range(3), repeat=self.dimension)), dtype=int)
        points, weights = (line[picks] + 1) / 2, np.prod(line_weights[picks] / 2, axis=1)
        for axis in range(1, SIMPLEX_AXES.get(self.family, 0)):
            room = 1 - points[:, :axis].sum(axis=1)
            points[:, axis] *= room
            weights *= room
        return points, weights

    def overshoot(self, point: Array) -> float:
        """How far a local point lies outside."""
        return float(
            max(*-point, *(point - 1), point[: SIMPLEX_AXES.get(self.family, 0)].sum() - 1)
        )

    def enriched_nodes(self) -> Array:
        """By child, node and local axis. A linear cell has one child; a quadratic one is split."""
        if not self.is_quadratic:
            return self.quadratic.nodes[None]
        return self.linear.values(self.nodes) @ self.child_corners()

    def child_corners(self) -> Array:
        if self.family in SIMPLEX_CHILDREN:
            return self.nodes[digit_groups(SIMPLEX_CHILDREN[self.family])]
        corners = self.linear.nodes
        return (corners[:, None] + corners[None]) / 2

    def facets(self) -> list[tuple[list[int], Array]]:
        """The corners of each, and which of the enriched nodes lie on it."""
        weights = self.linear.values(self.enriched_nodes().reshape(-1, self.dimension))
        return [
            (corners, np.isclose(weights[:, corners].sum(axis=1), 1))
            for corners in digit_groups(FACETS[self.family])
        ]
