"""The displacement of a part's nodes, which the rest of the mesh follows."""

from __future__ import annotations

import contextlib
import json
import re
from typing import TYPE_CHECKING, Any, ContextManager
from unittest import mock

import numpy as np

from ...kratos_types import Json
from ...output import arrays
from ...output.arrays import Array
from ...session.lookup import Refusal, unknown
from ..potential.inputs import require_perturbation_form
from ..terms import Adjoint, Input, Value, no_adjoint
from .moving_mesh import MovingMesh, in_space, moving_mesh, placer

if TYPE_CHECKING:
    from ..design import Design

KEEPS_ITS_SHAPE = re.compile("Corotational|UpdatedLagrangian|SolidShell")
COORDINATE = re.compile(r"\b[xyzXYZ]\b")


def has_formula_of_place(settings: Any) -> bool:
    """Whether a process among these settings takes a value from x, y or z."""
    if isinstance(settings, list):
        return any(has_formula_of_place(one) for one in settings)
    if not isinstance(settings, dict):
        return False
    values = [settings.get("value"), settings.get("modulus")]
    if isinstance(settings.get("direction"), list):
        values.append(settings["direction"])
    return bool(COORDINATE.search(str(values))) or has_formula_of_place(list(settings.values()))


class SurfaceDisplacement(Input):
    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        super().__init__(design, name, declaration)
        self.part_name, self.node_ids = self.part.FullName(), arrays.ids(self.part.Nodes)
        if len(self.node_ids) == 0 or not np.isin(self.node_ids, self.mesh.node_ids).all():
            message = f"{self.part_name} has no nodes, or some outside the solved model."
            raise self.refusal(message, "Name a part of the model's boundary.")
        self.nodes = self.mesh.places(self.node_ids)
        self.shape = (len(self.nodes), self.mesh.dimension)

    @property
    def mesh(self) -> MovingMesh:
        return moving_mesh(self.design)

    def value(self) -> Array:
        return self.mesh.displacements.get(self.part_name, np.zeros(self.shape))

    def set(self, value: Value) -> None:
        self.mesh.displace(self.part_name, np.array(value, dtype=float))

    def rigid_element(self) -> str | None:
        names = (group.registered_name for group in self.design.groups)
        return next(filter(KEEPS_ITS_SHAPE.search, names), None)

    def needs_new_model(self, value: Value) -> bool:
        return not np.array_equal(value, self.value()) and self.rigid_element() is not None

    def while_building(self, values: Json) -> ContextManager[object]:
        """Elements that keep the shape that they are first given must be given the new one."""
        surfaces = surfaces_of(self.design)
        if self.name != next(iter(surfaces)) or not self.rigid_element():
            return contextlib.nullcontext()
        stage, positions = self.design.stage, self.positions_for(values)
        solver_class = type(stage._GetSolver())
        initialize = solver_class.Initialize

        def initialize_displaced(solver: Any) -> None:
            place = placer(solver.GetComputingModelPart())
            place(positions)
            initialize(solver)
            place(self.mesh.original)

        return mock.patch.object(solver_class, "Initialize", initialize_displaced)

    def positions_for(self, values: Json) -> Array:
        surfaces = surfaces_of(self.design).values()
        return self.mesh.positions_for(
            {one.part_name: np.array(values[one.name]) for one in surfaces}
        )

    def failure(self, values: Json) -> str | None:
        if np.array_equal(values[self.name], self.value()):
            return None
        mesh, positions = self.mesh, self.positions_for(values)
        lost = [one for block in mesh.blocks for one in block.turned_over(mesh.original, positions)]
        if not lost:
            return None
        return (
            f"{self.name} turns {len(lost)} of the elements inside out, first element {lost[0]}:"
            " take a smaller or smoother displacement"
        )

    def scale(self) -> float:
        return float(np.median(self.mesh.sizes[self.nodes]))

    def directions(self) -> list[Value]:
        """Two smooth waves, and noise that suits each node's cells."""
        random = np.random.default_rng(0)
        places = self.mesh.original[self.nodes]
        size = np.ptp(places, axis=0).max() or 1.0
        noise = random.standard_normal(self.shape) * self.mesh.sizes[self.nodes, None]
        waves = [
            np.cos(places @ random.normal(0, 3 / size, (self.shape[1],) * 2) + phase)
            for phase in (0.5, 2.0)
        ]
        return [direction / np.linalg.norm(direction) for direction in (*waves, noise)]

    def require_adjoint(self) -> None:
        if self.rigid_element():
            raise no_adjoint(f"{self.rigid_element()} does not follow nodes that are moved")
        settings = json.loads(self.design.stage.project_parameters.WriteJsonString())
        if has_formula_of_place(settings.get("processes")):
            raise no_adjoint("a load or boundary value is a formula of x, y or z")
        if self.mesh.stream:
            require_perturbation_form(self.mesh.stream)

    def derivatives(self, adjoints: list[Adjoint]) -> list[Value]:
        from .sensitivity import nodal_sensitivities

        self.require_adjoint()
        motion = self.mesh.motion(self.part_name)
        found = [motion.gather(one) for one in nodal_sensitivities(self.design, adjoints)]
        for adjoint, gradient in zip(adjoints, found):
            name = f"SENSITIVITY_{adjoint.output.name}"
            _, shown = self.design.fields.get(
                name, ("point", np.zeros((len(self.mesh.node_ids), 3)))
            )
            field = shown.copy()
            field[self.nodes] = in_space(gradient)
            self.design.fields[name] = ("point", field)
        return found


def surfaces_of(design: Design) -> dict[str, SurfaceDisplacement]:
    terms = design.inputs.items()
    return {name: term for name, term in terms if isinstance(term, SurfaceDisplacement)}


def describe_surface(design: Design, name: str | None) -> Json:
    """The coordinates are those of the mesh as it was read."""
    surfaces = surfaces_of(design)
    if not surfaces:
        hint = 'Declare an input of the kind "x_surface" with case_declare.'
        raise Refusal("NoSurface", "The case declares no surface.", hint)
    if name is None and len(surfaces) > 1:
        hint = f"Name one as input: {', '.join(surfaces)}."
        raise Refusal("ValidationError", "The case declares several surfaces.", hint)
    if name is not None and name not in surfaces:
        raise unknown("input", name, list(surfaces), f"The case declares no surface {name}.")
    term = surfaces[name or next(iter(surfaces))]
    return {
        "coordinates": term.mesh.original[term.nodes].tolist(),
        "displacement": term.value().tolist(),
        "nodes": term.node_ids.tolist(),
    }
