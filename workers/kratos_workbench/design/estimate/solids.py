"""Linear statics on the enriched mesh: Kratos' quadratic solids, and the loads on them."""

from __future__ import annotations

from typing import Any

import KratosMultiphysics as Kratos
import numpy as np

from ...output.arrays import Array
from ..problem import as_scipy, empty_system
from .data import AppliedData
from .space import Block, Space

TRACTIONS = ["POINT_LOAD", "LINE_LOAD", "SURFACE_LOAD"]


def unknowns(space: Space) -> list[str]:
    return [f"DISPLACEMENT_{axis}" for axis in "XYZ"[: space.dimension]]


def stiffness(space: Space, process_info: Any) -> Any:
    """The elements share the case's own properties, and so its present materials."""
    model = Kratos.Model()
    part = model.CreateModelPart("Enriched")
    part.ProcessInfo = process_info
    part.AddNodalSolutionStepVariable(Kratos.DISPLACEMENT)
    for index, position in enumerate(space.positions.tolist()):
        part.CreateNewNode(index + 1, *position)
    for name in unknowns(space):
        Kratos.VariableUtils().AddDof(Kratos.KratosGlobals.GetVariable(name), part)
    for block in space.elements:
        name = f"SmallDisplacementElement{space.dimension}D{block.child.size}N"
        for number, nodes in enumerate((block.cells + 1).tolist(), part.NumberOfElements() + 1):
            part.CreateNewElement(name, number, nodes, block.properties)

    scheme = Kratos.ResidualBasedIncrementalUpdateStaticScheme()
    scheme.InitializeElements(part)
    builder, matrix = empty_system(scheme, part)
    builder.Build(scheme, part, matrix, Kratos.Vector(matrix.Size1(), 0.0))
    return as_scipy(matrix)


def body_force(data: AppliedData, block: Block, axis: int) -> Array:
    material = block.properties
    if not material.Has(Kratos.DENSITY):
        return np.zeros(data.space.size)
    acceleration = data.total(block, f"VOLUME_ACCELERATION_{'XYZ'[axis]}")
    if material.Has(Kratos.VOLUME_ACCELERATION):
        acceleration = acceleration + material[Kratos.VOLUME_ACCELERATION][axis]
    has_thickness = data.space.dimension == 2 and material.Has(Kratos.THICKNESS)
    thickness = material[Kratos.THICKNESS] if has_thickness else 1.0
    return data.space.integrate(block, material[Kratos.DENSITY] * thickness * acceleration)


def positive_pressure_direction(space: Space, block: Block) -> Array:
    """Kratos' positive pressure pulls on an edge, and pushes on a face."""
    tangents = space.quadrature(block).tangents
    if space.dimension == 2:
        direction = np.stack([tangents[:, :, 0, 1], -tangents[:, :, 0, 0]], axis=-1)
    else:
        direction = -np.cross(tangents[:, :, 0], tangents[:, :, 1])
    return direction / np.linalg.norm(direction, axis=-1, keepdims=True)


def boundary_force(data: AppliedData, block: Block, axis: int) -> Array:
    space = data.space
    traction = data.total(block, f"{TRACTIONS[block.shape.dimension]}_{'XYZ'[axis]}")
    force = space.integrate(block, traction)
    if block.shape.dimension == space.dimension - 1:
        pressure = data.total(block, "POSITIVE_FACE_PRESSURE")
        pressure -= data.total(block, "NEGATIVE_FACE_PRESSURE") + data.stored(block, "PRESSURE")
        direction = positive_pressure_direction(space, block)
        force += space.integrate(block, pressure, direction[..., axis])
    return force


def loads(data: AppliedData) -> Array:
    space = data.space
    by_axis = [
        sum(body_force(data, block, axis) for block in space.elements)
        + sum(boundary_force(data, block, axis) for block in space.conditions)
        for axis in range(space.dimension)
    ]
    return np.column_stack(by_axis).ravel()


def concentrated_loads(data: AppliedData, free: Array) -> Array:
    """The old nodes with a load at a point, or along a line in 3D. `free` is by node and axis."""
    space = data.space
    loaded = np.zeros(free.shape, dtype=bool)
    for block in space.conditions:
        for axis in range(space.dimension) if block.shape.dimension < space.dimension - 1 else []:
            values = data.total(block, f"{TRACTIONS[block.shape.dimension]}_{'XYZ'[axis]}")
            loaded[block.nodes[values.any(axis=1)], axis] = True
    return (loaded & free).any(axis=1)
