"""The discrete equations of a solved stage: R(u) = 0 on the free rows, with A = -dR/du."""

from __future__ import annotations

import contextlib
from typing import Any, Iterator

import KratosMultiphysics as Kratos
import numpy as np

from ..kratos_types import ModelPart, Stage
from ..output import arrays
from ..output.arrays import Adaptors, Array
from ..output.cells import cell_groups
from ..output.variables import variable
from .coverage import caches_material, has_memory, problem_kind
from .linear_solve import TransposedSolver
from .multigrid import multigrid
from .stepping import conditions_applied, store
from .tangent import tested_tangent

Matrix = Any


def as_scipy(matrix: Any) -> Matrix:
    from scipy.sparse import csr_matrix

    # Kratos hands out lists, so only one of them is held at a time.
    values = np.fromiter(matrix.value_data(), float)
    columns = np.fromiter(matrix.index2_data(), np.int32)
    return csr_matrix((values, columns, matrix.index1_data()), shape=(matrix.Size1(),) * 2)


def empty_system(scheme: Any, part: ModelPart) -> tuple[Any, Any]:
    """A builder that has numbered the part's equations, and a matrix for it to fill."""
    builder = Kratos.ResidualBasedBlockBuilderAndSolver(Kratos.SkylineLUFactorizationSolver())
    builder.SetUpDofSet(scheme, part)
    builder.SetUpSystem(part)
    space = Kratos.UblasSparseSpace()
    matrix = space.CreateEmptyMatrixPointer()
    vectors = space.CreateEmptyVectorPointer(), space.CreateEmptyVectorPointer()
    builder.ResizeAndInitializeVectors(scheme, matrix, *vectors, part)
    return builder, matrix


def halves(stage: Stage) -> tuple[ModelPart, ModelPart]:
    """A part of the elements alone, and one of the conditions, out of the user's sight."""
    # They empty the containers that they share as they die, so they must live as long as the stage.
    if not hasattr(stage, "halves_model"):
        whole, stage.halves_model = stage.GetComputingModelPart(), Kratos.Model()
        for name in ("Elements", "Conditions"):
            half = stage.halves_model.CreateModelPart(name)
            half.ProcessInfo = whole.ProcessInfo
            setattr(half, name, getattr(whole, name))
    return stage.halves_model["Elements"], stage.halves_model["Conditions"]


