"""Solves a stage with its own methods, and puts its state back."""

from __future__ import annotations

import contextlib
import json
import os
from pathlib import Path
from typing import Any, Callable, Iterator, Tuple

import KratosMultiphysics as Kratos
import numpy as np

from ..convergence import ConvergenceMonitor
from ..kratos_types import Json, Stage
from ..output import arrays
from ..output.arrays import Adaptors, Array
from ..output.variables import is_plain_field, unknowns, variable

# Makes the case anew, initialised. The argument says whether it may write the case's output.
Rebuild = Callable[[bool], Tuple[Stage, ConvergenceMonitor]]
REASONS = {
    "iterations": "the iteration limit was reached",
    "linear_solver": "the linear solver did not converge",
    "coupling": "the coupling did not converge",
}
# No load does this; a direct solver does, to a model that is free to move.
ABSURD_DISPLACEMENT = 1e6


def store(adaptor: Any, values: Array) -> None:
    adaptor.data = values
    adaptor.StoreData()


def quiet_monitor(stage: Stage) -> ConvergenceMonitor:
    return ConvergenceMonitor(stage, Path(os.devnull))


def without_output(parameters: Any) -> Any:
    copy = parameters.Clone()
    if copy.Has("output_processes"):
        copy.RemoveValue("output_processes")
    return copy


def as_written(parameters: Any) -> Json:
    """Some processes add a setting to their own, and would refuse it a second time."""

    def mend(block: Json) -> Json:
        if str(block.get("python_module")).endswith(("_conditions_process", "_elements_process")):
            block.get("Parameters", {}).pop("historical", None)
        return block

    document: Json = json.loads(parameters.WriteJsonString(), object_hook=mend)
    return document


def rebuild_like(stage: Stage) -> Rebuild:
    parameters = Kratos.Parameters(json.dumps(as_written(without_output(stage.project_parameters))))

    def rebuild(_keeps_output: bool) -> tuple[Stage, ConvergenceMonitor]:
        fresh = type(stage)(Kratos.Model(), parameters.Clone())
        fresh.Initialize()
        return fresh, quiet_monitor(fresh)

    return rebuild


@contextlib.contextmanager
def conditions_applied(stage: Stage) -> Iterator[None]:
    """The processes fix their nodes only for the length of a step."""
    stage.ApplyBoundaryConditions()
    try:
        yield
    finally:
        for process in stage._GetListOfProcesses():
            if type(process).__name__.startswith("Assign"):
                process.ExecuteFinalizeSolutionStep()


def implausibility(stage: Stage) -> str | None:
    part = stage.GetComputingModelPart()
    for name in unknowns(part):
        largest = np.abs(arrays.historical_values(part, variable(name))).max()
        if not np.isfinite(largest):
            return "the solution is not finite"
        size = np.ptp(arrays.initial_positions(part), axis=0).max()
        if name == "DISPLACEMENT" and largest > ABSURD_DISPLACEMENT * size:
            return "the model moves without bound: check its supports"
    return None


def solve_step(stage: Stage, monitor: ConvergenceMonitor) -> tuple[str | None, int]:
    """Why it failed, if it did, and the iterations."""
    try:
        stage.InitializeSolutionStep()
        stage.SolveSolutionStep()
        stage.FinalizeSolutionStep()
    except RuntimeError as error:
        monitor.judge_step()
        return f"Kratos stopped: {str(error).strip().splitlines()[0]}", 0
    verdict = monitor.judge_step()
    failure = None if verdict["converged"] else REASONS[verdict["reason"]]
    return implausibility(stage) or failure, verdict["iterations"] or 1


def solve_to_end(stage: Stage, monitor: ConvergenceMonitor) -> Json:
    """The steps that are left, or else the last one again, from the present state."""
    if not stage.KeepAdvancingSolutionLoop():
        # Newton may linearise about the previous step, which must then be the present state.
        stage.GetComputingModelPart().GetRootModelPart().CloneSolutionStep()
        failure, total = solve_step(stage, monitor)
        return {"failure": failure, "iterations": total}
    failure, total = None, 0
    while failure is None and stage.KeepAdvancingSolutionLoop():
        stage.time = stage._AdvanceTime()
        failure, iterations = solve_step(stage, monitor)
        total += iterations
    return {"failure": failure and f"{failure}, at time {stage.time:g}", "iterations": total}


class SavedState:
    """The clock and the nodal values. Elements that have a memory keep theirs."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.time = stage, stage.time
        self.part = stage.GetComputingModelPart()
        self.step = self.part.ProcessInfo[Kratos.STEP]
        solved = unknowns(self.part)
        names = filter(is_plain_field, self.part.GetHistoricalVariablesNames())
        self.values = {
            name: arrays.historical_values(self.part, variable(name))
            for name in names
            if name in solved or name.startswith("REACTION")
        }

    def restore(self) -> None:
        self.stage.time = self.time
        self.part.ProcessInfo[Kratos.TIME] = self.time
        self.part.ProcessInfo[Kratos.STEP] = self.step
        with conditions_applied(self.stage):
            for name, values in self.values.items():
                adaptor = Adaptors.HistoricalVariableTensorAdaptor(self.part.Nodes, variable(name))
                store(adaptor, values)
        move_mesh(self.stage)


def move_mesh(stage: Stage) -> None:
    settings, part = stage._GetSolver().settings, stage.GetComputingModelPart()
    is_moving = settings.Has("move_mesh_flag") and settings["move_mesh_flag"].GetBool()
    if is_moving and "DISPLACEMENT" in unknowns(part):
        Kratos.VariableUtils().UpdateCurrentPosition(part.Nodes)


def undeform(stage: Stage) -> None:
    """A linear solve must start from rest, or its loads would follow the last deformation."""
    part = stage.GetComputingModelPart()
    for name in unknowns(part):
        Kratos.VariableUtils().SetHistoricalVariableToZero(variable(name), part.Nodes)
    move_mesh(stage)
