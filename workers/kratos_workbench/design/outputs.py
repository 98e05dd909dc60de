"""Point values, compliance, mass, reactions and mean temperature."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..kratos_types import Json
from ..output import arrays
from ..output.arrays import Array
from ..output.cells import make_group
from ..output.variables import REACTIONS, unknowns, variable
from ..session.lookup import components_of, unknown
from ..solvers import computes_reactions
from .coverage import builder_reason
from .integration import cells_inside, locate, point_sizes
from .problem import Problem
from .shape.blocks import Block
from .tangent import coloured_jacobian
from .terms import Output, Value

if TYPE_CHECKING:
    from .design import Design


class MeshOutput(Output):
    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        super().__init__(design, name, declaration)
        self.whole = design.stage.GetComputingModelPart()
        self.node_ids = arrays.ids(self.whole.Nodes)
        self.unknowns = unknowns(self.whole)
        self.sized_at: Array = None
        self.prepare()

    def prepare(self) -> None:
        """Refuses a declaration that does not fit the model."""

    def require_unknown(self, name: str) -> None:
        if name not in self.unknowns:
            message = f"this case does not solve for {name}."
            raise self.refusal(message, f"Choose an output of another kind than {self.kind}.")

    def element_blocks(self) -> list[Block]:
        wanted = arrays.ids(self.part.Elements)
        blocks = cells_inside(self.design.groups, self.node_ids, wanted)
        if not blocks or sum(len(block.nodes) for block in blocks) < len(wanted):
            message = f"{self.part.FullName()} has no elements, or point masses, or pyramids."
            raise self.refusal(message, "Name a part of solids, shells, beams or trusses.")
        return blocks

    def sizes(self, blocks: list[Block]) -> list[Array]:
        positions = arrays.initial_positions(self.whole)
        if not np.array_equal(positions, self.sized_at):
            self.sized_at = positions
            self.cached_sizes = [point_sizes(block, positions) for block in blocks]
        return self.cached_sizes


class NodalSum(MeshOutput):
    """A weighted sum of one unknown."""

    unknown_name: str

    def weights(self) -> Array:
        raise NotImplementedError

    def value(self) -> Value:
        values = arrays.historical_values(self.whole, variable(self.unknown_name))
        return float(self.weights() @ values)

    def state_gradient(self, seed: Value = 1.0) -> Array:
        rows, gradient = self.problem.rows(self.unknown_name), np.zeros(self.problem.size)
        gradient[rows[rows >= 0]] = seed * self.weights()[rows >= 0]
        return gradient


class PointValue(NodalSum):
    def prepare(self) -> None:
        self.unknown_name = name = self.declaration["variable"]
        valid = [component for known in self.unknowns for component in components_of(known)]
        if name not in valid:
            raise unknown("variable", name, valid, f"{self.name}: {name} is not a scalar unknown.")
        point = np.array([*self.declaration["point"], 0.0][:3])
        blocks = cells_inside(self.design.groups, self.node_ids, arrays.ids(self.whole.Elements))
        positions = self.design.first_positions
        found = locate(blocks, positions, point)
        if found is None:
            box = f"{positions.min(axis=0).tolist()} to {positions.max(axis=0).tolist()}"
            message = f"the point {point.tolist()} lies outside the mesh."
            raise self.refusal(message, f"The mesh spans {box}. Check the point's unit.")
        self.shares = np.bincount(*found, minlength=len(positions))

    def weights(self) -> Array:
        return self.shares

    def shape_gradient(self, seed: Value = 1.0) -> Array:
        return np.zeros((len(self.node_ids), 3))


class MeanTemperature(NodalSum):
    unknown_name = "TEMPERATURE"

    def prepare(self) -> None:
        self.require_unknown("TEMPERATURE")
        if self.part.NumberOfElements() > 0 or self.part.NumberOfConditions() == 0:
            self.blocks = self.element_blocks()
            return
        faces = boundary_groups(self.part)
        self.blocks = cells_inside(faces, self.node_ids, arrays.ids(self.part.Conditions))
        if not self.blocks:
            raise self.refusal("the part has no edges or faces.", "Declare a point output.")

    def weights(self) -> Array:
        weights = np.zeros(len(self.node_ids))
        for block, sizes in zip(self.blocks, self.sizes(self.blocks)):
            shares = sizes @ block.cell.rule.values
            weights += np.bincount(block.nodes.ravel(), shares.ravel(), len(weights))
        return weights / weights.sum()


def boundary_groups(part: Any) -> list[Any]:
    by_shape: dict[object, Any] = {}
    for face in part.Conditions:
        shape = face.GetGeometry().GetGeometryType()
        by_shape.setdefault(shape, type(part.Conditions)()).append(face)
    return [make_group(faces) for faces in by_shape.values()]


class Mass(MeshOutput):
    def prepare(self) -> None:
        self.blocks = self.element_blocks()
        self.factors = [self.factors_of(block) for block in self.blocks]

    def factors_of(self, block: Block) -> list[Any]:
        name, material = block.group.registered_name, block.group.properties
        names = ["DENSITY"]
        if block.cell.dimension == 1:
            names.append("CROSS_AREA")
        # A plane model without a thickness is one unit deep.
        has_depth = material.Has(variable("THICKNESS")) and not name.startswith("Axisym")
        if block.cell.dimension == 2 and (has_depth or "Shell" in name):
            names.append("THICKNESS")
        for needed in names:
            if not material.Has(variable(needed)):
                raise self.refusal(f"the material of {name} has no {needed}.", "Give it one.")
        return [variable(needed) for needed in names]

    def value(self) -> Value:
        return float(
            sum(
                sizes.sum() * np.prod([block.group.properties[factor] for factor in factors])
                for block, sizes, factors in zip(self.blocks, self.sizes(self.blocks), self.factors)
            )
        )

    def state_gradient(self, seed: Value = 1.0) -> Array:
        return np.zeros(self.problem.size)


class Reaction(MeshOutput):
    def prepare(self) -> None:
        name = self.declaration["variable"]
        solved_for = {
            reaction: component
            for known in self.unknowns
            if known in REACTIONS
            for reaction, component in zip(components_of(REACTIONS[known]), components_of(known))
        }
        if name not in solved_for:
            message = f"{self.name}: {name} is not one component of a reaction."
            raise unknown("variable", name, list(solved_for), message)
        self.unknown_name, self.own_nodes = solved_for[name], arrays.ids(self.part.Nodes)

    def residual_weights(self, seed: Value = 1.0) -> Array:
        rows = self.problem.rows(self.unknown_name, self.own_nodes)
        weights = np.zeros(self.problem.size)
        weights[rows[rows >= 0]] = -seed
        return weights * ~self.problem.free

    def value(self) -> Value:
        if not self.design.obstacle():
            return float(self.residual_weights() @ self.problem.residual())
        if not computes_reactions(self.design.stage._GetSolver()):
            hint = 'Set "compute_reactions": true in solver_settings.'
            raise self.refusal("the solver does not compute reactions.", hint)
        reaction = variable(self.declaration["variable"])
        return float(arrays.historical_values(self.part, reaction).sum())

    def explicit(self, seed: Value = 1.0) -> float:
        return 0.0

    def state_gradient(self, seed: Value = 1.0) -> Array:
        return np.zeros(self.problem.size)

    def shape_gradient(self, seed: Value = 1.0) -> Array:
        return np.zeros((len(self.node_ids), 3))

    def warnings(self) -> list[str]:
        if self.design.obstacle() or self.residual_weights().any():
            return []
        return [f"{self.name} is zero: nothing holds {self.unknown_name} on its part."]


class Compliance(MeshOutput):
    """The applied loads, weight included, times the displacements."""

    def prepare(self) -> None:
        self.require_unknown("DISPLACEMENT")
        reason = builder_reason(self.design.stage)
        if reason:
            raise self.refusal(f"the loads cannot be read: {reason}.", "Use a point output.")
        gravity = variable("VOLUME_ACCELERATION")
        if any(group.properties.Has(gravity) for group in self.design.groups):
            message = "it would miss the VOLUME_ACCELERATION that the material gives."
            raise self.refusal(message, "Apply the weight as a load instead.")

    @property
    def problem(self) -> Problem:
        """Loads can be assembled even where no adjoint holds."""
        design = self.design
        return Problem(design.stage, design.groups) if design.obstacle() else design.problem

    def weight(self, problem: Problem) -> Array:
        if not arrays.historical_values(self.whole, variable("VOLUME_ACCELERATION")).any():
            return np.zeros(problem.size)
        with problem.scaled("VOLUME_ACCELERATION", 0):
            weightless = problem.element_residual()
        return problem.element_residual() - weightless

    def loads(self, problem: Problem) -> Array:
        return problem.condition_residual() + self.weight(problem)

    def value(self) -> Value:
        problem = self.problem
        return float(self.loads(problem) @ problem.state())

    def state_gradient(self, seed: Value = 1.0) -> Array:
        problem = self.problem
        gradient = self.loads(problem)
        if problem.kind == "nonlinear_statics":
            # Pressures follow the deformation, and so does a beam's share of its weight.
            pattern = problem.pattern_among(problem.row_nodes[gradient != 0], problem.tangent())
            slopes = coloured_jacobian(problem, lambda: self.loads(problem), pattern)
            gradient = gradient + slopes.T @ problem.state()
        return seed * gradient
