"""Eigenvalues and mode shapes, which Kratos keeps apart from the nodal solution."""

from __future__ import annotations

import math

import KratosMultiphysics as Kratos
import numpy as np

from ..kratos_types import Json, ModelPart
from .arrays import Array
from .variables import first_component, variable


def eigenvalues(part: ModelPart) -> list[float]:
    if not Kratos.KratosGlobals.HasVariable("EIGENVALUE_VECTOR"):
        return []
    stored = variable("EIGENVALUE_VECTOR")
    return list(part.ProcessInfo[stored]) if part.ProcessInfo.Has(stored) else []


def describe_mode(number: int, eigenvalue: float, is_vibration: bool) -> Json:
    description = {"mode": number, "eigenvalue": eigenvalue}
    if is_vibration:
        # Rounding leaves the eigenvalue of a rigid-body mode slightly negative.
        description["frequency_hz"] = math.sqrt(max(eigenvalue, 0.0)) / (2 * math.pi)
    return description


def mode_shapes(part: ModelPart, unknowns: list[str], modes: int) -> dict[str, Array]:
    """For each vector unknown, an array by mode, node and component."""
    vectors = [name for name in unknowns if first_component(name) != name]
    columns = [(variable(name), "", 0) for name in unknowns if name not in vectors]
    for name in vectors:
        columns += [(variable(f"{name}_{axis}"), name, i) for i, axis in enumerate("XYZ")]
    # A node keeps its degrees of freedom, and so its matrix columns, in the order of their keys.
    columns.sort(key=lambda column: column[0].Key())

    shapes = {name: np.zeros((modes, part.NumberOfNodes(), 3)) for name in vectors}
    stored = variable("EIGENVECTOR_MATRIX")
    for index, node in enumerate(part.Nodes):
        matrix = np.array(node.GetValue(stored))
        present = [(name, axis) for dof, name, axis in columns if node.HasDofFor(dof)]
        if matrix.shape != (modes, len(present)):
            raise RuntimeError(f"The mode shapes at node {node.Id} do not match its unknowns.")
        for column, (name, axis) in enumerate(present):
            if name:
                shapes[name][:, index, axis] = matrix[:, column]
    return shapes
