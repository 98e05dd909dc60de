"""Checks a linear analysis' iterative solve. Kratos' AMGCL gives up without a word."""

from __future__ import annotations

import re

import KratosMultiphysics as Kratos
import numpy as np

from .kratos_types import Solver
from .output.arrays import Array
from .solvers import computes_reactions

ITERATIVE_SOLVER = re.compile("amgcl|cg|tfqmr")
# Far above what a converged solve leaves, so that a loose tolerance is no alarm.
ACCEPTED_RESIDUAL = 1e-3
ROUNDING = 1e-12


def needs_check(solver: Solver) -> bool:
    if not hasattr(solver, "_GetSolutionStrategy") or not hasattr(solver, "_GetBuilderAndSolver"):
        return False
    settings = solver.settings
    if not settings.Has("analysis_type") or not settings.Has("linear_solver_settings"):
        return False
    linear = settings["linear_solver_settings"]
    return bool(
        settings["analysis_type"].GetString() == "linear"
        and linear.Has("solver_type")
        and ITERATIVE_SOLVER.search(linear["solver_type"].GetString())
        and isinstance(solver._GetSolutionStrategy(), Kratos.ResidualBasedLinearStrategy)
    )


class LinearCheck:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        linear = solver.settings["linear_solver_settings"]
        tolerance = linear["tolerance"].GetDouble() if linear.Has("tolerance") else 0.0
        self.accepted = max(ACCEPTED_RESIDUAL, 10 * tolerance)
        self.largest_load = 0.0
        self.free_rows: Array = None

    def is_solved(self) -> bool:
        """To be asked right after the solve, while the system is still in memory."""
        strategy = self.solver._GetSolutionStrategy()
        update = strategy.GetSolutionVector()
        product = Kratos.Vector(len(update))
        Kratos.UblasSparseSpace().Mult(strategy.GetSystemMatrix(), update, product)
        load = np.array(product)
        vector = np.array(strategy.GetSystemVector())
        self.largest_load = max(self.largest_load, float(np.linalg.norm(load)))
        limit = self.accepted * self.largest_load
        if not computes_reactions(self.solver):
            return bool(np.linalg.norm(vector - load) <= limit) or self.is_at_rest(update)

        # The reactions have replaced the right-hand side with what is left out of balance.
        # Constraints hold part of that, and nothing here can tell how much.
        if self.solver.GetComputingModelPart().NumberOfMasterSlaveConstraints() > 0:
            return True
        if self.free_rows is not None and np.linalg.norm(vector[self.free_rows]) <= limit:
            return True
        dofs = self.solver._GetBuilderAndSolver().GetDofSet()
        self.free_rows = np.array([dof.EquationId for dof in dofs if not dof.IsFixed()], dtype=int)
        return bool(np.linalg.norm(vector[self.free_rows]) <= limit) or self.is_at_rest(update)

    def is_at_rest(self, update: Array) -> bool:
        """A model that starts in balance has only rounding errors on both sides."""
        values = np.array(self.solver._GetBuilderAndSolver().GetDofSet().GetValues())
        return bool(0 < np.abs(np.array(update)).max() <= ROUNDING * np.abs(values).max())
