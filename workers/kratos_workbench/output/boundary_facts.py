"""What held and heated the model in its last solve, which sums and balances need."""

from __future__ import annotations

from typing import Any

import KratosMultiphysics as Kratos
import numpy as np

from ..hooks import call_before
from ..kratos_types import Json, ModelPart, Solver
from .arrays import Adaptors, collect, places_of
from .variables import variable
from .vtu import Grid

FACE_VALUES = ["CONVECTION_COEFFICIENT", "EMISSIVITY", "AMBIENT_TEMPERATURE"]
HELD = {
    "supported_nodes": ["DISPLACEMENT", "ROTATION", "VELOCITY"],
    "fixed_temperature_nodes": ["TEMPERATURE"],
}


class BoundaryFacts:
    def __init__(self, solver: Solver, unknowns: list[str]) -> None:
        self.part = solver.GetComputingModelPart()
        self.unknowns = unknowns
        settings = solver.settings
        self.is_linear = (
            settings.Has("analysis_type") and settings["analysis_type"].GetString() == "linear"
        )
        self.is_steady = any(word in type(solver).__name__ for word in ("Static", "Stationary"))
        self.held: dict[str, list[int]] = {key: [] for key in HELD}
        call_before(solver, "SolveSolutionStep", self.note_fixity)

    def note_fixity(self) -> None:
        """Processes free their nodes after each step, before any output."""
        for key, names in HELD.items():
            held = [variable(one) for name in names if name in self.unknowns for one in axes(name)]
            if held:
                fixity = collect(Adaptors.FixityTensorAdaptor(self.part.Nodes, held))
                self.held[key] = np.flatnonzero(
                    fixity.reshape(len(fixity), -1).any(axis=1)
                ).tolist()

    def describe(self, grid: Grid) -> Json:
        return {
            "is_linear": self.is_linear,
            "is_steady": self.is_steady,
            **self.held,
            "thermal_faces": thermal_faces(self.part, grid)
            if "TEMPERATURE" in self.unknowns
            else [],
            "free_stream": free_stream(self.part)
            if "VELOCITY_POTENTIAL" in self.unknowns
            else None,
        }


def axes(name: str) -> list[str]:
    return [name] if name == "TEMPERATURE" else [f"{name}_{axis}" for axis in "XYZ"]


def thermal_faces(part: ModelPart, grid: Grid) -> list[Json]:
    """The conditions that are switched on, in groups of one shape and one ambient."""
    groups: dict[tuple[int, int], list[int]] = {}
    properties = {}
    for face in part.Conditions:
        if face.Is(Kratos.ACTIVE) or not face.IsDefined(Kratos.ACTIVE):
            nodes = [node.Id for node in face.GetGeometry()]
            properties[face.Properties.Id] = face.Properties
            groups.setdefault((face.Properties.Id, len(nodes)), []).extend(nodes)
    return [
        {
            "node_count": node_count,
            "connectivity": places_of(np.array(nodes), grid.node_ids).tolist(),
            **{name.lower(): value_or_zero(properties[number], name) for name in FACE_VALUES},
        }
        for (number, node_count), nodes in groups.items()
    ]


def value_or_zero(holder: Any, name: str) -> float:
    """Reading a value that is not set would set it."""
    return float(holder[variable(name)]) if holder.Has(variable(name)) else 0.0


def free_stream(part: ModelPart) -> Json | None:
    info = part.ProcessInfo
    if not info.Has(variable("FREE_STREAM_VELOCITY")):
        return None
    return {
        "velocity": list(info[variable("FREE_STREAM_VELOCITY")]),
        "density": value_or_zero(info, "FREE_STREAM_DENSITY"),
        "chord": value_or_zero(info, "REFERENCE_CHORD"),
    }
