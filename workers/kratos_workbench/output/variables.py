"""Chooses the variables to write. Kratos gives zeros or garbage for those it never computed."""

from __future__ import annotations

import functools
import json
import re
from dataclasses import dataclass, field

import KratosMultiphysics as Kratos

from ..kratos_types import ModelPart, Stage, Variable

REACTIONS = {
    "DISPLACEMENT": "REACTION",
    "ROTATION": "REACTION_MOMENT",
    "VELOCITY": "REACTION",
    "TEMPERATURE": "REACTION_FLUX",
}
# By element name; the first match holds.
STRESSES = [
    (re.compile("Beam"), ["FORCE", "MOMENT"]),
    (re.compile("Truss|Cable"), ["FORCE", "PK2_STRESS_VECTOR"]),
    (re.compile("Membrane"), ["CAUCHY_STRESS_VECTOR"]),
    (
        re.compile("^Shell(Thin|Thick)ElementCorotational|^ShellThinElement|^LegacyThickShell"),
        ["VON_MISES_STRESS"],
    ),
    (
        re.compile("SmallDisplacement|TotalLagrangian|UpdatedLagrangian|SolidShell"),
        ["VON_MISES_STRESS", "CAUCHY_STRESS_VECTOR"],
    ),
]
STRESS_NAMES = {name for _, names in STRESSES for name in names}
REQUEST_KEYS = {
    "nodal_solution_step_data_variables": "historical",
    "nodal_results": "historical",
    "nodal_data_value_variables": "stored",
    "nodal_nonhistorical_results": "stored",
    "gauss_point_variables_in_elements": "gauss",
    "gauss_point_variables_extrapolated_to_nodes": "gauss",
    "gauss_point_results": "gauss",
}


@dataclass
class Requests:
    """What the case's own output processes ask for."""

    historical: list[str] = field(default_factory=list)
    stored: list[str] = field(default_factory=list)
    gauss: list[str] = field(default_factory=list)


def requested_variables(stage: Stage) -> Requests:
    requests = Requests()

    def gather(settings: dict[str, object]) -> dict[str, object]:
        for key, names in settings.items():
            if key in REQUEST_KEYS and isinstance(names, list):
                getattr(requests, REQUEST_KEYS[key]).extend(filter(is_plain_field, names))
        return settings

    if stage.project_parameters.Has("output_processes"):
        json.loads(
            stage.project_parameters["output_processes"].WriteJsonString(), object_hook=gather
        )
    return requests


def is_plain_field(name: str) -> bool:
    kernel = Kratos.KratosGlobals
    return bool(kernel.HasVariable(name) and kernel.GetVariableType(name) in ("Double", "Array"))


@functools.lru_cache(maxsize=None)
def variable(name: str) -> Variable:
    return Kratos.KratosGlobals.GetVariable(name)


def unknowns(part: ModelPart) -> list[str]:
    """The nodal variables that the solver solves for."""
    node = next(iter(part.Nodes))
    names = sorted(filter(is_plain_field, part.GetHistoricalVariablesNames()))
    return [name for name in names if node.HasDofFor(variable(first_component(name)))]


def first_component(name: str) -> str:
    return f"{name}_X" if Kratos.KratosGlobals.HasVariable(f"{name}_X") else name


def among(names: list[str], only: list[str] | None) -> list[str]:
    """A wanted name may have the suffix that tells vectors of two lengths apart."""
    wanted = only and {re.sub(r"_\d+$", "", name) for name in only} | set(only)
    return [name for name in dict.fromkeys(names) if wanted is None or name in wanted]


def stresses_of(element_name: str) -> list[str]:
    return next((names for pattern, names in STRESSES if pattern.search(element_name)), [])
