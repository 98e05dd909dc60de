"""Carries values between an element's integration points and its nodes."""

from __future__ import annotations

import KratosMultiphysics as Kratos
import numpy as np

from .arrays import Adaptors, Array, collect
from .cells import VTK_NODE_ORDER, CellGroup, alone

TRIANGLE = [(0, 1), (1, 2), (2, 0)]
# By VTK type: the corners on both sides of each mid node, in VTK order.
MID_NODES = {
    22: TRIANGLE,
    23: [(0, 1), (1, 2), (2, 3), (3, 0)],
    24: [*TRIANGLE, (0, 3), (1, 3), (2, 3)],
    26: [*TRIANGLE, (3, 4), (4, 5), (5, 3), (0, 3), (1, 4), (2, 5)],
}
RULES = [getattr(Kratos.GeometryData_IntegrationMethod, f"GI_GAUSS_{i}") for i in range(1, 6)]

known: dict[tuple[int, int], Array | None] = {}


def shape_values(group: CellGroup, point_count: int) -> Array | None:
    """By integration point and node. An element tells only how many points its rule has."""
    key = (group.vtk_type, point_count)
    if key not in known:
        known[key] = find_shape_values(group, point_count)
    return known[key]


def find_shape_values(group: CellGroup, point_count: int) -> Array | None:
    first = alone(next(iter(group.elements)))
    adaptor = Adaptors.GeometriesTensorAdaptor
    for rule in RULES:
        values = collect(adaptor(first, adaptor.ShapeFunctions, rule))[0]
        if len(values) == point_count:
            return values[:, VTK_NODE_ORDER.get(group.vtk_type, slice(None))]
    return None


def from_corners(vtk_type: int, node_count: int) -> Array:
    """The weights that give every node its value from those of the corners."""
    edges = MID_NODES.get(vtk_type, [])
    corners = np.eye(node_count - len(edges))
    return np.vstack([corners, *(corners[list(edge)].mean(axis=0) for edge in edges)])


def fit(shapes: Array, vtk_type: int) -> Array | None:
    """With the element's own shape functions, or the corners' if the points are too few."""
    node_count = shapes.shape[1]
    for basis in (np.eye(node_count), from_corners(vtk_type, node_count)):
        if np.linalg.matrix_rank(shapes @ basis, tol=1e-8) == basis.shape[1]:
            return basis @ np.linalg.pinv(shapes @ basis)
    return None


fits: dict[tuple[int, int], Array | None] = {}


def to_nodes(group: CellGroup, values: Array) -> Array | None:
    """From element, point and component to element, node and component.

    One point stays one, and stands for all the nodes. None if the points are of no known rule.
    """
    point_count = values.shape[1]
    if point_count == 1:
        return values
    key = (group.vtk_type, point_count)
    if key not in fits:
        shapes = shape_values(group, point_count)
        fits[key] = None if shapes is None else fit(shapes, group.vtk_type)
    return None if fits[key] is None else fits[key] @ values
