"""A model part's elements as VTK cells, in groups of one kind."""

from __future__ import annotations

import contextlib
import re
from dataclasses import dataclass
from typing import Any

import KratosMultiphysics as Kratos
import numpy as np

from ..kratos_types import Container, Element, ModelPart
from .arrays import Adaptors, Array, collect_uniform, ids

VTK_POLY_VERTEX = 2
VTK_TYPES = {
    ("Point", 1): 1,
    ("Sphere", 1): 1,
    ("Line", 2): 3,
    ("Line", 3): 21,
    ("Triangle", 3): 5,
    ("Triangle", 6): 22,
    ("Quadrilateral", 4): 9,
    ("Quadrilateral", 8): 23,
    ("Quadrilateral", 9): 28,
    ("Tetrahedra", 4): 10,
    ("Tetrahedra", 10): 24,
    ("Hexahedra", 8): 12,
    ("Hexahedra", 20): 25,
    ("Hexahedra", 27): 29,
    ("Prism", 6): 13,
    ("Prism", 15): 26,
    ("Pyramid", 5): 14,
    ("Pyramid", 13): 27,
}
# Kratos numbers the vertical mid-edge nodes before the top ring; VTK after it.
HEXAHEDRON_20 = [*range(12), 16, 17, 18, 19, 12, 13, 14, 15]
VTK_NODE_ORDER = {
    25: HEXAHEDRON_20,
    29: [*HEXAHEDRON_20, 24, 22, 21, 23, 20, 25, 26],
    26: [*range(9), 12, 13, 14, 9, 10, 11],
}


@dataclass
class CellGroup:
    elements: Container
    registered_name: str
    vtk_type: int
    ids: Array
    node_ids: Array
    properties: Any


def cell_groups(part: ModelPart) -> list[CellGroup]:
    if part.NumberOfElements() == 0:
        return []
    if is_one_solid(part):
        with contextlib.suppress(RuntimeError):
            return [make_group(part.Elements)]
    containers: dict[object, Container] = {}
    for element in part.Elements:
        kind = kind_of(element, part)
        if kind not in containers:
            containers[kind] = Kratos.ElementsArray()
        containers[kind].append(element)
    return [make_group(elements) for elements in containers.values()]


def is_one_solid(part: ModelPart) -> bool:
    """A solid of one material and shape is of one kind, which spares a loop over a large mesh."""
    first = next(iter(part.Elements))
    geometry = first.GetGeometry()
    # Most meshes also declare properties that their material then replaces.
    has_one_material = (
        part.GetRootModelPart().NumberOfProperties() <= 2
        and first.Properties.Id == part.Elements.back().Properties.Id
    )
    is_solid = geometry.LocalSpaceDimension() == geometry.WorkingSpaceDimension()
    return bool(has_one_material and is_solid)


def kind_of(element: Element, part: ModelPart) -> object:
    """Tells a beam from a truss and a shell from a membrane faster than their names do."""
    try:
        dofs = len(element.GetDofList(part.ProcessInfo))
    except RuntimeError:
        dofs = 0
    return element.GetGeometry().GetGeometryType(), element.Properties.Id, dofs


def alone(element: Element) -> Container:
    elements = Kratos.ElementsArray()
    elements.append(element)
    return elements


def make_group(elements: Container) -> CellGroup:
    node_ids = collect_uniform(Adaptors.ConnectivityIdsTensorAdaptor(elements))
    first = next(iter(elements))
    shape = re.split(r"_|\d", first.GetGeometry().GetGeometryType().name)[1]
    vtk_type = VTK_TYPES.get((shape, node_ids.shape[1]), VTK_POLY_VERTEX)
    if vtk_type in VTK_NODE_ORDER:
        node_ids = node_ids[:, VTK_NODE_ORDER[vtk_type]]
    return CellGroup(
        elements, registered_name(first), vtk_type, ids(elements), node_ids, first.Properties
    )


def registered_name(element: Element) -> str:
    try:
        return str(Kratos.CompareElementsAndConditionsUtility.GetRegisteredName(element))
    except RuntimeError:
        return ""


def join(arrays: list[Array], dtype: type) -> Array:
    return np.concatenate([np.empty(0, dtype), *(array.ravel() for array in arrays)]).astype(dtype)
