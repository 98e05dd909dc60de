"""Shape functions at Kratos' own integration points, for cells in VTK's node order."""

from __future__ import annotations

import functools
import itertools
from dataclasses import dataclass
from typing import Sequence

import numpy as np

from ...output.arrays import Array

TRIANGLE = [(0, 0), (1, 0), (0, 1)]
SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
CORNERS: dict[str, Sequence[tuple[int, ...]]] = {
    "line": [(-1,), (1,)],
    "triangle": TRIANGLE,
    "square": SQUARE,
    "tetrahedron": [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "cube": [(*corner, z) for z in (-1, 1) for corner in SQUARE],
    "prism": [(*corner, z) for z in (-1, 1) for corner in TRIANGLE],
}
# Corners by their digits: those of each facet, and those that each further node lies between.
FACETS = {
    "line": "0 1",
    "triangle": "01 12 20",
    "square": "01 12 23 30",
    "tetrahedron": "012 013 123 023",
    "cube": "0123 4567 0154 1265 2376 3047",
    "prism": "012 345 0143 1254 2035",
}
CUBE_EDGES = "01 12 23 30 45 56 67 74 04 15 26 37"
BY_VTK_TYPE = {
    3: ("line", ""),
    21: ("line", "01"),
    5: ("triangle", ""),
    22: ("triangle", "01 12 20"),
    9: ("square", ""),
    23: ("square", "01 12 23 30"),
    28: ("square", "01 12 23 30 0123"),
    10: ("tetrahedron", ""),
    24: ("tetrahedron", "01 12 20 03 13 23"),
    12: ("cube", ""),
    25: ("cube", CUBE_EDGES),
    29: ("cube", f"{CUBE_EDGES} 0374 1265 0154 3267 0123 4567 01234567"),
    13: ("prism", ""),
}
SIMPLICES = ("triangle", "tetrahedron")


@dataclass
class Rule:
    """Weights by point, values by point and node, and slopes by point, node and direction."""

    weights: Array
    values: Array
    slopes: Array


@dataclass
class ReferenceCell:
    dimension: int
    rule: Rule
    at_corners: Rule
    at_centre: Rule
    facets: list[list[int]]


def digit_groups(text: str) -> list[list[int]]:
    return [[int(digit) for digit in word] for word in text.split()]


def exponents(family: str, degree: int, node_count: int) -> Array:
    every = np.array(list(itertools.product(range(degree + 1), repeat=len(CORNERS[family][0]))))
    if family in SIMPLICES:
        return every[every.sum(axis=1) <= degree]
    if family == "prism":
        return every[every[:, :2].sum(axis=1) <= degree]
    return every if len(every) == node_count else every[(every == 2).sum(axis=1) <= 1]


def gauss_points(family: str, degree: int) -> tuple[Array, Array]:
    dimension = len(CORNERS[family][0])
    if family in SIMPLICES:
        size = 1 / 2 if dimension == 2 else 1 / 6
        corners = np.array(CORNERS[family], dtype=float)
        centre = corners.mean(axis=0, keepdims=True)
        points = centre if degree == 1 else centre + (corners - centre) / np.sqrt(dimension + 2)
        return points, np.full(len(points), size / len(points))
    places, weights = np.polynomial.legendre.leggauss(degree + 1)
    if family == "prism":
        base, _ = gauss_points("triangle", 2)
        return np.array([(*point, z) for z in places for point in base]), np.full(6, 1 / 6)
    points = np.array(list(itertools.product(places, repeat=dimension)))
    return points, np.prod(list(itertools.product(weights, repeat=dimension)), axis=1)


def rule_at(points: Array, weights: Array, nodes: Array, powers: Array) -> Rule:
    def monomials(at: Array, raised_to: Array) -> Array:
        return np.prod(at[:, None, :] ** np.maximum(raised_to, 0), axis=2)

    coefficients = np.linalg.inv(monomials(nodes, powers))
    slopes = [
        (monomials(points, powers - step) * (powers @ step)) @ coefficients
        for step in np.eye(nodes.shape[1], dtype=int)
    ]
    return Rule(weights, monomials(points, powers) @ coefficients, np.stack(slopes, axis=2))


@functools.lru_cache(maxsize=None)
def reference_cell(vtk_type: int) -> ReferenceCell:
    family, further = BY_VTK_TYPE[vtk_type]
    corners = np.array(CORNERS[family], dtype=float)
    parents = [[corner] for corner in range(len(corners))] + digit_groups(further)
    nodes = np.array([corners[between].mean(axis=0) for between in parents])
    degree = 2 if further else 1
    powers = exponents(family, degree, len(nodes))
    points, weights = gauss_points(family, degree)
    centre = corners.mean(axis=0, keepdims=True)
    return ReferenceCell(
        dimension=corners.shape[1],
        rule=rule_at(points, weights, nodes, powers),
        at_corners=rule_at(corners, np.ones(len(corners)), nodes, powers),
        at_centre=rule_at(centre, weights.sum(keepdims=True), nodes, powers),
        facets=[
            [node for node, between in enumerate(parents) if set(between) <= set(facet)]
            for facet in digit_groups(FACETS[family])
        ],
    )
