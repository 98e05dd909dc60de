"""The external load at the nodes, as Kratos assembles it. It owes nothing to the reactions."""

from __future__ import annotations

import contextlib
import re
from collections import defaultdict
from typing import Any, Iterator

import KratosMultiphysics as Kratos
import numpy as np

from ..hooks import call_before
from ..kratos_types import Container, ModelPart, Solver
from .arrays import Adaptors, Array, collect, places_of
from .cells import CellGroup, registered_name
from .model_facts import material_of
from .vtu import Grid

COLUMNS = [f"{name}_{axis}" for name in ("DISPLACEMENT", "ROTATION") for axis in "XYZ"]
LOAD_CONDITION = re.compile("Load|Moment")
GRAVITY = Kratos.VOLUME_ACCELERATION


class Assembly:
    """The right-hand side of some elements or conditions of one kind, by node."""

    def __init__(self, entities: Container, part: ModelPart, grid: Grid) -> None:
        self.entities = entities
        self.shape = (len(grid.node_ids), len(COLUMNS))
        self.process_info = part.ProcessInfo
        self.model = Kratos.Model()
        self.part = self.model.CreateModelPart("Loads")
        self.part.ProcessInfo = part.ProcessInfo
        # A builder that knows no unknowns keeps the rows of the fixed ones too.
        self.builder = Kratos.ResidualBasedBlockBuilderAndSolver(
            Kratos.SkylineLUFactorizationSolver()
        )
        self.scheme = Kratos.ResidualBasedIncrementalUpdateStaticScheme()

        first = next(iter(entities))
        first_nodes = [node.Id for node in first.GetGeometry()]
        dofs = [(dof.Id(), dof.GetVariable().Name()) for dof in first.GetDofList(part.ProcessInfo)]
        self.kept = [i for i, (_, name) in enumerate(dofs) if name in COLUMNS]
        self.columns = [COLUMNS.index(dofs[i][1]) for i in self.kept]
        node_ids = collect(Adaptors.ConnectivityIdsTensorAdaptor(entities))
        corners = [first_nodes.index(dofs[i][0]) for i in self.kept]
        self.rows = places_of(node_ids[:, corners], grid.node_ids)

    def assemble(self) -> Array:
        equations = collect(Adaptors.EquationIdsTensorAdaptor(self.entities, self.process_info))
        vector = Kratos.Vector(int(equations.max()) + 1, 0.0)
        kind = "Elements" if isinstance(self.entities, Kratos.ElementsArray) else "Conditions"
        setattr(self.part, kind, self.entities)
        try:
            self.builder.BuildRHS(self.scheme, self.part, vector)
        finally:
            # A model part empties its containers when it dies, and this may be the solver's own.
            setattr(self.part, kind, type(self.entities)())
        by_node = np.zeros(self.shape)
        by_node[self.rows, self.columns] = np.array(vector)[equations[:, self.kept]]
        return by_node


def load_conditions(part: ModelPart) -> list[Container]:
    """In groups of one kind. Contact and springs are no loads."""
    groups: dict[object, Container] = defaultdict(Kratos.ConditionsArray)
    for condition in part.Conditions:
        try:
            dofs = condition.GetDofList(part.ProcessInfo)
        except RuntimeError:
            continue
        if dofs:
            kind = (
                condition.GetGeometry().GetGeometryType(),
                len(dofs),
                dofs[0].GetVariable().Key(),
            )
            groups[kind].append(condition)
    return [
        group
        for group in groups.values()
        if LOAD_CONDITION.search(registered_name(next(iter(group))))
    ]


@contextlib.contextmanager
def replaced(adaptor: Any, values: Array) -> Iterator[None]:
    """Puts back the very same bits, so that the run goes on as if nothing had looked."""
    original = collect(adaptor)
    adaptor.data[:] = values
    adaptor.StoreData()
    try:
        yield
    finally:
        adaptor.data[:] = original
        adaptor.StoreData()


