"""Changes the free stream of a live model, and keeps its wake behind the trailing edge."""

from __future__ import annotations

import contextlib
import math
from typing import Any, Callable, Iterator

import KratosMultiphysics as Kratos
import numpy as np

from ...kratos_types import ModelPart, Stage
from ...output import arrays
from ...output.arrays import Adaptors, Array
from ...output.variables import variable
from ..stepping import store

POTENTIALS = ("VELOCITY_POTENTIAL", "AUXILIARY_VELOCITY_POTENTIAL")
# As a share of the cell: wider than any difference step, so that none changes a node's side.
MARGIN = 5e-5


def far_field_process(stage: Stage) -> Any:
    """None unless the case is a plane flow with a wake."""
    for process in stage._GetListOfProcesses():
        if type(process).__name__ == "ApplyFarFieldAndWakeProcess":
            return process if process.define_wake and process.domain_size == 2 else None
    return None


class FreeStream:
    """The process holds the angle and the Mach number, so any number of these may share it."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.process = stage, far_field_process(stage)
        self.part: ModelPart = self.process.fluid_model_part
        self.info = self.part.ProcessInfo

    @property
    def along(self) -> Array:
        angle = self.process.angle_of_attack
        return np.array([math.cos(angle), math.sin(angle), 0])

    @property
    def across(self) -> Array:
        return np.cross([0, 0, 1], self.along)

    @property
    def speed(self) -> float:
        return float(self.process.free_stream_mach * self.process.free_stream_speed_of_sound)

    @property
    def dynamic_pressure(self) -> float:
        return float(self.process.density_inf * self.speed**2 / 2)

    def publish(self) -> None:
        velocity = (self.speed * self.along).tolist()
        self.info[variable("FREE_STREAM_MACH")] = self.process.free_stream_mach
        self.info[variable("FREE_STREAM_VELOCITY")] = velocity
        self.info[variable("FREE_STREAM_VELOCITY_DIRECTION")] = self.along.tolist()
        self.info[variable("WAKE_NORMAL")] = self.across.tolist()
        for face in self.process.far_field_model_part.Conditions:
            if face.Has(variable("FREE_STREAM_VELOCITY")):
                face.SetValue(variable("FREE_STREAM_VELOCITY"), velocity)

    def trailing_cell(self) -> Any:
        """The wake's first element: the only one whose equations depend on where it is cut."""
        wake = self.part.GetSubModelPart("wake_elements_model_part")
        return next((cell for cell in wake.Elements if cell.Is(Kratos.STRUCTURE)), None)

    def trailing_node(self) -> Any:
        nodes = self.trailing_cell().GetNodes()
        return next(node for node in nodes if node.GetValue(variable("TRAILING_EDGE")))

    def sides(self) -> Array:
        """Plus one above the wake, and minus one below. Kratos counts a node on it as above."""
        edge = self.trailing_node()
        heights = (arrays.initial_positions(self.part) - [edge.X0, edge.Y0, 0]) @ self.across
        return np.where(heights > -1e-9, 1, -1)

    def jump(self) -> float:
        own, other = (self.trailing_node().GetSolutionStepValue(variable(n)) for n in POTENTIALS)
        return float(own - other)

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        """Lays the wake and the inflow anew, as a run would, and carries the solution over."""
        if self.trailing_cell() is None:
            yield
            self.lay_out()
            return
        before, jump, speed = self.sides(), self.jump(), self.speed
        potential = arrays.historical_values(self.part, variable(POTENTIALS[0]))
        yield
        self.lay_out()
        if self.trailing_cell() is None or not self.process.perturbation_field:
            return
        edge, after = self.trailing_node(), self.sides()
        is_behind = (arrays.initial_positions(self.part) - [edge.X0, edge.Y0, 0]) @ self.along > 0
        potential += is_behind * (after - before) / 2 * jump
        level, growth = self.process.inlet_potential_0, self.speed / speed
        potential = level + growth * (potential - level)
        fixity = Adaptors.FixityTensorAdaptor(self.part.Nodes, [variable(POTENTIALS[0])])
        potential[arrays.collect(fixity).ravel().astype(bool)] = level
        for name, values in zip(POTENTIALS, (potential, potential - after * growth * jump)):
            store(Adaptors.HistoricalVariableTensorAdaptor(self.part.Nodes, variable(name)), values)

    def lay_out(self) -> None:
        self.publish()
        utilities = Kratos.VariableUtils()
        far_field = self.process.far_field_model_part
        utilities.ApplyFixity(variable(POTENTIALS[0]), False, far_field.Nodes)
        utilities.SetNonHistoricalVariable(variable("TRAILING_EDGE"), False, self.part.Nodes)
        self.process.ExecuteInitialize()
        # Nodes along the wake have a second unknown, so the equations change.
        self.stage._GetSolver().Clear()

    def runs_along_an_edge(self) -> bool:
        distances = np.abs(self.trailing_cell().GetValue(variable("WAKE_ELEMENTAL_DISTANCES")))
        return bool(np.sort(distances)[1] < MARGIN * distances.max())

    @contextlib.contextmanager
    def frozen_wake(self) -> Iterator[Callable[[], None]]:
        """For differences. What it gives follows a small change without changing any element."""
        cell, edge = self.trailing_cell(), self.trailing_node()
        name = variable("WAKE_ELEMENTAL_DISTANCES")
        saved = np.array(cell.GetValue(name))

        def heights() -> Array:
            places = [[node.X0 - edge.X0, node.Y0 - edge.Y0, 0] for node in cell.GetNodes()]
            return np.array(places) @ self.across

        is_edge = np.array([node.Id == edge.Id for node in cell.GetNodes()])
        clear = np.sign(saved) * np.maximum(np.abs(saved), MARGIN * np.abs(saved).max())
        offset = np.where(is_edge, saved, clear) - heights()
        try:
            yield lambda: cell.SetValue(name, Kratos.Vector((heights() + offset).tolist()))
        finally:
            cell.SetValue(name, Kratos.Vector(saved.tolist()))


def stream_of(term: Any) -> FreeStream:
    if far_field_process(term.design.stage) is None:
        raise term.refusal(
            f"{term.kind} needs a 2D potential flow whose far field defines a wake.",
            "Start from the preset naca0012 or the template potential_flow.",
        )
    return FreeStream(term.design.stage)
