"""What a result file cannot hold: parts, conditions and materials. It is written beside them."""

from __future__ import annotations

import contextlib
import hashlib
import json
from pathlib import Path

import KratosMultiphysics as Kratos
import numpy as np

from ..kratos_types import Json, ModelPart
from ..solvers import parts_under
from .arrays import Adaptors, Array, collect_uniform, ids, places_of
from .boundary_facts import BoundaryFacts
from .cells import CellGroup
from .variables import variable
from .vtu import Grid, write_whole

MATERIAL_VALUES = [
    *("YOUNG_MODULUS", "POISSON_RATIO", "DENSITY", "THICKNESS", "CROSS_AREA", "YIELD_STRESS"),
    *("CONDUCTIVITY", "SPECIFIC_HEAT", "DYNAMIC_VISCOSITY", "THERMAL_EXPANSION_COEFFICIENT"),
]


def material_of(group: CellGroup) -> dict[str, float]:
    names = [name for name in MATERIAL_VALUES if Kratos.KratosGlobals.HasVariable(name)]
    properties = group.properties
    return {name: properties[variable(name)] for name in names if properties.Has(variable(name))}


def condition_rows(part: ModelPart) -> dict[int, Array]:
    """The node ids of the conditions, by their number of nodes."""
    if part.NumberOfConditions() == 0:
        return {}
    with contextlib.suppress(RuntimeError):
        rows = collect_uniform(Adaptors.ConnectivityIdsTensorAdaptor(part.Conditions))
        return {rows.shape[1]: rows}
    by_size: dict[int, list[list[int]]] = {}
    for condition in part.Conditions:
        row = [node.Id for node in condition.GetGeometry()]
        by_size.setdefault(len(row), []).append(row)
    return {size: np.array(rows) for size, rows in by_size.items()}


def describe_part(part: ModelPart, grid: Grid) -> Json:
    conditions = []
    for size, rows in condition_rows(part).items():
        inside = rows[np.isin(rows, grid.node_ids).all(axis=1)]
        connectivity = places_of(inside.ravel(), grid.node_ids).tolist()
        conditions.append({"node_count": size, "connectivity": connectivity})
    return {
        "name": part.FullName(),
        "nodes": np.flatnonzero(np.isin(grid.node_ids, ids(part.Nodes))).tolist(),
        "cells": np.flatnonzero(np.isin(grid.cell_ids, ids(part.Elements))).tolist(),
        "conditions": conditions,
    }


def describe_groups(grid: Grid) -> list[Json]:
    return [
        {
            "element_name": group.registered_name,
            "properties_id": group.properties.Id,
            "first_cell": cells.start,
            "cell_count": len(group.ids),
            "material": material_of(group),
        }
        for group, cells in zip(grid.groups, grid.cell_ranges)
    ]


def describe_model(part: ModelPart, grid: Grid) -> Json:
    root = part.GetRootModelPart()
    return {
        "version": 1,
        "model_part": root.Name,
        "dimension": part.ProcessInfo[Kratos.DOMAIN_SIZE] or 3,
        "is_axisymmetric": any("Axisym" in group.registered_name for group in grid.groups),
        "groups": describe_groups(grid),
        "parts": [describe_part(one, grid) for one in parts_under(root)],
    }


def write_facts(folder: Path, facts: Json) -> str:
    """Gives the file's name, which result files then carry."""
    text = json.dumps(facts, separators=(",", ":")).encode()
    name = f"{hashlib.sha256(text).hexdigest()[:16]}.model"
    write_whole(folder / name, [text])
    return name


class ModelFacts:
    """Gathers and writes the facts again only once the mesh or a material has changed."""

    def __init__(self, part: ModelPart, boundary: BoundaryFacts) -> None:
        self.part = part
        self.boundary = boundary
        self.described: object = None
        self.facts: Json = {}
        self.name = ""

    def describe(self, grid: Grid) -> Json:
        state = (grid, dict(self.boundary.held), [material_of(group) for group in grid.groups])
        if state != self.described:
            boundary = self.boundary.describe(grid)
            self.facts = {**describe_model(self.part, grid), "boundary": boundary}
            self.described = state
            self.name = ""
        return self.facts

    def write(self, folder: Path, grid: Grid) -> str:
        facts = self.describe(grid)
        if not self.name or not (folder / self.name).exists():
            self.name = write_facts(folder, facts)
        return self.name
