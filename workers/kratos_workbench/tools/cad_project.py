"""Moves points to the nearest place on the faces, edges and vertices of a geometry."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..kratos_types import Json
from .cad_gmsh import gmsh, refusing
from .cad_model import load
from .task import Report


def project(
    report: Report, geometry: Json, make_solids: bool, runs: list[Json], folder: str
) -> None:
    """The file `points` holds x, y, z in a run for each entity. It is changed in place."""
    load(report, geometry, make_solids)
    report("Finding the nodes on the CAD surface")
    file = Path(folder, "points")
    points = np.fromfile(file)
    start = 0
    hint = "Import the CAD file again."
    with refusing("InvalidCad", "The mesh does not fit its CAD source", hint):
        for run in runs:
            own = points[start : start + 3 * run["count"]]
            start += len(own)
            if run["dimension"] == 0:
                own[:] = np.tile(gmsh.model.getValue(0, run["tag"], []), run["count"])
            else:
                own[:] = gmsh.model.getClosestPoint(run["dimension"], run["tag"], own)[0]
    points.tofile(file)
