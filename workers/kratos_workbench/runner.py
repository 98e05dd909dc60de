"""A job's solver process: runs the case or its script untouched, and reports on it."""

from __future__ import annotations

import contextlib
import errno
import faulthandler
import itertools
import json
import runpy
import sys
import traceback
from typing import Any, Iterator, NoReturn

import KratosMultiphysics as Kratos
from KratosMultiphysics.analysis_stage import AnalysisStage

from . import full_disk
from .analysis import create_analysis, read_parameters
from .coupling import is_cosimulation, member_stages
from .kratos_types import Json, Stage
from .observer import Report, StageObserver
from .output.case_files import keep_vtk_settings
from .processes import enter_case, exit_after
from .session.lookup import Refusal

# These never call the base class' Initialize. They are hooked when, and if, they are imported.
WITH_OWN_INITIALIZE = (
    "KratosMultiphysics.FSIApplication.fsi_analysis:FsiAnalysis",
    "KratosMultiphysics.CoSimulationApplication.co_simulation_analysis:CoSimulationAnalysis",
)


def solve(manifest: Json) -> NoReturn:
    def work() -> None:
        with reporting(manifest["events_file"]) as report:
            run_and_report(manifest, report, report)

    exit_after(work)


@contextlib.contextmanager
def reporting(events_file: str) -> Iterator[Report]:
    with open(events_file, "ab", buffering=0) as events:

        def report(event: Json) -> None:
            line = json.dumps(event, allow_nan=False).encode() + b"\n"
            written = events.write(line)
            if written < len(line):
                events.truncate(events.tell() - written)
                raise OSError(errno.ENOSPC, "No space left on device", events_file)

        yield report


def run_and_report(manifest: Json, report: Report, report_error: Report) -> None:
    faulthandler.enable()
    try:
        enter_case(manifest["execution_case_dir"], manifest["omp_threads"])
        print(f"Kratos {Kratos.Kernel.Version()}, threads: {manifest['omp_threads']}")
        if manifest.get("design"):
            from .design.job import run_design_job

            run_design_job(manifest, report)
        else:
            observe_every_stage(manifest, report)
            run(manifest)
    except Exception as error:
        if full_disk.is_lack_of_room(error):
            full_disk.marker(manifest).touch()
        report_error(describe_error(error))
        raise


def run(manifest: Json) -> None:
    if manifest["script"]:
        sys.argv = [manifest["script"]]
        runpy.run_path(manifest["script"], run_name="__main__")
    else:
        create_analysis(manifest["entry"], read_parameters(manifest["parameters_file"])).Run()


def observe_every_stage(manifest: Json, report: Report) -> None:
    """Hooks the base class, so that stages made by a script or an orchestrator report too."""
    numbers = itertools.count(1)
    # One list for each CoSimulation that is being initialized, of the stages inside it.
    gathering: list[list[Stage]] = []

    def observe_after_initialize(stage_class: Any) -> None:
        initialize = stage_class.Initialize

        def initialize_and_observe(stage: Stage) -> None:
            if is_cosimulation(stage):
                gathering.append([])
            initialize(stage)
            inner = gathering.pop() if is_cosimulation(stage) else None
            if gathering:
                gathering[-1].append(stage)
                return
            members = {"": stage} if inner is None else member_stages(stage, inner)
            StageObserver(stage, members, next(numbers), manifest, report)

        stage_class.Initialize = initialize_and_observe

    def on_subclass(stage_class: Any) -> None:
        if f"{stage_class.__module__}:{stage_class.__name__}" in WITH_OWN_INITIALIZE:
            observe_after_initialize(stage_class)

    observe_after_initialize(AnalysisStage)
    AnalysisStage.__init_subclass__ = classmethod(on_subclass)
    keep_vtk_settings()


def describe_error(error: Exception) -> Json:
    event: Json = {
        "type": "error",
        "exception": type(error).__name__,
        "message": str(error)[:20_000],
    }
    event["source_line"] = traceback.extract_tb(error.__traceback__)[-1].line or ""
    if isinstance(error, Refusal):
        kind, hint = error.description["type"], error.description["hint"]
        event["refusal"] = {"type": kind, "hint": hint or "Check the case's declarations."}
    # Kratos often rewraps a failed import, whose module names the missing application.
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, ModuleNotFoundError) and cause.name:
            event["module"] = cause.name
        cause = cause.__context__
    return event
