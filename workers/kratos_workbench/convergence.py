"""Judges each step. Kratos itself goes on, and exits 0, whatever a solve came to."""

from __future__ import annotations

import functools
import math
import re
from pathlib import Path

import KratosMultiphysics as Kratos

from .hooks import call_after
from .kratos_types import Json, Solver, Stage
from .lift_check import lift_doubts
from .linear_check import LinearCheck, needs_check
from .output.source import FieldSource
from .solvers import leading_part, moves_mesh, nested_solvers

# These failures reach no return value, only the log.
LINEAR_SOLVER_FAILED = re.compile(
    rb"Non converged linear solution|SOLVER NON CONVERGED|Convergence not reached"
)
COUPLING_FAILED = re.compile(rb"FSI non-linear maximum iterations|CONVERGENCE WAS NOT ACHIEVED")
NOTHING_ACTS = b"setting the RHS to zero"
# A direct solver answers a singular system with a huge displacement, and no complaint.
IMPLAUSIBLE_DISPLACEMENT = 10


def finite_or_none(value: float) -> float | None:
    return value if math.isfinite(value) else None


class ConvergenceMonitor:
    def __init__(self, stage: Stage, log_file: Path) -> None:
        self.part = leading_part(stage)
        self.process_info = self.part.ProcessInfo
        self.log = log_file.open("rb", buffering=0)
        self.log.seek(0, 2)
        self.last_results: dict[Solver, object] = {}
        self.something_acted = False
        self.linear_solve_failed = False
        for solver in nested_solvers(stage._GetSolver()):
            if moves_mesh(solver):
                continue
            remember = functools.partial(self.last_results.__setitem__, solver)
            call_after(solver, "SolveSolutionStep", remember)
            if needs_check(solver):
                check = functools.partial(self.check_linear_solve, LinearCheck(solver))
                call_after(solver, "SolveSolutionStep", check)

    def check_linear_solve(self, check: LinearCheck, _result: object) -> None:
        self.linear_solve_failed = self.linear_solve_failed or not check.is_solved()

    def judge_step(self) -> Json:
        """How the step that has just been solved went."""
        printed = self.log.read()
        iterations = self.process_info[Kratos.NL_ITERATION_NUMBER]
        self.something_acted = self.something_acted or NOTHING_ACTS not in printed
        reason = self.failure_reason(printed, iterations)
        self.last_results.clear()
        self.linear_solve_failed = False
        return {
            "converged": reason is None,
            **({"reason": reason} if reason else {}),
            "iterations": iterations or None,
            "residual_norm": self.read(Kratos.RESIDUAL_NORM),
            "residual_ratio": self.read(Kratos.CONVERGENCE_RATIO),
        }

    def failure_reason(self, printed: bytes, iterations: int) -> str | None:
        if COUPLING_FAILED.search(printed):
            return "coupling"
        if any(result is False for result in self.last_results.values()):
            return "iterations"
        # Newton iterations that converge have made up for inexact linear solves.
        if self.linear_solve_failed or (iterations <= 1 and LINEAR_SOLVER_FAILED.search(printed)):
            return "linear_solver"
        return None

    def doubts(self, sources: list[FieldSource], is_last: bool) -> list[str]:
        """Signs that a run which converged is wrong all the same."""
        warnings = lift_doubts(self.part)
        if is_last and not self.something_acted:
            warnings.append(
                "Nothing acted on the model in any step: the right-hand side was zero. Check that"
                " the loads lie on load conditions and that the material has its values."
            )
        ratio = max((source.displacement_over_size() for source in sources), default=0)
        if ratio > IMPLAUSIBLE_DISPLACEMENT:
            warnings.append(
                f"The model moves by {ratio:.3g} times its own size. Check that the supports"
                " prevent every rigid-body motion, and that all values are in one unit system."
            )
        return warnings

    def read(self, variable: object) -> float | None:
        has_value = self.process_info.Has(variable)
        return finite_or_none(self.process_info[variable]) if has_value else None
