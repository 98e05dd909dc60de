"""The fields of one solver's model part, as arrays ready to write."""

from __future__ import annotations

import re
import zlib

import numpy as np

from ..kratos_types import Solver
from ..solvers import computes_reactions
from . import arrays
from .arrays import Array
from .cells import cell_groups
from .loads import AppliedLoads, has_applied_loads
from .model_facts import ModelFacts
from .stresses import gauss_fields
from .variables import REACTIONS, STRESS_NAMES, Requests, stresses_of, unknowns, variable
from .vtu import Grid


def among(names: list[str], only: list[str] | None) -> list[str]:
    """A wanted name may have the suffix that tells vectors of two lengths apart."""
    wanted = only and {re.sub(r"_\d+$", "", name) for name in only} | set(only)
    return [name for name in dict.fromkeys(names) if wanted is None or name in wanted]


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
        self.facts = ModelFacts(self.part)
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

    def point_data(self, only: list[str] | None = None) -> dict[str, Array]:
        data = {name: self.nodal_values(name) for name in among(self.historical, only)}
        for name in among(self.stored_names(), only):
            data[name] = arrays.stored_values(self.part.Nodes, variable(name))
        return {**data, **self.applied_loads(only)}

    def applied_loads(self, only: list[str] | None) -> dict[str, Array]:
        columns = {"APPLIED_FORCE": slice(0, 3)}
        if "ROTATION" in self.unknowns:
            columns["APPLIED_MOMENT"] = slice(3, 6)
        names = among(list(columns), only)
        if self.loads is None or not names:
            return {}
        loads = self.loads.by_node(self.geometry()[0])
        return {name: loads[:, columns[name]] for name in names}

    def cell_data(self, grid: Grid, only: list[str] | None = None) -> dict[str, Array]:
        """Means over the integration points; NaN where an element has no such value."""
        requested = [name for name in self.requests.gauss if name not in STRESS_NAMES]
        pieces: dict[str, list[tuple[int, Array]]] = {}
        start = 0
        for group in grid.groups:
            names = among([*stresses_of(group.registered_name), *requested], only)
            for name, points in gauss_fields(group, names, self.part.ProcessInfo).items():
                means = points.mean(axis=1).reshape(len(points), -1)
                pieces.setdefault(name, []).append((start, means))
            start += len(group.ids)

        data: dict[str, Array] = {}
        for name, found in pieces.items():
            widest = max(values.shape[1] for _, values in found)
            for first, values in found:
                # A membrane's three stresses must not be read as the first three of a solid's six.
                width = values.shape[1]
                key = name if width == widest else f"{name}_{width}"
                if key not in data:
                    data[key] = np.full((start, width), np.nan)
                data[key][first : first + len(values)] = values
        return data
