"""Records a stage's restart files, and holds a resumed stage to the run that it continues."""

from __future__ import annotations

import hashlib
import json
import os
from pathlib import Path
from typing import Any, Callable

import KratosMultiphysics as Kratos
import numpy as np

from .hooks import call_after
from .kratos_types import Json
from .output.source import FieldSource

STATES_FILE = "states.jsonl"
TOLERANCE = 1e-6
# A field this much smaller than the largest may be nothing but rounding.
NOISE = 1e-6
# Later on, rounding alone can part two runs of an unstable flow.
STRICT_STEPS = 3

State = dict[str, list[float]]


class ResumeMismatch(Exception):
    pass


def saves_checkpoints(process: object) -> bool:
    return hasattr(process, "restart_utility")


def describe_checkpoint(utility: Any) -> Json:
    info = utility.model_part.ProcessInfo
    time, step = info[Kratos.TIME], info[Kratos.STEP]
    label = str(float(f"{time:.12g}") if utility.restart_control_type_is_time else step)
    folder = utility.input_output_path if utility.save_restart_files_in_folder else ""
    file = Path(utility.raw_path, folder, f"{utility.raw_file_name}_{label}.rest")
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while chunk := stream.read(1 << 20):
            digest.update(chunk)
    return {
        "type": "checkpoint",
        "file": os.path.abspath(file),
        "label": label,
        "model_part": utility.model_part.FullName(),
        "serializer_trace": utility.serializer_flag.name.removeprefix("SERIALIZER_").lower(),
        "time": time,
        "step": step,
        "size": file.stat().st_size,
        "sha256": digest.hexdigest(),
    }


def state_of(sources: list[FieldSource]) -> State:
    """Each unknown's norm, and a sum with uneven weights, which also tells where it changed."""
    state = {}
    for source in sources:
        for name in source.unknowns:
            values = source.nodal_values(name).ravel()
            weighted = (values * np.cos(np.arange(values.size))).sum()
            state[name] = [float(np.sqrt(np.square(values).sum())), float(weighted)]
    return state


def largest_difference(state: State, original: State) -> tuple[float, str]:
    floor = NOISE * max((norm for norm, _ in original.values()), default=0.0)
    differences = [
        (float(np.abs(np.subtract(state[name], sums)).max()) / (max(sums[0], floor) or 1.0), name)
        for name, sums in original.items()
        if name in state
    ]
    return max(differences, default=(0.0, ""))


class Checkpoints:
    def __init__(
        self, manifest: Json, sources: list[FieldSource], report: Callable[[Json], None]
    ) -> None:
        self.sources = sources
        self.report = report
        self.states_file = Path(manifest["events_file"]).with_name(STATES_FILE)
        self.resume: Json = manifest.get("resume") or {}
        self.has_saved = False
        self.originals: dict[int, State] = {}
        if self.resume:
            lines = Path(self.resume["states_file"]).read_text().split("\n")[:-1]
            self.originals = dict(json.loads(line) for line in lines)
            self.compare(self.resume["step"])

    def inherited_doubt(self) -> Json:
        step = self.resume.get("first_unconverged_step")
        return {} if step is None else {"first_unconverged_step": step}

    def observe(self, process: Any, doubt: Json) -> None:
        def saved(_: object) -> None:
            try:
                record = describe_checkpoint(process.restart_utility)
            except FileNotFoundError:
                # Retention takes the newest file if an earlier run left later ones.
                return
            if not self.has_saved:
                self.has_saved = True
                self.keep_state(record["step"])
            self.report({**record, **doubt})

        if not process.restart_utility.model_part.IsDistributed():
            call_after(process, "PrintOutput", saved)

    def end_step(self, step: int) -> None:
        self.compare(step)
        if self.has_saved:
            self.keep_state(step)

    def keep_state(self, step: int) -> None:
        with self.states_file.open("a") as states:
            states.write(json.dumps([step, state_of(self.sources)]) + "\n")

    def compare(self, step: int) -> None:
        if step not in self.originals:
            return
        difference, name = largest_difference(state_of(self.sources), self.originals[step])
        if difference <= TOLERANCE:
            return
        message = (
            f"At step {step}, {name} differs from the run that this one resumes "
            f"by {difference:.1e} of its size."
        )
        if step <= self.resume["step"] + STRICT_STEPS:
            raise ResumeMismatch(message)
        self.originals = {}
        advice = "Either the checkpoint lacks some state, or rounding grows in this model."
        self.report({"type": "warning", "message": f"{message} {advice}"})
