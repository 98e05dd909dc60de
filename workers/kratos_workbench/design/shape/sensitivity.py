"""Total derivatives of outputs by the position of every node."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...output.arrays import Array
from ..outputs import Compliance
from ..problem import Problem
from ..terms import Adjoint
from .moving_mesh import MovingMesh, moving_mesh
from .output_derivatives import explicit_derivative
from .residual_derivative import of_conditions, of_elements

if TYPE_CHECKING:
    from ..design import Design

# Of the state's norm. A direct solve stays below it, and the gradient is then off by no more.
SAME_SOLUTION = 1e-8


def is_its_own_adjoint(adjoint: Adjoint, problem: Problem) -> bool:
    """As a linear structure's compliance is, unless a support has moved."""
    if not isinstance(adjoint.output, Compliance):
        return False
    state = adjoint.seed * problem.state()
    return bool(np.linalg.norm(adjoint.multipliers - state) < SAME_SOLUTION * np.linalg.norm(state))


def of_own_adjoint(mesh: MovingMesh, problem: Problem, adjoint: Adjoint) -> Array:
    """Loads count twice, in the output and in the residual, so one pass over the elements does."""
    weights = adjoint.multipliers[None]
    with problem.scaled("VOLUME_ACCELERATION", 2):
        found = of_elements(mesh, problem, weights)
    return (found + 2 * of_conditions(mesh, problem, weights))[0]


def nodal_sensitivities(design: Design, adjoints: list[Adjoint]) -> Array:
    """By adjoint, node and axis."""
    mesh, problem = moving_mesh(design), design.problem
    found = np.zeros((len(adjoints), *mesh.positions.shape))
    weights = np.zeros((len(adjoints), problem.size))
    for index, adjoint in enumerate(adjoints):
        if is_its_own_adjoint(adjoint, problem):
            found[index] = of_own_adjoint(mesh, problem, adjoint)
        else:
            found[index] = explicit_derivative(adjoint.output, adjoint.seed)[:, : mesh.dimension]
            weights[index] = adjoint.multipliers
    if weights.any():
        found += of_elements(mesh, problem, weights) + of_conditions(mesh, problem, weights)
    return found
