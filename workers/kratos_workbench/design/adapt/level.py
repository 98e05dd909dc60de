"""The case solved on one mesh, with the estimate of its output."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import KratosMultiphysics as Kratos
import numpy as np

from ...analysis import create_analysis
from ...kratos_types import Json
from ...output.arrays import Array, gauss_values, ids
from ...output.cells import join
from ...output.variables import variable
from ...session.lookup import Refusal
from ..design import Design
from ..estimate import estimate_errors
from ..estimate.coverage import check_case
from ..stepping import without_output
from .verdict import Reading

LINEAR_CELLS = {5, 9, 10, 12, 13, 14}
SIMPLICES = {5, 22, 10, 24}
# The share of the indicators whose elements are divided.
MARKED_SHARE = 0.8
NEAR_PEAK = 0.95


def mesh_settings(settings: Any) -> list[Json]:
    """The blocks that name the mesh, in the solver or in a modeler."""
    if isinstance(settings, list):
        return [block for item in settings for block in mesh_settings(item)]
    if not isinstance(settings, dict):
        return []
    is_mesh = "input_filename" in settings and settings.get("input_type", "mdpa") == "mdpa"
    return [settings] if is_mesh else mesh_settings(list(settings.values()))


def mesh_of(parameters: Any) -> Path:
    blocks = mesh_settings(json.loads(parameters.WriteJsonString()))
    files = {Path(f"{block['input_filename']}.mdpa").resolve() for block in blocks}
    if len(files) != 1:
        message = f"Adaptation needs one mesh, and the settings name {len(files)}."
        raise Refusal("ValidationError", message, "Compare meshes with a study instead.")
    return files.pop()


def with_mesh(parameters: Any, mesh: Path) -> Any:
    settings = json.loads(parameters.WriteJsonString())
    for block in mesh_settings(settings):
        block["input_filename"] = str(mesh.with_suffix(""))
    return Kratos.Parameters(json.dumps(settings))


def solved_design(manifest: Json, parameters: Any) -> Design:
    plan = manifest["design"]
    stage = create_analysis(manifest["entry"], without_output(parameters))
    stage.Initialize()
    design = Design(stage, plan["declarations"])
    check_case(design)
    evaluation = design.evaluate({})
    if not evaluation["converged"]:
        message = f"The solve failed: {evaluation['reason']}."
        raise Refusal("NotConverged", message, "Check the supports, or use a direct linear solver.")
    return design


def stresses_by_cell(design: Design, name: str) -> Array:
    """The highest in each cell, and zero outside the output's part."""
    info, own = design.problem.part.ProcessInfo, ids(design.outputs[name].part.Elements)
    highest = []
    for group in design.groups:
        with design.problem.as_solved():
            values: Array = gauss_values(group.elements, variable("VON_MISES_STRESS"), info)
        highest.append(values.reshape(len(group.ids), -1).max(axis=1) * np.isin(group.ids, own))
    return join(highest, float)


class Level:
    """It keeps numbers only, so that one model is in memory at a time."""

    def __init__(self, manifest: Json, parameters: Any, mesh: Path) -> None:
        name = manifest["design"]["adapt"]["output"]
        design = solved_design(manifest, with_mesh(parameters, mesh))
        output, shapes = design.outputs[name], {group.vtk_type for group in design.groups}
        self.mesh = mesh
        self.order = 1 if shapes & LINEAR_CELLS else 2
        self.has_quadratic_cells = design.problem.is_structural
        self.is_of_simplices = shapes <= SIMPLICES
        self.dofs = design.problem.size
        self.dofs_per_node = self.dofs / len(design.problem.node_ids)
        is_stress = output.kind == "smooth_max_stress"
        self.stresses = stresses_by_cell(design, name) if is_stress else None
        self.estimate = estimate_errors(design, [name])[name]
        self.reading = Reading(
            self.estimate.value,
            self.estimate.estimate,
            float(self.estimate.indicator.sum()),
            None if self.stresses is None else float(self.stresses.max()),
        )

    def marked(self) -> list[int]:
        """The ids of the fewest elements that hold most of the error."""
        sizes = self.estimate.indicator
        largest_first = np.argsort(-sizes, kind="stable")
        count = np.searchsorted(np.cumsum(sizes[largest_first]), MARKED_SHARE * sizes.sum()) + 1
        chosen = np.zeros(len(sizes), dtype=bool)
        chosen[largest_first[:count]] = True
        if self.stresses is not None:
            # Only a peak whose cells were divided can be seen to have settled.
            chosen |= self.stresses >= NEAR_PEAK * self.stresses.max()
        return [int(cell) for cell in self.estimate.element_ids[chosen]]
