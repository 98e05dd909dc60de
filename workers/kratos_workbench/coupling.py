"""Judges the steps of solvers that iterate against each other: partitioned FSI and CoSimulation."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from .convergence import ConvergenceMonitor, finite_or_none
from .hooks import call_after, call_before
from .kratos_types import Json, Solver, Stage
from .output.arrays import Array
from .output.source import FieldSource

SDOF_MOTION = ("DISPLACEMENT", "VELOCITY", "ACCELERATION")
CLEAR_CHANGE = 1e-3
IDLE_SHARE = 1e-6


def is_cosimulation(stage: Stage) -> bool:
    return hasattr(stage, "cosim_settings")


def wrappers_in(solver: Solver) -> dict[str, Solver]:
    """A CoSimulation's solvers by name, with those of any coupling inside it."""
    found: dict[str, Solver] = {}
    for name, wrapper in getattr(solver, "solver_wrappers", {}).items():
        inner = wrappers_in(wrapper)
        found.update({f"{name}.{key}": member for key, member in inner.items()} or {name: wrapper})
    return found


def member_stages(stage: Stage, initialized: list[Stage]) -> dict[str, Stage]:
    """The stages that a CoSimulation drives, by the name of their solver."""
    return {
        name: wrapper._analysis_stage
        for name, wrapper in wrappers_in(stage._GetSolver()).items()
        if getattr(wrapper, "_analysis_stage", None) in initialized
    }


def sdof_state(sdof: Any) -> Json:
    """Read from the solver itself, since the displacement that it exports lags one step."""
    state = dict(zip(SDOF_MOTION, np.atleast_1d(sdof.dx)), REACTION=sdof.CalculateReaction())
    return {name: finite_or_none(float(value)) for name, value in state.items()}


def sdof_not_finite(verdict: Json) -> str | None:
    for solver, state in verdict.get("sdof", {}).items():
        for name, value in state.items():
            if value is None:
                return f"{name} of {solver}"
    return None


def relative_change(before: Array, after: Array) -> float:
    size = max(float(np.linalg.norm(before)), float(np.linalg.norm(after)))
    return float(np.linalg.norm(after - before)) / size if size > 0 else 0.0


class CouplingMonitor:
    def __init__(self, stage: Stage, members: list[Stage], log_file: Path) -> None:
        self.solver = stage._GetSolver()
        self.monitors = [ConvergenceMonitor(member, log_file) for member in members]
        self.wrappers = wrappers_in(self.solver)
        self.iterations = 0
        self.has_converged = True
        self.data_before: dict[Any, Array] = {}
        self.was_blind = False

        if is_cosimulation(stage):
            once_per_iteration = next(iter(self.solver.solver_wrappers.values()))
        else:
            once_per_iteration = self.solver.structure_solver
        call_before(once_per_iteration, "SolveSolutionStep", self.count_iteration)
        call_before(self.solver, "SolveSolutionStep", self.begin_step)
        call_after(self.solver, "SolveSolutionStep", self.end_iterations)

    def count_iteration(self) -> None:
        self.iterations += 1

    def begin_step(self) -> None:
        self.iterations = 0
        self.data_before = self.interface_data()

    def end_iterations(self, result: object) -> None:
        self.has_converged = result is not False
        self.was_blind = self.was_blind or (self.iterations == 1 and self.watches_idle_data())

    def interface_data(self) -> dict[Any, Array]:
        if not hasattr(self.solver, "convergence_criteria_list"):
            return {}
        wrappers = self.wrappers.values()
        return {
            data: np.array(data.GetData()) for one in wrappers for data in one.data_dict.values()
        }

    def watches_idle_data(self) -> bool:
        """Kratos takes a first residual of zero for convergence, whatever else has moved."""
        changes = {
            data: relative_change(self.data_before[data], values)
            for data, values in self.interface_data().items()
        }
        largest = max(changes.values(), default=0.0)
        return largest > CLEAR_CHANGE and all(
            changes.get(getattr(criterion, "interface_data", None), largest) < IDLE_SHARE * largest
            for criterion in self.solver.convergence_criteria_list
        )

    def judge_step(self) -> Json:
        reasons = [monitor.judge_step().get("reason") for monitor in self.monitors]
        reason = next(filter(None, reasons), None) if self.has_converged else "coupling"
        states = {
            name: sdof_state(wrapper._sdof_solver)
            for name, wrapper in self.wrappers.items()
            if hasattr(wrapper, "_sdof_solver")
        }
        return {
            "converged": reason is None,
            **({"reason": reason} if reason else {}),
            "iterations": self.iterations,
            "coupling_iterations": self.iterations,
            "residual_norm": None,
            "residual_ratio": None,
            **({"sdof": states} if states else {}),
        }

    def doubts(self, sources: list[FieldSource], is_last: bool) -> list[str]:
        # One side is often unloaded in a first iteration, so only the answer tells if a load acted.
        is_idle = not any(
            source.nodal_values(name).any() for source in sources for name in source.unknowns
        )
        warnings = self.monitors[0].doubts(sources, is_last and is_idle) if self.monitors else []
        if self.was_blind:
            warnings.append(
                "A step's coupling stopped after one iteration because the data that the criteria"
                " watch had not changed, though other data had. Its results may be wrong. Add a"
                " convergence criterion on data that changes in the first iteration."
            )
        return warnings
