"""Which cases have an error estimate."""

from __future__ import annotations

import re
from collections import defaultdict

import KratosMultiphysics as Kratos

from ...kratos_types import Container, ModelPart
from ...output.cells import registered_name
from ...output.plane_strain import law_name
from ...session.lookup import Refusal
from ..design import Design

SOLIDS = r"SmallDisplacementElement(2D(3|4|6|8|9)|3D(4|8|10|20|27))N"
HOOKEAN = r"LinearElastic(3D|PlaneStrain2D|PlaneStress2D)Law"
ELEMENTS = {
    "linear_statics": SOLIDS,
    "nonlinear_statics": SOLIDS,
    "conduction": r"LaplacianElement(2D[34]|3D[48])N",
}
LOADS = r"(SmallDisplacement)?(Point|Line|Surface)LoadCondition\d.*|(ThermalFace|FluxCondition)\d.*"
WITHOUT_PHYSICS = r"(Point|Line|Surface)?Condition(\dD.*)?"


def no_estimate(reason: str, hint: str | None = None) -> Refusal:
    hint = hint or "A mesh study compares meshes instead, and serves any case."
    return Refusal("NoErrorEstimate", f"There is no error estimate here: {reason}.", hint)


def is_nonlinear(design: Design) -> bool:
    """A pressure on a curved face makes the analysis of a linear solid iterate, and no more."""
    return design.kind == "nonlinear_statics" and not all(
        re.fullmatch(SOLIDS, group.registered_name) and re.fullmatch(HOOKEAN, law_name(group))
        for group in design.groups
    )


def check_case(design: Design) -> None:
    if design.kind not in ELEMENTS or is_nonlinear(design):
        raise no_estimate("only linear statics of solids and steady conduction have one")
    for group in design.groups:
        if group.registered_name.endswith(("3D6N", "3D15N")):
            raise no_estimate("Kratos' quadratic prism is too inexact to judge prisms by")
        if not re.fullmatch(ELEMENTS[design.kind], group.registered_name):
            raise no_estimate(f"{group.registered_name} is no plain solid or conduction element")
        if any(not element.IsActive() for element in group.elements):
            raise no_estimate("some elements are switched off")
    if design.stage.GetComputingModelPart().GetRootModelPart().NumberOfMasterSlaveConstraints():
        raise no_estimate("ties between nodes cannot be carried to a richer mesh")
    obstacle = design.obstacle()
    if obstacle:
        raise no_estimate(obstacle)


def condition_groups(part: ModelPart) -> list[Container]:
    """Those that may carry a load, in groups of one kind and material."""
    groups: dict[object, Container] = defaultdict(Kratos.ConditionsArray)
    for condition in part.Conditions:
        if condition.IsActive():
            label = re.sub(r"#\s*\d+", "", condition.Info())
            kind = (label, condition.GetGeometry().GetGeometryType(), condition.Properties.Id)
            groups[kind].append(condition)
    loaded = []
    for group in groups.values():
        name = registered_name(next(iter(group)))
        if re.fullmatch(LOADS, name):
            loaded.append(group)
        elif not re.fullmatch(WITHOUT_PHYSICS, name):
            raise no_estimate(f"{name or 'a condition'} cannot be carried to a richer mesh")
    return loaded
