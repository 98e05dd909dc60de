"""Reports a running stage's steps and results, whoever drives its loop."""

from __future__ import annotations

import math
import time
from pathlib import Path
from typing import Callable

import KratosMultiphysics as Kratos

from .checkpoints import Checkpoints, saves_checkpoints
from .convergence import ConvergenceMonitor
from .coupling import CouplingMonitor, is_cosimulation, sdof_not_finite
from .full_disk import discard_if_cut_short
from .hooks import call_after, call_before
from .kratos_types import Json, Stage
from .mpi import world
from .output.case_files import call_after_output
from .output.frames import FrameWriter
from .output.joined_frames import JoinedFrameWriter
from .solvers import is_partitioned_fsi, leading_part

Report = Callable[[Json], None]

# For a case with no output process, which says nothing of how often it wants results.
FRAMES_WITHOUT_OUTPUT = 200


class Diverged(Exception):
    pass


class StageObserver:
    def __init__(
        self,
        stage: Stage,
        members: dict[str, Stage],
        number: int,
        manifest: Json,
        report: Report,
    ) -> None:
        """The members hold the meshes: the stage itself, or those that a CoSimulation drives."""
        results_dir, log_file = Path(manifest["results_dir"]), Path(manifest["log_file"])
        self.stage = stage
        self.number = number
        self.report = report
        self.monitor: ConvergenceMonitor | CouplingMonitor = (
            CouplingMonitor(stage, list(members.values()), log_file)
            if is_cosimulation(stage) or is_partitioned_fsi(stage)
            else ConvergenceMonitor(stage, log_file)
        )
        writer = JoinedFrameWriter if world.size() > 1 else FrameWriter
        self.frames = writer(stage, members, number, results_dir)
        outputs = [
            process for member in members.values() for process in member._GetListOfOutputProcesses()
        ]
        self.outputs = [process for process in outputs if not saves_checkpoints(process)]
        self.checkpoints = Checkpoints(manifest, self.frames.sources, report)
        self.start_time = stage.time
        self.steps_taken = 0
        self.step_started = time.perf_counter()
        self.stamp: Json = {}
        self.doubt = self.checkpoints.inherited_doubt()
        self.frame_is_due = False
        self.frame_is_written = True
        self.frame_stride = 1

        call_after(stage, "FinalizeSolutionStep", lambda _: self.end_step())
        call_after(stage, "OutputSolutionStep", lambda _: self.write_frame_if_due())
        call_before(stage, "Finalize", self.end_steps)
        call_after(stage, "Finalize", lambda _: self.end_stage())
        for process in self.outputs:
            call_after_output(process, self.note_output)
        for process in filter(saves_checkpoints, outputs):
            self.checkpoints.observe(process, self.doubt)
        self.report_start()

    def report_start(self) -> None:
        stage_class = type(self.stage)
        nodes, elements = self.frames.count_entities()
        self.report(
            {
                "type": "started",
                "stage": self.number,
                "analysis_class": f"{stage_class.__module__}:{stage_class.__name__}",
                "start_time": self.start_time,
                "end_time": self.stage.end_time,
                "nodes": nodes,
                "elements": elements,
            }
        )

    def note_output(self, record: Json | None) -> None:
        self.frame_is_due = True
        if record and self.stamp:
            discard_if_cut_short(Path(record["file"]))
            self.report({"type": "result", **self.stamp, **record})

    def end_step(self) -> None:
        self.steps_taken += 1
        verdict = self.monitor.judge_step()
        not_finite = self.frames.first_variable_not_finite() or sdof_not_finite(verdict)
        if world.on_any_rank(not verdict["converged"]):
            verdict = {"reason": "iterations", **verdict, "converged": False}
        if not_finite:
            verdict.update(converged=False, reason="not_finite")
        step = self.step_number()
        if not verdict["converged"]:
            self.doubt.setdefault("first_unconverged_step", step)
        self.stamp = {
            **self.doubt,
            "stage": self.number,
            "step": step,
            "time": self.stage.time,
            "converged": verdict["converged"],
        }
        started, self.step_started = self.step_started, time.perf_counter()
        wall_seconds = self.step_started - started
        self.report({"type": "step", **self.stamp, **verdict, "wall_seconds": wall_seconds})

        self.frame_is_written = False
        self.frame_is_due = self.is_frame_due_without_output()
        if not_finite:
            self.write_frame()
            self.report({"type": "diverged", "step": step, "variable": not_finite})
            world.wait_for_all()
            raise Diverged(f"{not_finite} is not finite after step {step}")
        self.checkpoints.end_step(step)

    def step_number(self) -> int:
        if is_cosimulation(self.stage):
            return self.steps_taken
        return int(leading_part(self.stage).ProcessInfo[Kratos.STEP] or self.steps_taken)

    def is_frame_due_without_output(self) -> bool:
        if self.steps_taken == 1:
            time_step = self.stage.time - self.start_time
            steps = (self.stage.end_time - self.start_time) / time_step if time_step > 0 else 1
            self.frame_stride = max(1, math.ceil(steps / FRAMES_WITHOUT_OUTPUT))
            return True
        return not self.outputs and self.steps_taken % self.frame_stride == 0

    def write_frame_if_due(self) -> None:
        if world.on_any_rank(self.frame_is_due):
            self.write_frame()

    def write_frame(self) -> None:
        if self.frame_is_written:
            return
        self.frame_is_written = True
        for event in self.frames.write(self.stamp):
            self.report(event)

    def end_steps(self) -> None:
        self.write_frame()
        # A resumed model may be at rest under loads that acted before its checkpoint.
        saw_all = not self.checkpoints.resume
        for message in (
            self.monitor.doubts(self.frames.sources, is_last=saw_all) if self.steps_taken else []
        ):
            self.report({"type": "warning", "message": message})

    def end_stage(self) -> None:
        self.report({"type": "finished", "stage": self.number})