class Problem:
    """Vectors have a row for each degree of freedom, fixed or free. Valid for one solution."""

    def __init__(self, stage: Stage, groups: list[Any] | None = None) -> None:
        self.stage, self.kind = stage, problem_kind(stage)
        solver = stage._GetSolver()
        self.part = solver.GetComputingModelPart()
        self.groups = groups or cell_groups(self.part)
        self.node_ids = arrays.ids(self.part.Nodes)
        self.scheme = Kratos.ResidualBasedIncrementalUpdateStaticScheme()
        self.builder = solver._GetBuilderAndSolver()
        self.matrix = solver._GetSolutionStrategy().GetSystemMatrix()
        if self.matrix is None or self.matrix.Size1() == 0:
            # A case that reforms its equations at each step has thrown them away.
            self.builder, self.matrix = empty_system(self.scheme, self.part)
        self.dofs = self.builder.GetDofSet()
        self.dof_list = list(self.dofs)
        self.size = len(self.dof_list)
        self.row_nodes = np.array([dof.Id() for dof in self.dof_list])
        self.row_variables = np.array([dof.GetVariable().Name() for dof in self.dof_list])
        state = self.dofs.GetValues()
        settings = solver.settings
        self.moves_mesh = self.is_structural and settings["move_mesh_flag"].GetBool()
        # Formulas in x, y and z must see the mesh that the solve saw.
        with self.as_solved():
            with conditions_applied(stage):
                self.free = np.array([not dof.IsFixed() for dof in self.dof_list])
            self.dofs.SetValues(state)
        self.left_fixed = [
            self.dof_list[row] for row in np.flatnonzero(~self.free) if self.dof_list[row].IsFixed()
        ]
        self.elements_only, self.conditions_only = halves(stage)
        self.tangent_kind: str | None = None
        self.cached_tangent: Matrix = None
        self.cached_residual: Array = None
        self.solver: TransposedSolver | None = None
        self.last_solve = {"iterations": 0, "residual": 0.0}

    @property
    def is_structural(self) -> bool:
        return self.kind in ("linear_statics", "nonlinear_statics")

    @property
    def positions(self) -> Array:
        """Undeformed, in the order of `node_ids`."""
        return arrays.initial_positions(self.part)

    def rows(self, name: str, node_ids: Array | None = None) -> Array:
        """The row of a scalar unknown at each node, or -1 where the node has none."""
        wanted = self.node_ids if node_ids is None else np.asarray(node_ids)
        own = np.flatnonzero(self.row_variables == name)
        if len(own) == 0:
            return np.full(wanted.shape, -1)
        found = own[np.searchsorted(self.row_nodes[own], wanted).clip(max=len(own) - 1)]
        return np.where(self.row_nodes[found] == wanted, found, -1)

    def state(self) -> Array:
        return np.array(self.dofs.GetValues())

    def set_state(self, state: Array) -> None:
        if caches_material(self.groups):
            # Reading a thick shell's stress wipes what its inner unknowns need to follow a change.
            self.element_residual()
        self.dofs.SetValues(Kratos.Vector(np.ascontiguousarray(state)))
        if self.moves_mesh:
            Kratos.VariableUtils().UpdateCurrentPosition(self.part.Nodes)
        if has_memory(self.groups):
            system = self.matrix, Kratos.Vector(self.size), Kratos.Vector(self.size)
            self.scheme.FinalizeNonLinIteration(self.part, *system)
            self.scheme.InitializeNonLinIteration(self.part, *system)

    @contextlib.contextmanager
    def as_solved(self) -> Iterator[None]:
        """A linear solve saw the undeformed mesh, which Kratos has moved since."""
        is_moved = self.kind == "linear_statics" and self.moves_mesh
        if is_moved:
            Kratos.VariableUtils().UpdateCurrentToInitialConfiguration(self.part.Nodes)
        try:
            yield
        finally:
            if is_moved:
                Kratos.VariableUtils().UpdateCurrentPosition(self.part.Nodes)

    @contextlib.contextmanager
    def scaled(self, name: str, factor: float) -> Iterator[None]:
        adaptor = Adaptors.HistoricalVariableTensorAdaptor(self.part.Nodes, variable(name))
        values = arrays.collect(adaptor)
        store(adaptor, factor * values)
        try:
            yield
        finally:
            store(adaptor, values)

    def assemble(self, part: ModelPart, with_matrix: bool = False) -> Array:
        vector = Kratos.Vector(self.size, 0.0)
        # This beam's right-hand side alone comes from the stiffness that it last computed.
        is_stale = any(group.registered_name == "CrLinearBeamElement2D2N" for group in self.groups)
        if with_matrix or is_stale:
            self.builder.Build(self.scheme, part, self.matrix, vector)
            return np.array(vector)
        # Kratos would zero the rows that are fixed.
        for dof in self.left_fixed:
            dof.Free()
        try:
            self.builder.BuildRHS(self.scheme, part, vector)
        finally:
            for dof in self.left_fixed:
                dof.Fix()
        return np.array(vector)

    def element_residual(self) -> Array:
        with self.as_solved():
            return self.assemble(self.elements_only)

    def loaded_conditions(self) -> ModelPart:
        """Valid until the next call. Most faces of a solid carry nothing, on any shape."""
        if not self.is_structural:
            return self.conditions_only
        loaded = set(self.row_nodes[self.condition_residual() != 0].tolist())
        chosen = Kratos.ConditionsArray()
        for condition in self.part.Conditions:
            if any(node.Id in loaded for node in condition.GetNodes()):
                chosen.append(condition)
        model = self.stage.halves_model
        part = model["Loads"] if model.HasModelPart("Loads") else model.CreateModelPart("Loads")
        part.ProcessInfo, part.Conditions = self.part.ProcessInfo, chosen
        return part

    def condition_residual(self, part: ModelPart | None = None) -> Array:
        """The loads. Those of a linear solve do not follow the deformation."""
        part = self.conditions_only if part is None else part
        if self.kind != "linear_statics":
            return self.assemble(part)
        with self.as_solved(), self.scaled("DISPLACEMENT", 0):
            return self.assemble(part)

    def residual(self) -> Array:
        """Loads minus internal forces. On a fixed row that is minus the reaction."""
        return self.element_residual() + self.condition_residual()

    def solved_residual(self) -> Array:
        """At the solution, where it must first be asked for."""
        if self.cached_residual is None:
            self.cached_residual = self.residual()
        return self.cached_residual

    def fill_matrix(self, with_loads: bool = True) -> None:
        Kratos.UblasSparseSpace().SetToZeroMatrix(self.matrix)
        with self.as_solved():
            is_linear = self.kind == "linear_statics"
            self.assemble(
                self.part if with_loads and not is_linear else self.elements_only, with_matrix=True
            )

    def assembled_tangent(self, with_loads: bool = True) -> Matrix:
        """As Kratos gives it, which for some elements is only near the derivative."""
        self.fill_matrix(with_loads)
        return as_scipy(self.matrix)

    def pattern_among(self, node_ids: Array, matrix: Matrix) -> Matrix:
        """The entries of a matrix, zero or not, that join these nodes."""
        from scipy.sparse import csr_matrix

        entries, inside = matrix.tocoo(), np.isin(self.row_nodes, node_ids)
        kept = inside[entries.row] & inside[entries.col]
        return csr_matrix(
            (np.ones(kept.sum()), (entries.row[kept], entries.col[kept])), matrix.shape
        )

    def tangent(self) -> Matrix:
        """-dR/du over all rows: tested, and differenced where Kratos' own fails the test."""
        if self.cached_tangent is None:
            self.cached_tangent, self.tangent_kind = tested_tangent(self)
        return self.cached_tangent

    def factors(self) -> TransposedSolver:
        if self.solver is None:
            matrix = self.tangent()[self.free][:, self.free]
            self.solver = TransposedSolver(matrix, lambda: multigrid(self))
        return self.solver

    def solve_transposed(self, right_side: Array) -> Array:
        """A^T x = b on the free rows, with zeros on the others. The factors are kept."""
        solution = np.zeros(self.size)
        solution[self.free], self.last_solve = self.factors().solve(right_side[self.free])
        return solution
