"""Solves, estimates and refines, until the output is accurate or cannot be made so."""

from __future__ import annotations

import gc
import os
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

from ...kratos_types import Json
from ...observer import Report
from ...output.arrays import Array
from ...session.lookup import Refusal
from . import verdict, wording
from .level import Level, mesh_of, with_mesh
from .refiner import Refiner

MOST_LEVELS = 30
FINAL_MESH = "adapted.mdpa"


class Stop(Exception):
    def __init__(self, reason: str, detail: str = "") -> None:
        self.reason, self.detail = reason, detail


class Adaptation:
    def __init__(
        self, manifest: Json, parameters: Any, report: Report, publish: Callable[[Json], None]
    ) -> None:
        self.manifest, self.parameters = manifest, parameters
        self.report, self.publish = report, publish
        self.plan: Json = manifest["design"]["adapt"]
        self.final_mesh = Path(manifest["results_dir"], FINAL_MESH)
        self.readings: list[verdict.Reading] = []
        self.history: list[Json] = []
        self.notes: list[str] = list(self.plan["notes"])
        self.is_on_cad = bool(self.plan["cad"])
        self.started = time.perf_counter()
        self.level: Level

    @property
    def fields(self) -> dict[str, tuple[str, Array]]:
        return {self.level.estimate.indicator_field: ("cell", self.level.estimate.indicator)}

    def final_parameters(self) -> Any:
        return with_mesh(self.parameters, self.final_mesh)

    def run(self) -> Json:
        self.accept(Level(self.manifest, self.parameters, mesh_of(self.parameters)), "start")
        job_folder = Path(self.manifest["events_file"]).parent
        with tempfile.TemporaryDirectory(prefix="adapting-", dir=job_folder) as scratch:
            try:
                while True:
                    self.advance(self.next_change(), Path(scratch))
            except Stop as stop:
                result = self.describe(stop)
        self.report({"type": "accuracy", "met": result["met"], "summary": result["summary"]})
        if not result["met"]:
            self.report({"type": "warning", "message": result["summary"]})
        return result

    def next_change(self) -> str:
        level, last = self.level, self.history[-1]
        # What a point load adds with each mesh can be too small to show in the history.
        if level.estimate.diverges:
            raise Stop("diverges", " ".join(level.estimate.warnings))
        if verdict.is_diverging(self.readings) or verdict.has_singular_peak(self.readings):
            raise Stop("diverges", f"{self.plan['output']} {wording.SINGULARITY}")
        if last["error_bound"] is not None and last["error_bound"] <= self.plan["tolerance"]:
            # No indicator sees the error of the shape. It shows when all of the surface is divided.
            if self.is_on_cad and last["change"] == "local":
                return "surface"
            raise Stop("met")
        if len(self.history) >= MOST_LEVELS:
            raise Stop("max_levels")
        if level.order == 1 and level.has_quadratic_cells and self.plan["max_order"] > 1:
            return "order"
        if not level.is_of_simplices:
            return "uniform"
        return "surface" if self.is_on_cad and level.reading.is_exact_for_its_shape else "local"

    def advance(self, change: str, scratch: Path) -> None:
        options: Json = {"mode": "linear_to_quadratic" if change == "order" else "refine_uniform"}
        if change in ("local", "surface"):
            options["local"] = {"elements": self.level.marked(), "surface": change == "surface"}
        mesh = scratch / "next.mdpa"
        try:
            refined = Refiner(self.plan, scratch).refine(self.final_mesh, mesh, options)
            dofs = round(refined.nodes * self.level.dofs_per_node)
            if dofs > self.plan["max_dofs"]:
                raise Stop("max_dofs", f"the next mesh would have {dofs} unknowns")
            # The hooks on the last stage form cycles, which hold its model.
            gc.collect()
            level = Level(self.manifest, self.parameters, mesh)
        except Refusal as refusal:
            raise Stop("cannot_refine", str(refusal).rstrip(".")) from None
        self.is_on_cad &= refined.is_on_cad
        # Later meshes repeat a note with other counts.
        self.notes += [new for new in refined.notes if new[:30] not in "".join(self.notes)]
        self.accept(level, change)

    def accept(self, level: Level, change: str) -> None:
        self.level, reading = level, level.reading
        self.readings.append(reading)
        shutil.copyfile(level.mesh, self.final_mesh)
        started, self.started = self.started, time.perf_counter()
        step = {
            "level": len(self.history),
            "change": change,
            "order": level.order,
            "elements": len(level.estimate.element_ids),
            "dofs": level.dofs,
            "value": reading.value,
            "estimate": reading.estimate,
            "corrected": reading.corrected,
            "relative_error": abs(reading.estimate / reading.value) if reading.value else None,
            "error_bound": verdict.error_bound(self.readings),
            "seconds": self.started - started,
        }
        self.history.append(step)
        self.publish({"adaptation": self.describe(Stop("unfinished"))})
        self.report({"type": "adaptation", **step})

    def describe(self, stop: Stop) -> Json:
        plan, level = self.plan, self.level
        mesh = os.path.relpath(self.final_mesh, self.manifest["execution_case_dir"])
        result = {
            **self.history[-1],
            **{key: plan[key] for key in ("output", "tolerance", "max_dofs")},
            "met": stop.reason == "met",
            "reason": stop.reason,
            "geometry": "cad" if self.is_on_cad else "faceted",
            "mesh": Path(mesh).as_posix(),
            "indicator_field": level.estimate.indicator_field,
            "history": self.history,
        }
        if stop.reason == "diverges":
            result["error_bound"] = None
        notes = [*wording.limits(plan, level, self.is_on_cad), *self.notes]
        notes += level.estimate.warnings
        return {**result, "summary": wording.summary(result, stop.detail), "notes": notes}
