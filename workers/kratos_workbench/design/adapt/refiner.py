"""Calls the workbench's own mesh code, which runs in Node, for the next mesh."""

from __future__ import annotations

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from ...json_files import read_json, write_json_atomically
from ...kratos_types import Json
from ...session.lookup import Refusal

WORKERS_FOLDER = Path(__file__).parents[3]
# The adaptation says this itself, once.
FACETED_NOTE = "this mesh has no CAD source"


@dataclass
class Refined:
    nodes: int
    is_on_cad: bool
    notes: list[str]


def cannot_refine(message: str) -> Refusal:
    return Refusal("CannotRefine", message, "The job's log may say more.")


class Refiner:
    def __init__(self, plan: Json, scratch: Path) -> None:
        self.command, self.cad, self.scratch = plan["refiner"], plan["cad"], scratch

    def refine(self, source: Path, target: Path, options: Json) -> Refined:
        request = {"path": str(source), "follow_cad": bool(self.cad), **options}
        conversion = {"request": request, "draft": str(target), "file": target.name}
        write_json_atomically(self.scratch / "request.json", conversion)
        answer = self.call("convert")
        if "runs" in answer:
            self.project(answer["runs"])
            answer = self.call("finish")
        saved = answer["saved"]
        for problem in saved["problems"]:
            if problem["severity"] == "error":
                raise cannot_refine(f"The next mesh would be faulty: {problem['message']}")
        notes = [note for note in saved["notes"] if FACETED_NOTE not in note]
        is_on_cad = bool(self.cad) and not any("facet" in note for note in saved["notes"])
        return Refined(saved["mesh"]["num_nodes"], is_on_cad, notes)

    def call(self, step: str) -> Json:
        self.run([*self.command, step, str(self.scratch)], "The program that divides meshes")
        answer = read_json(self.scratch / "answer.json")
        if "error" in answer:
            raise cannot_refine(answer["error"]["message"])
        return answer

    def project(self, runs: list[Json]) -> None:
        file = self.scratch / "projection.json"
        write_json_atomically(file, {**self.cad, "runs": runs, "folder": str(self.scratch)})
        self.run([sys.executable, "-m", f"{__package__}.projection", str(file)], "Gmsh")

    def run(self, command: list[str], name: str) -> None:
        environment = {**os.environ, "ELECTRON_RUN_AS_NODE": "1"}
        try:
            subprocess.run(
                command, check=True, cwd=WORKERS_FOLDER, env=environment, stdin=subprocess.DEVNULL
            )
        except (OSError, subprocess.CalledProcessError) as error:
            raise cannot_refine(f"{name} failed: {error}") from None
