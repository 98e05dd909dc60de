"""Solves with the transposed tangent, factorised once for all outputs unless that costs more."""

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
ITERATED_RESIDUAL = 1e-8
# Operations for each entry of the matrix, beyond which a factorisation costs several multigrids.
MULTIGRID_WORK = 20_000


def is_symmetric(matrix: Matrix) -> bool:
    probe = np.random.default_rng(0).standard_normal(matrix.shape[0])
    product = matrix @ probe
    return bool(np.linalg.norm(product - matrix.T @ probe) <= 1e-12 * np.linalg.norm(product))


class Band:
    """A symmetric matrix, in the order that brings its entries nearest to the diagonal."""

    def __init__(self, matrix: Matrix) -> None:
        from scipy.sparse.csgraph import reverse_cuthill_mckee

        self.order = reverse_cuthill_mckee(matrix, symmetric_mode=True)
        self.place, self.entries = np.argsort(self.order), matrix.tocoo()
        self.columns = self.place[self.entries.col]
        self.offsets = self.place[self.entries.row] - self.columns
        self.width = int(self.offsets.max()) + 1
        self.size = self.width * len(self.order)

    def is_costly(self) -> bool:
        work = self.size * self.width / len(self.offsets)
        return self.size > MAX_BAND_ENTRIES or work > MULTIGRID_WORK

    def cholesky(self) -> Solve | None:
        from scipy.linalg import LinAlgError, cho_solve_banded, cholesky_banded

        if self.size > MAX_BAND_ENTRIES:
            return None
        order, place, lower = self.order, self.place, self.offsets >= 0
        band = np.zeros((self.width, len(order)), order="F")
        band[self.offsets[lower], self.columns[lower]] = self.entries.data[lower]
        try:
            factor = cholesky_banded(band, overwrite_ab=True, lower=True, check_finite=False)
        except LinAlgError:
            return None
        return lambda side: cho_solve_banded((factor, True), side[order], check_finite=False)[place]


def symmetric_lu(matrix: Matrix, pivot_threshold: float = 0.0) -> Any:
    """For a symmetric pattern. Raises RuntimeError if the matrix is singular."""
    from scipy.sparse.linalg import splu

    options = {"SymmetricMode": True}
    return splu(matrix.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=pivot_threshold, options=options)


def sparse_lu(matrix: Matrix) -> Any:
    try:
        return symmetric_lu(matrix, pivot_threshold=0.01)
    except RuntimeError:
        raise no_adjoint("the tangent is singular") from None


def missed(matrix: Matrix, solution: Array, right_side: Array) -> float:
    return float(np.linalg.norm(right_side - matrix @ solution) / np.linalg.norm(right_side))


class TransposedSolver:
    def __init__(self, matrix: Matrix, make_multigrid: Callable[[], Solve | None]) -> None:
        from scipy.sparse import diags

        # A plane model's unused unknowns have empty rows, which Kratos fills in likewise.
        self.is_used = np.asarray(abs(matrix).sum(axis=1)).ravel() > 0
        self.matrix = (matrix + diags(1.0 * ~self.is_used)).tocsr()
        band = Band(self.matrix) if is_symmetric(self.matrix) else None
        self.multigrid = make_multigrid() if band and band.is_costly() else None
        self.cholesky = band.cholesky() if band and not self.multigrid else None
        self.factors: Any = None

    def apply_inverse(self, right_side: Array, is_transposed: bool = False) -> Array:
        if not right_side.any():
            return right_side
        if self.multigrid:
            solution = self.multigrid(right_side)
            if missed(self.matrix, solution, right_side) <= ITERATED_RESIDUAL:
                return solution
            # Slender parts and nearly incompressible materials defeat it.
            self.multigrid = None
        if self.cholesky:
            return self.cholesky(right_side)
        self.factors = self.factors or sparse_lu(self.matrix)
        return self.factors.solve(right_side, "T" if is_transposed else "N")

    def solve(self, right_side: Array) -> tuple[Array, Json]:
        right_side = right_side * self.is_used
        if not right_side.any():
            return right_side, {"iterations": 0, "residual": 0.0}
        solution = self.apply_inverse(right_side, is_transposed=True)
        residual = missed(self.matrix.T, solution, right_side)
        if not residual <= ACCEPTED_RESIDUAL:
            raise no_adjoint(f"the tangent is nearly singular (residual {residual:.1e})")
        return solution, {"iterations": 1, "residual": residual}
