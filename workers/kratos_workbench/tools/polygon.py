"""Meshes a polygon. Arrays come and go as bare files in a folder."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from .cad_gmsh import gmsh
from .task import Report

LINE, TRIANGLE, QUADRILATERAL = 1, 2, 3


def add_loop(points: list[list[float]]) -> list[int]:
    tags = [gmsh.model.geo.addPoint(x, y, 0) for x, y in points]
    return [gmsh.model.geo.addLine(a, b) for a, b in zip(tags, tags[1:] + tags[:1])]


def follow_sizes(file: Path) -> None:
    samples = np.fromfile(file)
    view = gmsh.view.add("sizes")
    gmsh.view.addListData(view, "ST", len(samples) // 12, samples)
    field = gmsh.model.mesh.field.add("PostView")
    gmsh.model.mesh.field.setNumber(field, "ViewTag", view)
    gmsh.model.mesh.field.setAsBackgroundMesh(field)


def save(folder: Path, sides: list[int], cell_type: int) -> None:
    tags, coordinates, _ = gmsh.model.mesh.getNodes()
    index = np.zeros(int(tags.max()) + 1, np.uint32)
    index[tags] = np.arange(len(tags))
    coordinates.tofile(folder / "coordinates")
    index[gmsh.model.mesh.getElementsByType(cell_type)[1]].tofile(folder / "cells")
    edges = [index[gmsh.model.mesh.getElementsByType(LINE, side)[1]] for side in sides]
    rows = [np.insert(nodes.reshape(-1, 2), 0, side, axis=1) for side, nodes in enumerate(edges)]
    np.concatenate(rows).tofile(folder / "edges")


def triangulate(
    report: Report,
    folder: str,
    loops: list[list[list[float]]],
    size: float,
    size_min: float | None = None,
    graded: bool = False,
    refinements: int = 0,
    smooth_iterations: int = 0,
    quads: bool = False,
) -> None:
    report("Meshing the polygon")
    gmsh.initialize(readConfigFiles=False)
    sides = [add_loop(points) for points in loops]
    gmsh.model.geo.addPlaneSurface([gmsh.model.geo.addCurveLoop(loop) for loop in sides])
    gmsh.model.geo.synchronize()
    if graded:
        follow_sizes(Path(folder, "sizes"))
    options = {
        "MeshSizeMax": size,
        "MeshSizeMin": size_min or 0,
        # Each later split halves the edges, so the sizes asked for are those of the end.
        "MeshSizeFactor": 2 ** (refinements + quads),
        "MeshSizeFromPoints": 0,
        "MeshSizeExtendFromBoundary": 0,
        "LcIntegrationPrecision": 1e-5,
        "Smoothing": 1 + smooth_iterations,
        "RecombineAll": quads,
        "SubdivisionAlgorithm": quads,
    }
    for name, value in options.items():
        gmsh.option.setNumber(f"Mesh.{name}", value)
    gmsh.model.mesh.generate(2)
    for _ in range(refinements):
        gmsh.model.mesh.refine()
    all_sides = [side for loop in sides for side in loop]
    save(Path(folder), all_sides, QUADRILATERAL if quads else TRIANGLE)
