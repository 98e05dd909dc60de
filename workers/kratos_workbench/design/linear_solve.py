"""Solves with the transposed tangent, factorised once for all outputs."""

from __future__ import annotations

from typing import Any, Callable

import numpy as np

from ..kratos_types import Json
from ..output.arrays import Array
from .terms import no_adjoint

Matrix = Any
Solve = Callable[[Array], Array]
# Up to here LAPACK's banded Cholesky beats a sparse LU: about 400 MB.
MAX_BAND_ENTRIES = 5e7
ACCEPTED_RESIDUAL = 1e-5


def banded_cholesky(matrix: Matrix) -> Solve | None:
    from scipy.linalg import LinAlgError, cho_solve_banded, cholesky_banded
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    probe = np.random.default_rng(0).standard_normal(matrix.shape[0])
    if np.linalg.norm(matrix @ probe - matrix.T @ probe) > 1e-12 * np.linalg.norm(matrix @ probe):
        return None
    order = reverse_cuthill_mckee(matrix, symmetric_mode=True)
    place, entries = np.argsort(order), matrix.tocoo()
    columns = place[entries.col]
    offsets = place[entries.row] - columns
    if (offsets.max() + 1) * len(order) > MAX_BAND_ENTRIES:
        return None
    band, lower = np.zeros((offsets.max() + 1, len(order)), order="F"), offsets >= 0
    band[offsets[lower], columns[lower]] = entries.data[lower]
    try:
        factor = cholesky_banded(band, overwrite_ab=True, lower=True, check_finite=False)
    except LinAlgError:
        return None
    return lambda side: cho_solve_banded((factor, True), side[order], check_finite=False)[place]


class TransposedSolver:
    def __init__(self, matrix: Matrix) -> None:
        from scipy.sparse import diags
        from scipy.sparse.linalg import splu

        # A plane model's unused unknowns have empty rows, which Kratos fills in likewise.
        self.is_used = np.asarray(abs(matrix).sum(axis=1)).ravel() > 0
        self.matrix = (matrix + diags(1.0 * ~self.is_used)).tocsr()
        cholesky = banded_cholesky(self.matrix)
        if cholesky:
            self.forward = self.backward = cholesky
            return
        try:
            factors = splu(
                self.matrix.tocsc(),
                permc_spec="MMD_AT_PLUS_A",
                diag_pivot_thresh=0.01,
                options={"SymmetricMode": True},
            )
        except RuntimeError:
            raise no_adjoint("the tangent is singular") from None
        self.forward, self.backward = factors.solve, lambda side: factors.solve(side, "T")

    def solve(self, right_side: Array) -> tuple[Array, Json]:
        right_side = right_side * self.is_used
        size = np.linalg.norm(right_side)
        if size == 0:
            return right_side, {"iterations": 0, "residual": 0.0}
        solution = self.backward(right_side)
        residual = float(np.linalg.norm(right_side - self.matrix.T @ solution) / size)
        if not residual <= ACCEPTED_RESIDUAL:
            raise no_adjoint(f"the tangent is nearly singular (residual {residual:.1e})")
        return solution, {"iterations": 1, "residual": residual}
