"""A load or a prescribed value as an input. It is the value at the case's end time."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any

import KratosMultiphysics as Kratos
import numpy as np

from ..kratos_types import Json
from ..output.arrays import Array
from ..output.variables import variable
from ..session.changes import plan_process
from ..session.lookup import components_of
from .stepping import as_written, conditions_applied
from .terms import RELATIVE_STEP, Adjoint, Input, Value

if TYPE_CHECKING:
    from .design import Design

OF_A_THERMAL_FACE = ("AMBIENT_TEMPERATURE", "CONVECTION_COEFFICIENT", "EMISSIVITY")
READ_BY_CONDITIONS = re.compile("_LOAD|FACE_PRESSURE|POINT_MOMENT|FACE_HEAT_FLUX")
# How a formula of time is scaled, so that its ramp outlasts any value, even zero.
SCALED = re.compile(r"\((?P<factor>[-+.\de]+)\)\*\(\((?P<formula>.*)\)\)")


def condition_input(design: Design, name: str, declaration: Json) -> Input:
    is_face = declaration["variable"] in OF_A_THERMAL_FACE
    return (ThermalFaceInput if is_face else ProcessInput)(design, name, declaration)


class ThermalFaceInput(Input):
    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        super().__init__(design, name, declaration)
        self.variable = variable(declaration["variable"])
        found = {face.Properties.Id: face.Properties for face in self.part.Conditions}
        self.faces = list(found.values())
        whole = design.stage.GetComputingModelPart().Conditions
        is_shared = sum(face.Properties.Id in found for face in whole) > len(self.part.Conditions)
        if len(found) != 1 or is_shared or not self.faces[0].Has(self.variable):
            message = f"{self.part.FullName()} is not the part of one convection or radiation."
            raise self.refusal(message, "Name the part as the condition names it.")
        self.is_on_conditions = True

    def value(self) -> Value:
        return self.faces[0][self.variable]

    def validate(self, value: Value) -> None:
        name = self.declaration["variable"]
        if name == "CONVECTION_COEFFICIENT" and value < 0:
            raise self.refusal(f"{name} cannot be {value:g}.", "Give a value of 0 or more.")
        if name == "EMISSIVITY" and not 0 <= value <= 1:
            raise self.refusal(f"{name} cannot be {value:g}.", "Give a value from 0 to 1.")

    def set(self, value: Value) -> None:
        self.faces[0][self.variable] = value


class ProcessInput(Input):
    """Processes write their values again at every step, so the process itself is replaced."""

    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        super().__init__(design, name, declaration)
        component = declaration.get("component")
        self.axis = None if component is None else "xyz".index(component)
        self.is_on_conditions = READ_BY_CONDITIONS.search(declaration["variable"]) is not None
        self.list_name, self.index = self.find_process()
        settings = self.block()["Parameters"]
        self.key = "modulus" if "modulus" in settings else "value"
        is_vector = isinstance(settings[self.key], list)
        if self.axis is not None and not is_vector:
            raise self.refusal("this condition has no components.", "Leave component out.")
        self.direction = self.find_direction(settings[self.key]) if is_vector else np.ones(1)
        self.first_value = self.value()

    def find_process(self) -> tuple[str, int]:
        stage, wanted = self.design.stage, self.declaration["variable"]
        lists = json.loads(stage.project_parameters["processes"].WriteJsonString())
        found, others = [], []
        for list_name, blocks in lists.items():
            for index, block in enumerate(blocks):
                settings = block.get("Parameters", {})
                part_name, value = settings.get("model_part_name"), settings.get("value")
                if "variable_name" not in settings or not {"value", "modulus"} & set(settings):
                    continue
                others.append(f"{settings['variable_name']} on {part_name}")
                is_here = (
                    stage.model.HasModelPart(part_name) and stage.model[part_name] is self.part
                )
                is_unset = (
                    self.axis is not None and isinstance(value, list) and value[self.axis] is None
                )
                is_wanted = is_here and settings["variable_name"] == wanted and not is_unset
                if is_wanted and self.lasts_to_the_end(settings):
                    found.append((list_name, index))
        if len(found) != 1:
            message = f"{len(found)} conditions set this {wanted} on {self.part.FullName()}"
            hint = f"It takes exactly one. The case has: {', '.join(others) or 'none'}."
            raise self.refusal(f"{message} at the end time.", hint)
        return found[0]

    def lasts_to_the_end(self, settings: Json) -> bool:
        start, end = settings.get("interval", [0, "End"])
        return bool(start <= self.final_time() and (end == "End" or end >= self.final_time()))

    def final_time(self) -> float:
        """The last step may overshoot the end time."""
        stage = self.design.stage
        time, settings = stage.time, stage._GetSolver().settings
        stepping = settings["time_stepping"] if settings.Has("time_stepping") else None
        if (
            stepping is None
            or not stepping.Has("time_step")
            or not stepping["time_step"].IsNumber()
        ):
            return float(max(time, stage.end_time))
        step = stepping["time_step"].GetDouble()
        while step > 0 and time < stage.end_time:
            time += step
        return float(time)

    def find_direction(self, entries: list[Any]) -> Array:
        if self.axis is not None:
            return np.eye(3)[self.axis]
        vector = np.array([self.at_end(entry) for entry in entries])
        if not vector.any():
            raise self.refusal("a zero vector has no direction.", "Give a component.")
        return vector / np.linalg.norm(vector)

    def block(self) -> Json:
        lists = self.design.stage.project_parameters["processes"]
        return as_written(lists[self.list_name][self.index])

    def at_end(self, entry: Any) -> float:
        if entry is None or isinstance(entry, (int, float)):
            return float(entry or 0)
        scaled = SCALED.fullmatch(entry) if isinstance(entry, str) else None
        if scaled:
            return float(scaled["factor"]) * self.at_end(scaled["formula"])
        function = Kratos.GenericFunctionUtility(entry) if isinstance(entry, str) else None
        if function is None or function.DependsOnSpace():
            message = "its value is a table or varies in space, so it is not one number."
            raise self.refusal(message, "Give the condition a number, or a formula of t.")
        return float(function.CallFunction(0, 0, 0, self.final_time(), 0, 0, 0))

    def ending_at(self, entry: Any, value: float) -> Any:
        if not isinstance(entry, str):
            return float(value)
        scaled = SCALED.fullmatch(entry)
        formula = scaled["formula"] if scaled else entry
        if self.at_end(formula) == 0:
            message = f"{formula} is zero at the end time, so it cannot be scaled."
            raise self.refusal(message, "Change the formula or the end time.")
        return f"({float(value) / self.at_end(formula)!r})*(({formula}))"

    def entries(self, block: Json) -> list[Any]:
        given = block["Parameters"][self.key]
        return given if isinstance(given, list) else [given]

    def value(self) -> Value:
        pairs = zip(self.entries(self.block()), self.direction)
        return float(sum(self.at_end(entry) * share for entry, share in pairs if share))

    def scale(self) -> float:
        """A value at or near zero says nothing about what a small change is."""
        if self.first_value:
            return float(max(abs(self.value()), 1e-3 * abs(self.first_value)))
        if self.declaration["variable"].startswith(("DISPLACEMENT", "ROTATION")):
            return float(max(abs(self.value()), 1e-3 * np.ptp(self.design.first_positions)))
        return float(max(abs(self.value()), 1.0))

    def validate(self, value: Value) -> None:
        self.block_with(value)

    def block_with(self, value: float) -> Json:
        block = self.block()
        entries = [
            self.ending_at(entry, value * share) if share else entry
            for entry, share in zip(self.entries(block), self.direction)
        ]
        block["Parameters"][self.key] = entries if len(entries) > 1 else entries[0]
        return block

    def set(self, value: Value) -> None:
        stage, problem = self.design.stage, self.design.cached_problem
        plan_process(stage, self.list_name, self.index, self.block_with(value))()
        if problem is not None:
            before = problem.state()
            with conditions_applied(stage):
                problem.set_state(np.where(problem.free, before, problem.state()))

    def derivatives(self, adjoints: list[Adjoint]) -> list[Value]:
        """A prescribed value is part of the state, so the tangent tells what it does."""
        problem, name = self.problem, self.declaration["variable"]
        if not np.isin(components_of(name), problem.row_variables).any():
            return super().derivatives(adjoints)
        value, step, before = self.value(), RELATIVE_STEP * self.scale(), problem.state()
        try:
            self.set(value + step)
            motion = (problem.state() - before) / step
        finally:
            self.set(value)
        forces = problem.tangent() @ motion
        return [float(one.state_gradient @ motion - one.multipliers @ forces) for one in adjoints]
