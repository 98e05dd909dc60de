"""The fields of one solver's model part, as arrays ready to write."""

from __future__ import annotations

import zlib

import numpy as np

from ..kratos_types import Solver
from ..solvers import computes_reactions
from . import arrays
from .arrays import Array
from .boundary_facts import BoundaryFacts
from .cells import cell_groups
from .element_fields import GroupFields, fields_by_group, join_element_fields
from .loads import AppliedLoads, has_applied_loads
from .model_facts import ModelFacts
from .variables import REACTIONS, Requests, among, unknowns, variable
from .vtu import Grid


class FieldSource:
    def __init__(self, solver: Solver, requests: Requests) -> None:
        self.part = solver.GetComputingModelPart()
        self.name: str = self.part.GetRootModelPart().Name
        self.requests = requests
        self.unknowns = unknowns(self.part)
        reactions = [REACTIONS[name] for name in self.unknowns if name in REACTIONS]
        # A moving fluid mesh has a DISPLACEMENT of zeros. Its nodes' true one is written instead.
        self.is_moving_mesh = (
            "MESH_DISPLACEMENT" in self.unknowns and "DISPLACEMENT" not in self.unknowns
        )
        wanted = [*self.unknowns, *requests.historical]
        if self.is_moving_mesh:
            wanted.append("DISPLACEMENT")
        if "TEMPERATURE" in self.unknowns:
            wanted += ["HEAT_FLUX", "FACE_HEAT_FLUX"]
        if computes_reactions(solver):
            wanted += reactions
        else:
            wanted = [name for name in wanted if name not in reactions]
        self.historical = [
            name
            for name in dict.fromkeys(wanted)
            if self.part.HasNodalSolutionStepVariable(variable(name))
        ]
        self.size = np.linalg.norm(np.ptp(arrays.initial_positions(self.part), axis=0))
        self.facts = ModelFacts(self.part, BoundaryFacts(solver, self.unknowns))
        self.loads = AppliedLoads(solver) if has_applied_loads(solver, self.unknowns) else None
        self.cached_grid: Grid | None = None
        self.grid_revision = 0
        self.grid_positions: Array = None

    def geometry(self) -> tuple[Grid, Array]:
        """The grid and the undeformed positions. The grid is read again after remeshing."""
        positions = arrays.initial_positions(self.part)
        if (
            self.cached_grid is None
            or len(self.cached_grid.cell_ids) != self.part.NumberOfElements()
            or not np.array_equal(positions, self.grid_positions)
        ):
            self.cached_grid = Grid(arrays.ids(self.part.Nodes), cell_groups(self.part))
            self.grid_positions = positions
            self.grid_revision = zlib.crc32(positions, len(self.cached_grid.cell_ids))
        return self.cached_grid, positions

    def nodal_values(self, name: str) -> Array:
        stored = "MESH_DISPLACEMENT" if self.is_moving_mesh and name == "DISPLACEMENT" else name
        return arrays.historical_values(self.part, variable(stored))

    def displacement_over_size(self) -> float:
        if "DISPLACEMENT" not in self.unknowns:
            return 0.0
        largest = np.linalg.norm(self.nodal_values("DISPLACEMENT"), axis=1).max()
        return float(largest / self.size) if self.size > 0 else 0.0

    def stored_names(self) -> list[str]:
        """The non-historical variables that the case asks for, and that have been set."""
        return [
            name
            for name in dict.fromkeys(self.requests.stored)
            if name not in self.historical
            and any(node.Has(variable(name)) for node in self.part.Nodes)
        ]

    def point_data(self, only: list[str] | None) -> dict[str, Array]:
        data = {name: self.nodal_values(name) for name in among(self.historical, only)}
        for name in among(self.stored_names(), only):
            data[name] = arrays.stored_values(self.part.Nodes, variable(name))
        return data

    def applied_loads(self, grid: Grid, only: list[str] | None) -> dict[str, Array]:
        columns = {"APPLIED_FORCE": slice(0, 3)}
        if "ROTATION" in self.unknowns:
            columns["APPLIED_MOMENT"] = slice(3, 6)
        names = among(list(columns), only)
        if self.loads is None or not names:
            return {}
        loads = self.loads.by_node(grid)
        return {name: loads[:, columns[name]] for name in names}

    def fields_by_group(self, grid: Grid, only: list[str] | None) -> list[GroupFields]:
        is_flow = "VELOCITY" in self.unknowns and "DISPLACEMENT" not in self.unknowns
        return fields_by_group(grid, self.part, self.requests.gauss, is_flow, only)

    def fields(self, only: list[str] | None = None) -> tuple[dict[str, Array], dict[str, Array]]:
        """Point data and cell data."""
        grid, _ = self.geometry()
        averaged, by_cell = join_element_fields(grid, self.fields_by_group(grid, only), only)
        return {**self.point_data(only), **self.applied_loads(grid, only), **averaged}, by_cell
