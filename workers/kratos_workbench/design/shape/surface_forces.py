"""The forces on the nodes of a part."""

from __future__ import annotations

from typing import TYPE_CHECKING

import KratosMultiphysics as Kratos
import numpy as np

from ...kratos_types import Json
from ...output import arrays
from ...output.arrays import Array
from ..potential.outputs import PressureForces
from ..tangent import coloured_jacobian
from ..terms import Output, Value
from .moving_mesh import in_space, moving_mesh

if TYPE_CHECKING:
    from ..design import Design


class NodalForces(Output):
    """What acts on a structure from outside: the conditions' loads, plus the reactions."""

    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        super().__init__(design, name, declaration)
        if design.kind not in ("linear_statics", "nonlinear_statics"):
            hint = "Declare a reaction or a point value instead."
            raise self.refusal("f_surface needs a static structure or a potential flow.", hint)
        self.node_ids = arrays.ids(self.part.Nodes)
        self.shape = (len(self.node_ids), self.part.ProcessInfo[Kratos.DOMAIN_SIZE])

    def rows(self) -> Array:
        names = [f"DISPLACEMENT_{axis}" for axis in "XYZ"[: self.shape[1]]]
        return np.stack([self.problem.rows(name, self.node_ids) for name in names], axis=1)

    def by_row(self, seed: Value) -> Array:
        rows, weights = self.rows(), np.zeros(self.problem.size)
        weights[rows[rows >= 0]] = np.broadcast_to(seed, self.shape)[rows >= 0]
        return weights

    def value(self) -> Array:
        problem, rows = self.problem, self.rows()
        forces = problem.condition_residual() - ~problem.free * problem.residual()
        return np.where(rows >= 0, forces[rows], 0.0)

    def explicit(self, seed: Value = 1.0) -> float:
        return float(self.by_row(seed) @ self.problem.condition_residual())

    def residual_weights(self, seed: Value = 1.0) -> Array:
        return -self.by_row(seed) * ~self.problem.free

    def state_gradient(self, seed: Value = 1.0) -> Array:
        problem, weights = self.problem, self.by_row(seed)
        rows = np.flatnonzero(weights)
        if problem.kind == "linear_statics" or len(rows) == 0:
            return np.zeros(problem.size)
        pattern = problem.tangent()[rows]
        slopes = coloured_jacobian(problem, lambda: problem.condition_residual()[rows], pattern)
        return slopes.T @ weights[rows]

    def shape_gradient(self, seed: Value = 1.0) -> Array:
        from .residual_derivative import of_conditions

        weights = self.by_row(seed)[None]
        return in_space(of_conditions(moving_mesh(self.design), self.problem, weights)[0])


def surface_forces(design: Design, name: str, declaration: Json) -> Output:
    kind = PressureForces if design.kind == "potential_flow" else NodalForces
    return kind(design, name, declaration)