def has_applied_loads(solver: Solver, unknowns: list[str]) -> bool:
    """An explicit solver numbers no equations, so nothing can be assembled for it."""
    return "DISPLACEMENT" in unknowns and "Explicit" not in type(solver).__name__


class AppliedLoads:
    def __init__(self, solver: Solver) -> None:
        self.part = solver.GetComputingModelPart()
        self.is_solved = False
        settings = solver.settings
        self.is_linear = (
            settings.Has("analysis_type") and settings["analysis_type"].GetString() == "linear"
        )
        self.solved_positions: Array = None
        self.mesh: object = None
        self.conditions: list[Assembly] = []
        self.weighed: object = None
        self.weight: Array = None
        call_before(solver, "SolveSolutionStep", self.note_solve)

    def positions(self) -> Any:
        return Adaptors.NodePositionTensorAdaptor(self.part.Nodes, Kratos.Configuration.Current)

    def note_solve(self) -> None:
        """A linear analysis takes its loads on the mesh as it is now, and moves it afterwards."""
        self.is_solved = True
        if self.is_linear:
            self.solved_positions = collect(self.positions())

    def by_node(self, grid: Grid) -> Array:
        """Three forces and three moments for each node."""
        try:
            return self.assemble(grid)
        except RuntimeError:
            # Kratos refuses a mesh that has turned inside out, whose results must still be written.
            return np.full((len(grid.node_ids), len(COLUMNS)), np.nan)

    def assemble(self, grid: Grid) -> Array:
        total = np.zeros((len(grid.node_ids), len(COLUMNS)))
        if not self.is_solved:
            return total
        mesh = (grid, self.part.NumberOfConditions())
        if mesh != self.mesh:
            self.conditions = [Assembly(one, self.part, grid) for one in load_conditions(self.part)]
            self.mesh = mesh
        with contextlib.ExitStack() as stack:
            if self.is_linear and len(self.solved_positions) == len(total):
                stack.enter_context(replaced(self.positions(), self.solved_positions))
            return sum((one.assemble() for one in self.conditions), total + self.body_forces(grid))

    def body_forces(self, grid: Grid) -> Array:
        """What the elements' right-hand side loses when gravity is taken away."""
        adaptors = [
            Adaptors.VariableTensorAdaptor(group.elements, GRAVITY)
            for group in grid.groups
            if next(iter(group.elements)).Has(GRAVITY)
        ]
        if self.part.HasNodalSolutionStepVariable(GRAVITY):
            adaptors.append(Adaptors.HistoricalVariableTensorAdaptor(self.part.Nodes, GRAVITY))
        heavy = [group.properties for group in grid.groups if group.properties.Has(GRAVITY)]
        accelerations = [*map(collect, adaptors), *(np.array(one[GRAVITY]) for one in heavy)]
        if not any(values.any() for values in accelerations):
            return 0.0
        materials = [material_of(group) for group in grid.groups]
        state = (grid, materials, [values.tobytes() for values in accelerations])
        # The end moments of a beam's weight, for one, follow its present direction.
        if state != self.weighed or not all(map(keeps_its_weight, grid.groups)):
            self.weight = self.weigh(grid, adaptors, heavy)
            self.weighed = state
        return self.weight

    def weigh(self, grid: Grid, adaptors: list[Any], heavy: list[Any]) -> Array:
        assemblies = [Assembly(group.elements, self.part, grid) for group in grid.groups]
        loaded = sum(one.assemble() for one in assemblies)
        with contextlib.ExitStack() as stack:
            for adaptor in adaptors:
                stack.enter_context(replaced(adaptor, 0.0))
            for properties in heavy:
                stack.callback(properties.SetValue, GRAVITY, Kratos.Array3(properties[GRAVITY]))
                properties[GRAVITY] = Kratos.Array3([0.0, 0.0, 0.0])
            return loaded - sum(one.assemble() for one in assemblies)


def keeps_its_weight(group: CellGroup) -> bool:
    return bool(
        re.search(
            "SmallDisplacement|TotalLagrangian|Linear|Truss|ThickShell|ShellTh",
            group.registered_name,
        )
    )
