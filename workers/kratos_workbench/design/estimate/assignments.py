"""What the case's processes set, and where: the formulas behind the values at the nodes."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

import KratosMultiphysics as Kratos
import numpy as np

from ...kratos_types import Json, ModelPart, Stage
from ...output.arrays import Array
from ...session.lookup import components_of


@dataclass
class Assignment:
    """Of one scalar. Only a formula's form is taken from here, since inputs rescale the values."""

    variable: str
    part: ModelPart
    is_nodal: bool
    fixes: bool
    formulas: list[Any]
    time: float

    def form(self, positions: Array) -> Array:
        values = np.ones(len(positions))
        for formula in self.formulas:
            is_local = formula.UseLocalSystem()
            call = formula.RotateAndCallFunction if is_local else formula.CallFunction
            values *= [call(*point, self.time, *point) for point in positions.tolist()]
        return values

    def scale_to(self, values: Array, positions: Array) -> float | None:
        """The factor that makes these values of the form, if there is one."""
        form = self.form(positions)
        if not form.any():
            return None
        scale = float(form @ values / (form @ form))
        fits = np.abs(scale * form - values).max() <= 1e-9 * np.abs(values).max()
        return scale if fits else None


def component(given: Any, index: int) -> Any:
    return given[index] if isinstance(given, list) else given


def read_block(stage: Stage, block: Json) -> list[Assignment]:
    module, settings = block.get("python_module", ""), block.get("Parameters", {})
    if not module.startswith(("assign_scalar_variable", "assign_vector")):
        return []
    time = stage.GetComputingModelPart().ProcessInfo[Kratos.TIME]
    if not Kratos.IntervalUtility(Kratos.Parameters(json.dumps(settings))).IsInInterval(time):
        return []
    axes = json.dumps(settings.get("local_axes", {}))
    is_nodal, assignments = "_to_" not in module, []
    for index, name in enumerate(components_of(settings["variable_name"])):
        if "modulus" in settings:
            direction = settings.get("direction")
            factors = [settings["modulus"], direction[index] if isinstance(direction, list) else 1]
        else:
            factors = [component(settings.get("value", 0), index)]
        if factors[0] is None:
            continue
        formulas = [
            Kratos.GenericFunctionUtility(factor, Kratos.Parameters(axes))
            for factor in factors
            if isinstance(factor, str)
        ]
        varying = [formula for formula in formulas if formula.DependsOnSpace()]
        fixes = is_nodal and bool(component(settings.get("constrained", True), index))
        part = stage.model[settings["model_part_name"]]
        assignments.append(Assignment(name, part, is_nodal, fixes, varying, time))
    return assignments


def read_assignments(stage: Stage) -> list[Assignment]:
    """In the order in which they act, so that the last one wins."""
    lists = json.loads(stage.project_parameters.WriteJsonString()).get("processes", {})
    first = [name for name in stage._GetOrderOfProcessesInitialization() if name in lists]
    blocks = [block for name in dict.fromkeys([*first, *lists]) for block in lists[name]]
    return [assignment for block in blocks for assignment in read_block(stage, block)]
