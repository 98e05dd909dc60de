"""Material values of the live model."""

from __future__ import annotations

from typing import Any, Callable

import KratosMultiphysics as Kratos

from ..design.coverage import caches_material
from ..kratos_types import ModelPart, Stage
from ..output.cells import cell_groups
from ..output.variables import variable
from ..solvers import field_solvers
from .lookup import Refusal, unknown, variable_type

# Those that elements and laws read at every step. A yield stress, say, is read only at the start.
CHANGEABLE = [
    *("YOUNG_MODULUS", "POISSON_RATIO", "DENSITY", "THICKNESS", "CROSS_AREA", "I22", "I33"),
    *("TORSIONAL_INERTIA", "RAYLEIGH_ALPHA", "RAYLEIGH_BETA"),
    *("CONDUCTIVITY", "SPECIFIC_HEAT", "DYNAMIC_VISCOSITY"),
]
SETS_THE_MASS = ["DENSITY", "THICKNESS", "CROSS_AREA", "I22", "I33", "TORSIONAL_INERTIA"]
SETS_THE_DRILLING_STIFFNESS = ["YOUNG_MODULUS", "POISSON_RATIO", "THICKNESS"]


def needs_new_elements(part: ModelPart, name: str) -> bool:
    return name in SETS_THE_DRILLING_STIFFNESS and caches_material(cell_groups(part))


def material_values(properties: Any) -> dict[str, float]:
    names = [name for name in CHANGEABLE if variable_type(name)]
    return {name: properties[variable(name)] for name in names if properties.Has(variable(name))}


def plan_material_change(
    stage: Stage, part: ModelPart, name: str, value: float
) -> tuple[float, Callable[[], None]]:
    """The present value, and the function that makes the change."""
    materials = {element.Properties.Id: element.Properties for element in part.Elements}
    if not materials:
        raise Refusal("EmptyPart", f"{part.FullName()} has no elements.", "Name a part that has.")
    for properties in materials.values():
        if name not in material_values(properties):
            message = f"{name} is not among the values of this material that can change in a run."
            raise unknown("variable", name, list(material_values(properties)), message)
    if name in SETS_THE_MASS and "Explicit" in type(stage._GetSolver()).__name__:
        message = f"An explicit solver computes its masses once, so {name} cannot change."
        raise Refusal("UnsupportedCase", message, "Change it in the case, and start a new session.")
    if part.ProcessInfo[Kratos.STEP] > 0 and needs_new_elements(part, name):
        message = f"Thick shells keep part of their first stiffness, so {name} cannot change now."
        hint = "Rewind to the start and change it there, or make it an input of session_evaluate."
        raise Refusal("UnsupportedCase", message, hint)
    everywhere = part.GetRootModelPart().Elements
    if sum(element.Properties.Id in materials for element in everywhere) > part.NumberOfElements():
        message = f"{part.FullName()} shares its material with elements outside it."
        raise Refusal("SharedMaterial", message, "Name the part that the materials file names.")

    def apply() -> None:
        for properties in materials.values():
            properties[variable(name)] = value
        copy_to_nodes(stage, part, name, value)

    return next(iter(materials.values()))[variable(name)], apply


def copy_to_nodes(stage: Stage, part: ModelPart, name: str, value: float) -> None:
    """The thermal and fluid solvers copy materials to the nodes once, and then read them there."""
    for solver in field_solvers(stage._GetSolver()):
        if solver.GetComputingModelPart().GetRootModelPart() is not part.GetRootModelPart():
            continue
        if hasattr(solver, "_SetNodalProperties"):
            if getattr(solver, "element_has_nodal_properties", True):
                solver._SetNodalProperties()
        elif part.HasNodalSolutionStepVariable(variable(name)):
            Kratos.VariableUtils().SetVariable(variable(name), value, part.Nodes)
