"""Total derivatives of outputs by the position of every node."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...output.arrays import Array
from ..terms import Adjoint
from .moving_mesh import moving_mesh
from .output_derivatives import explicit_derivative
from .residual_derivative import of_conditions, of_elements

if TYPE_CHECKING:
    from ..design import Design


def nodal_sensitivities(design: Design, adjoints: list[Adjoint]) -> Array:
    """By adjoint, node and axis."""
    mesh, problem = moving_mesh(design), design.problem
    found = np.zeros((len(adjoints), *mesh.positions.shape))
    for total, adjoint in zip(found, adjoints):
        total += explicit_derivative(adjoint.output, adjoint.seed)[:, : mesh.dimension]
    weights = np.array([adjoint.multipliers for adjoint in adjoints])
    if weights.any():
        found += of_elements(mesh, problem, weights) + of_conditions(mesh, problem, weights)
    return found
