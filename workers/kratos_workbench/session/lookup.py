"""Finds what a caller names, or refuses with what could have been meant."""

from __future__ import annotations

from typing import Any

import KratosMultiphysics as Kratos

from ..kratos_types import Json, ModelPart, Variable
from ..solvers import parts_under


class Refusal(Exception):
    """Bad input, found before anything was changed."""

    def __init__(self, kind: str, message: str, hint: str, **choice: object) -> None:
        super().__init__(message)
        self.description: Json = {"type": kind, "message": message, "hint": hint, **choice}


def unknown(noun: str, name: str, valid: list[str], message: str | None = None) -> Refusal:
    """The service makes the hint, from the nearest of the valid names."""
    message = message or f"The model has no {noun} {name}."
    kind = f"Unknown{noun.title()}"
    return Refusal(kind, message, "", name=name, valid=valid, plural=f"{noun}s")


def all_parts(model: Any) -> list[ModelPart]:
    roots = sorted(name for name in model.GetModelPartNames() if "." not in name)
    return [part for root in roots for part in parts_under(model[root])]


def find_part(model: Any, name: str | None, default: ModelPart) -> ModelPart:
    if name is None:
        return default
    for full_name in (name, f"{default.GetRootModelPart().Name}.{name}"):
        if full_name and model.HasModelPart(full_name):
            return model[full_name]
    raise unknown("part", name, [part.FullName() for part in all_parts(model)])


def find_node(part: ModelPart, node_id: int) -> Any:
    if part.HasNode(node_id):
        return part.GetNode(node_id)
    hint = "mdpa_get_nodes lists the nodes. In a coupled case, name the model_part too."
    raise Refusal("UnknownNode", f"{part.FullName()} has no node {node_id}.", hint)


def find_element(part: ModelPart, element_id: int) -> Any:
    if part.HasElement(element_id):
        return part.GetElement(element_id)
    hint = 'session_field_summary with location "elements" gives the ids of the extremes.'
    raise Refusal("UnknownElement", f"{part.FullName()} has no element {element_id}.", hint)


def variable_type(name: str) -> str | None:
    kernel = Kratos.KratosGlobals
    return str(kernel.GetVariableType(name)) if kernel.HasVariable(name) else None


def find_nodal_variable(part: ModelPart, name: str) -> Variable:
    """A scalar, vector or component that the nodes keep from step to step."""
    if variable_type(name) in ("Double", "Array"):
        variable = Kratos.KratosGlobals.GetVariable(name)
        if part.HasNodalSolutionStepVariable(variable):
            return variable
    valid = sorted(part.GetHistoricalVariablesNames())
    raise unknown("variable", name, valid, f"The nodes of this model have no variable {name}.")


def components_of(name: str) -> list[str]:
    return [f"{name}_{axis}" for axis in "XYZ"] if variable_type(name) == "Array" else [name]
