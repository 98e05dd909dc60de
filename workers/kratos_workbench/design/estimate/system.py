"""The enriched equations, and the residual of the present solution in them."""

from __future__ import annotations

import numpy as np
from scipy.sparse import identity, kron

from ...output.arrays import Array
from ..problem import Problem
from . import conduction, solids
from .assignments import read_assignments
from .coverage import condition_groups, no_estimate
from .data import AppliedData, AveragedData, IntendedData
from .space import Space
from .supports import carry_support
from .two_level import TwoLevelSolver

MOST_DOFS = {2: 3_000_000, 3: 1_000_000}
# What Kratos' coarser quadrature may change on distorted cells.
LOAD_SLACK, ENERGY_SLACK = 0.02, 0.1
# A pin that only stops a rigid motion carries less than this share of the loads.
IDLE_PIN = 1e-6
# Of the displacement, in the norm of its energy.
MOST_FOLLOWING = 0.02


class EnrichedSystem:
    """Vectors hold the unknowns of one enriched node after another."""

    def __init__(self, problem: Problem) -> None:
        self.problem, part = problem, problem.part
        self.space = space = Space(problem, condition_groups(part))
        self.data = data = IntendedData(space, part, read_assignments(problem.stage))
        is_solid = problem.is_structural
        self.unknowns = solids.unknowns(space) if is_solid else conduction.unknowns(data)
        self.width = len(self.unknowns)
        self.size = space.size * self.width
        self.check_mesh()
        self.rows = np.column_stack([problem.rows(name) for name in self.unknowns])
        self.coarse_free = (self.rows >= 0) & problem.free[self.rows]
        self.prolongation = kron(space.prolongation, identity(self.width), format="csr")
        self.prolongation.eliminate_zeros()
        is_old = self.prolongation.getnnz(axis=1) == 1
        self.injection = self.prolongation.T.multiply(is_old).tocsr()

        self.assemble_loads = solids.loads if is_solid else conduction.loads
        kratos_loads = self.kratos_loads()
        self.check_loads(kratos_loads)
        followed = self.followed_loads()
        self.loads = self.assemble_loads(data) + self.injection.T @ followed
        if is_solid:
            self.matrix = solids.stiffness(space, part.ProcessInfo)
            self.check_stiffness(kratos_loads + followed)
        else:
            self.matrix = conduction.stiffness(data)

        fixed = (self.rows >= 0) & ~self.coarse_free
        supports = [carry_support(data, *pair) for pair in zip(self.unknowns, fixed.T)]
        self.free = ~np.column_stack([support.fixed for support in supports]).ravel()
        self.state = np.column_stack([support.values for support in supports]).ravel()
        self.pinned = np.column_stack([support.pinned for support in supports])
        self.residual = self.loads - self.matrix @ self.state
        coarse_level = self.prolongation[:, self.coarse_free.ravel()]
        self.solver = TwoLevelSolver(self.matrix, self.free, coarse_level)
        if followed.any():
            self.check_following(followed)

    def by_node(self, vector: Array) -> Array:
        """A vector of Kratos' equations, by old node and unknown."""
        return np.where(self.rows >= 0, vector[self.rows], 0.0)

    def check_mesh(self) -> None:
        space, limit = self.space, MOST_DOFS[self.space.dimension]
        if len({(one.shape.dimension, one.shape.is_quadratic) for one in space.elements}) > 1:
            raise no_estimate("the mesh mixes orders or dimensions")
        if self.size > limit:
            reason = f"it would take {self.size:,} unknowns, and the limit is {limit:,}"
            raise no_estimate(reason, "Estimate the error on a coarser mesh.")

    def kratos_loads(self) -> Array:
        problem, state = self.problem, self.problem.state()
        try:
            problem.set_state(0 * state)
            return self.by_node(problem.residual()).ravel()
        finally:
            problem.set_state(state)

    def followed_loads(self) -> Array:
        """What the loads gain by following the deformation. It is kept as this mesh has it."""
        problem, state = self.problem, self.problem.state()
        if problem.kind != "nonlinear_statics":
            return np.zeros(self.rows.size)
        deformed = problem.condition_residual()
        try:
            problem.set_state(0 * state)
            return self.by_node(deformed - problem.condition_residual()).ravel()
        finally:
            problem.set_state(state)

    def check_following(self, followed: Array) -> None:
        """The adjoint lacks the loads' own stiffness, so that must matter little."""
        loads = self.injection.T @ followed
        energy = self.state @ (self.matrix @ self.state)
        if not loads @ self.solver.solve(loads) <= MOST_FOLLOWING**2 * energy:
            share = f"{MOST_FOLLOWING:.0%}"
            raise no_estimate(f"loads that follow the deformation change it by over {share}")

    def check_loads(self, expected: Array) -> None:
        """A load that was not carried over would pass for an error of the mesh."""
        applied, averaged = (
            self.prolongation.T @ self.assemble_loads(kind(self.space, self.problem.part))
            for kind in (AppliedData, AveragedData)
        )
        slack = LOAD_SLACK * np.abs(expected).sum() + 2 * np.abs(applied - averaged).sum()
        if np.abs(applied - expected).sum() > slack:
            raise no_estimate(
                "a load, such as an initial strain, cannot be carried to a richer mesh"
            )

    def check_stiffness(self, loads: Array) -> None:
        state = self.by_node(self.problem.state()).ravel()
        expected = state @ (loads - self.by_node(self.problem.solved_residual()).ravel())
        enriched = self.prolongation @ state
        rounding = 1e-12 * (self.matrix.diagonal() @ enriched**2)
        difference = abs(enriched @ (self.matrix @ enriched) - expected)
        if not difference <= ENERGY_SLACK * abs(expected) + rounding:
            raise no_estimate("the material is not linear, or varies within its part")

    def loaded_points(self) -> Array:
        if not self.problem.is_structural:
            return np.zeros(len(self.rows), dtype=bool)
        return solids.concentrated_loads(self.data, self.coarse_free)

    def loaded_pins(self) -> Array:
        reactions = np.abs(self.by_node(self.problem.solved_residual()))
        threshold = IDLE_PIN * (reactions.sum() + np.abs(self.loads).sum())
        return (self.pinned & (reactions > threshold)).any(axis=1)
