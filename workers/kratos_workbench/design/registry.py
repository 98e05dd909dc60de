"""The class of each kind of input and output, as "module:Class", imported when first needed."""

from __future__ import annotations

import importlib
from typing import Any

from ..session.lookup import unknown

INPUTS = {
    "material": "material_input:MaterialInput",
    "condition": "condition_input:condition_input",
    "alpha_deg": "potential.inputs:AngleOfAttack",
    "mach": "potential.inputs:MachNumber",
    "x_surface": "shape.surface_input:SurfaceDisplacement",
}
OUTPUTS = {
    "cl": "potential.outputs:Lift",
    "f_surface": "shape.surface_forces:surface_forces",
    "point": "outputs:PointValue",
    "compliance": "outputs:Compliance",
    "mass": "outputs:Mass",
    "reaction": "outputs:Reaction",
    "mean_temperature": "outputs:MeanTemperature",
    "smooth_max_stress": "stress_output:SmoothMaxStress",
}


def term_class(registry: dict[str, str], kind: str) -> Any:
    if kind not in registry:
        raise unknown("kind", kind, list(registry), f"There is no kind {kind}.")
    module, name = registry[kind].split(":")
    return getattr(importlib.import_module(f".{module}", __package__), name)
