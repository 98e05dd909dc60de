"""Conjugate gradients on the enriched space, with the present mesh as the coarse level."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...output.arrays import Array
from ..linear_solve import symmetric_lu
from .coverage import no_estimate

# Of what the coarse level leaves, which is the very part that weights the residual.
TOLERANCE = 1e-5
MOST_ITERATIONS = 400
ALWAYS_DIRECT = 3_000


def factorise(matrix: Any) -> Any:
    try:
        return symmetric_lu(matrix)
    except RuntimeError:
        raise no_estimate("the equations are singular", "Check the supports.") from None


class TwoLevelSolver:
    """Vectors have every row. The solution is zero on those that are fixed."""

    def __init__(self, matrix: Any, free: Array, prolongation: Any) -> None:
        """`prolongation` has a column for each free row of the coarse level."""
        self.matrix, self.free = matrix, free
        self.direct: Any = None
        if free.sum() <= ALWAYS_DIRECT or prolongation.shape[1] == 0:
            self.go_direct()
            return
        self.prolongation, self.restriction = prolongation, prolongation.T.tocsr()
        self.coarse = factorise(self.restriction @ (matrix @ prolongation))
        self.inverse_diagonal = free / matrix.diagonal()

    def go_direct(self) -> None:
        self.direct = factorise(self.matrix[self.free][:, self.free])

    def coarse_solution(self, residual: Array) -> Array:
        return self.free * (self.prolongation @ self.coarse.solve(self.restriction @ residual))

    def solve(self, right_side: Array) -> Array:
        if self.direct is None:
            solution = self.iterate(self.free * right_side)
            if solution is not None:
                return solution
            # Slender cells and nearly incompressible materials defeat the smoother.
            self.go_direct()
        solution = np.zeros(len(right_side))
        solution[self.free] = self.direct.solve(right_side[self.free])
        return solution

    def iterate(self, right_side: Array) -> Array | None:
        solution = self.coarse_solution(right_side)
        residual = right_side - self.free * (self.matrix @ solution)
        direction, energy, goal = np.zeros(len(solution)), 1.0, None
        for _ in range(MOST_ITERATIONS):
            smoothed = self.inverse_diagonal * residual + self.coarse_solution(residual)
            previous, energy = energy, residual @ smoothed
            goal = TOLERANCE**2 * energy if goal is None else goal
            if energy <= goal:
                return solution
            direction = smoothed + energy / previous * direction
            response = self.free * (self.matrix @ direction)
            step = energy / (direction @ response)
            solution += step * direction
            residual -= step * response
        return None
