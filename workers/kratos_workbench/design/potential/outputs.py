"""The pressure's forces on a body, and its lift."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import KratosMultiphysics as Kratos
import numpy as np

from ...kratos_types import Json, ModelPart
from ...lift_check import flow_doubts
from ...output import arrays
from ...output.arrays import Array
from ...output.variables import variable
from ..shape.moving_mesh import moving_mesh
from ..tangent import coloured_jacobian
from ..terms import Output, Value
from .stream import stream_of

if TYPE_CHECKING:
    from ..design import Design


class PressureOutput(Output):
    """A weighted sum of the forces on a wall's edges, each from the element beside it."""

    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        super().__init__(design, name, declaration)
        self.stream = stream_of(self)
        self.edges = list(self.wall().Conditions)
        if not self.edges:
            raise self.refusal(f"{self.wall().FullName()} has no edges.", "Name the body's part.")
        self.cached_cells: list[Any] = []

    def wall(self) -> ModelPart:
        return self.part

    def edge_weights(self, seed: Value) -> Array:
        raise NotImplementedError

    @property
    def cells(self) -> list[Any]:
        if not self.cached_cells:
            on_wall, beside = arrays.ids(self.wall().Nodes), {}
            for group in self.design.groups:
                for row in np.flatnonzero(np.isin(group.node_ids, on_wall).sum(axis=1) > 1):
                    corners = set(group.node_ids[row].tolist())
                    beside.update({frozenset(corners - {one}): group.ids[row] for one in corners})
            found = (beside[frozenset(node.Id for node in edge.GetNodes())] for edge in self.edges)
            self.cached_cells = [self.stream.part.GetElement(int(one)) for one in found]
        return self.cached_cells

    def pressures(self) -> Array:
        name, info = Kratos.PRESSURE_COEFFICIENT, self.stream.info
        coefficients = [cell.CalculateOnIntegrationPoints(name, info)[0] for cell in self.cells]
        return self.stream.dynamic_pressure * np.array(coefficients)

    def normals(self) -> Array:
        return np.array([list(edge.GetGeometry().Normal()) for edge in self.edges])[:, :2]

    def edge_forces(self) -> Array:
        return self.pressures()[:, None] * self.normals()

    def state_gradient(self, seed: Value = 1.0) -> Array:
        from scipy.sparse import csr_matrix

        rows = np.array([cell.EquationIdVector(self.stream.info)[:3] for cell in self.cells])
        entries = np.ones(rows.size), rows.ravel(), 3 * np.arange(len(rows) + 1)
        pattern = csr_matrix(entries, (len(rows), self.problem.size))
        weights = (self.edge_weights(seed) * self.normals()).sum(axis=1)
        return coloured_jacobian(self.problem, self.pressures, pattern).T @ weights

    def shape_gradient(self, seed: Value = 1.0) -> Array:
        weights = self.edge_weights(seed)
        node_ids = np.array([[node.Id for node in cell.GetNodes()] for cell in self.cells])
        return moving_mesh(self.design).sum_derivative(
            lambda: (weights * self.edge_forces()).sum(axis=1), [node_ids]
        )

    def warnings(self) -> list[str]:
        return list(Lift(self.design, self.name, {"kind": "cl"}).warnings())


class Lift(PressureOutput):
    def wall(self) -> ModelPart:
        """The body is the part that the wake leaves."""
        stage = self.design.stage
        for processes in stage.project_parameters["processes"].values():
            for process in processes.values():
                if process.Has("Parameters") and process["Parameters"].Has("wake_parameters"):
                    wake = process["Parameters"]["wake_parameters"]
                    return stage.model[wake["body_model_part_name"].GetString()]
        raise self.refusal("no process names the body.", "Set wake_parameters of the far field.")

    def edge_weights(self, seed: Value) -> Array:
        chord = self.stream.info[variable("REFERENCE_CHORD")]
        return seed * self.stream.across[:2] / (self.stream.dynamic_pressure * chord)

    def value(self) -> float:
        return float((self.edge_weights(1.0) * self.edge_forces()).sum())

    def warnings(self) -> list[str]:
        stream = self.stream
        by_jump = 2 * stream.jump() / (stream.speed * stream.info[variable("REFERENCE_CHORD")])
        doubts = flow_doubts(stream.part, self.value(), by_jump)
        if stream.runs_along_an_edge():
            doubts.append(
                "The wake runs along an element's edge, where the lift has a small step."
                " Gradients are one-sided here, and check may fail: change the angle slightly."
            )
        return doubts


class PressureForces(PressureOutput):
    """Per unit span, of the pressure above the free stream's. An edge's nodes share its force."""

    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        super().__init__(design, name, declaration)
        node_ids = arrays.ids(self.part.Nodes)
        ends = np.array([[node.Id for node in edge.GetNodes()] for edge in self.edges])
        self.ends = arrays.places_of(ends, node_ids)
        self.shape = (len(node_ids), 2)

    def edge_weights(self, seed: Value) -> Array:
        return np.broadcast_to(seed, self.shape)[self.ends].mean(axis=1)

    def value(self) -> Array:
        forces = np.zeros(self.shape)
        np.add.at(forces, self.ends, self.edge_forces()[:, None] / 2)
        return forces
