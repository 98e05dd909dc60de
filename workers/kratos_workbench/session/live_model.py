"""An initialised analysis, stepped with its own methods exactly as its loop would."""

from __future__ import annotations

import json
import re
import time
import zlib
from pathlib import Path
from typing import Any

import KratosMultiphysics as Kratos
import numpy as np
from KratosMultiphysics.analysis_stage import AnalysisStage

from ..analysis import create_analysis
from ..convergence import ConvergenceMonitor
from ..hooks import call_after, call_before
from ..kratos_types import Json, ModelPart
from ..output.case_files import call_after_output
from ..output.frames import field_sources
from ..output.source import FieldSource
from ..solvers import nested_solvers
from .holds import Holds
from .lookup import Refusal, all_parts, find_part
from .measures import measure


class LiveModel:
    def __init__(self, entry: Json, log_file: str, parameters: str) -> None:
        self.stage = create_analysis(entry, Kratos.Parameters(parameters))
        if type(self.stage).RunSolutionLoop is not AnalysisStage.RunSolutionLoop:
            message = f"{type(self.stage).__name__} has a solution loop of its own."
            raise Refusal("UnsupportedCase", message, "Run it as a job, with run_simulation.")
        if re.search("Eigen|Prebuckling|Harmonic", type(self.stage._GetSolver()).__name__):
            message = "A session steps through time, and cannot show modes or frequencies."
            raise Refusal("UnsupportedCase", message, "Run it as a job, with run_simulation.")
        self.stage.Initialize()
        self.model = self.stage.model
        self.monitor = ConvergenceMonitor(self.stage, Path(log_file))
        self.sources = field_sources(self.stage)
        if not self.sources:
            raise Refusal(
                "UnsupportedCase", "The case has no nodes to solve for.", "Check its mesh."
            )
        self.holds = Holds(self.sources)
        self.namespace: dict[str, Any] = {}
        self.written_files: list[Json] = []
        self.design_fields: dict[str, tuple[str, Any]] = {}

        call_after(self.stage, "ApplyBoundaryConditions", lambda _: self.holds.apply())
        call_before(self.stage, "FinalizeSolutionStep", self.holds.remember_fixity)
        for process in self.stage._GetListOfOutputProcesses():
            call_after_output(process, self.note_file)

    def note_file(self, record: Json | None) -> None:
        if record:
            self.written_files.append(record)

    def part(self, name: str | None) -> ModelPart:
        return find_part(self.model, name, self.sources[0].part.GetRootModelPart())

    def named_part(self, name: str | None) -> ModelPart:
        """Ids and fields repeat across meshes, so with several the caller must say which."""
        if name is None and len(self.sources) > 1:
            names = ", ".join(source.name for source in self.sources)
            hint = f"Give model_part: one of {names}, or a part of one."
            raise Refusal("AmbiguousPart", "This case has several meshes.", hint)
        return self.part(name)

    def source_of(self, part: ModelPart) -> FieldSource:
        """The solver's view of the mesh that a part belongs to."""
        node = next(iter(part.Nodes), None)
        for source in self.sources:
            if (
                node is not None
                and source.part.HasNode(node.Id)
                and source.part.GetNode(node.Id) is node
            ):
                return source
        return self.sources[0]

    def clock(self) -> Json:
        return {
            "time": self.stage.time,
            "end_time": self.stage.end_time,
            "step": self.stage.GetComputingModelPart().ProcessInfo[Kratos.STEP],
            "finished": not self.stage.KeepAdvancingSolutionLoop(),
        }

    def summary(self) -> Json:
        stage_class, root = type(self.stage), self.part(None)
        return {
            "clock": self.clock(),
            "analysis_class": f"{stage_class.__module__}:{stage_class.__name__}",
            "model_part": root.Name,
            "model_parts": [part.FullName() for part in all_parts(self.model)],
            "meshes": [source.name for source in self.sources],
            "nodes": root.NumberOfNodes(),
            "elements": root.NumberOfElements(),
            "conditions": root.NumberOfConditions(),
            "is_coupled": len(nested_solvers(self.stage._GetSolver())) > 1,
        }

    def step(self, output: bool, watches: list[Json]) -> Json:
        started = time.perf_counter()
        stage = self.stage
        self.written_files = []
        stage.time = stage._AdvanceTime()
        stage.InitializeSolutionStep()
        stage.SolveSolutionStep()
        stage.FinalizeSolutionStep()
        verdict = self.monitor.judge_step()
        if output:
            stage.OutputSolutionStep()

        digest, is_finite = self.digest()
        if not is_finite:
            verdict.update(converged=False, reason="not_finite")
        clock = self.clock()
        return {
            "clock": clock,
            "verdict": verdict,
            "digest": digest,
            "files": self.written_files,
            "watches": [measure(self, watch)["value"] for watch in watches],
            "warnings": self.monitor.doubts(self.sources, is_last=clock["finished"]),
            "wall_seconds": time.perf_counter() - started,
        }

    def digest(self) -> tuple[Json, bool]:
        """Tells this solution from any other: exactly, and to within rounding."""
        checksum, norms = 0, []
        for source in self.sources:
            for name in source.unknowns:
                values = source.nodal_values(name)
                checksum = zlib.crc32(values, checksum)
                norms.append(float(np.linalg.norm(values)))
        return {"checksum": checksum, "norms": norms}, bool(np.isfinite(norms).all())

    def save_checkpoint(self, file: str) -> Json:
        """As Kratos' own restart files, so that `input_type: rest` reads it."""
        root = self.part(None)
        serializer = Kratos.FileSerializer(file, Kratos.SerializerTraceType.SERIALIZER_NO_TRACE)
        serializer.Set(Kratos.Serializer.SHALLOW_GLOBAL_POINTERS_SERIALIZATION)
        serializer.Save(root.Name, root)
        return {}

    def finalize(self) -> Json:
        self.stage.Finalize()
        return {}

    def settings(self) -> Json:
        document: Json = json.loads(self.stage.project_parameters.WriteJsonString())
        return document
