"""What a geometry holds, and how large its faces and edges are."""

from __future__ import annotations

import numpy as np

from ..kratos_types import Json
from .cad_gmsh import extent, gmsh, refusing, tags_of
from .cad_model import is_script, load
from .task import Report

SAMPLES = np.array([0.1, 0.5, 0.9])


def curvatures(dimension: int, tag: int) -> list[float]:
    low, high = gmsh.model.getParametrizationBounds(dimension, tag)
    steps = [start + SAMPLES * (end - start) for start, end in zip(low, high)]
    places = np.stack(np.meshgrid(*steps), axis=-1).ravel()
    values = np.abs(gmsh.model.getCurvature(dimension, tag, places))
    return [float(value) for value in np.nan_to_num(values, posinf=0)]


def mesh_coarsely() -> None:
    """Gmsh's own kernel, which a script may use, cannot measure a shape in another way."""
    gmsh.option.setNumber("Mesh.MeshSizeFromPoints", 0)
    gmsh.option.setNumber("Mesh.MeshSizeMax", extent() / 8)
    with refusing("MeshingFailed", "The script's geometry cannot be meshed", "Mend the script."):
        gmsh.model.mesh.generate(3)


def meshed_measure(dimension: int, tag: int) -> float:
    _, cells, _ = gmsh.model.mesh.getElements(dimension, tag)
    return float(sum(np.abs(gmsh.model.mesh.getElementQualities(c, "volume")).sum() for c in cells))


def describe(report: Report, geometry: Json, make_solids: bool) -> Json:
    model = load(report, geometry, make_solids)
    # OpenCASCADE pads a box by 1e-7.
    box = [round(bound, 6) + 0 for bound in gmsh.model.getBoundingBox(-1, -1)]
    has_own_kernel = is_script(geometry) or geometry["kind"] == "polygon"
    if has_own_kernel:
        mesh_coarsely()
    measure = meshed_measure if has_own_kernel else gmsh.model.occ.getMass

    def entity(dimension: int, tag: int) -> Json:
        groups = gmsh.model.getPhysicalGroupsForEntity(dimension, tag)
        return {
            "dimension": dimension,
            "tag": tag,
            "type": gmsh.model.getType(dimension, tag),
            "measure": abs(measure(dimension, tag)) if dimension > 0 else 0,
            "curvatures": curvatures(dimension, tag) if dimension in (1, 2) else [],
            "sides": [int(side) for side in gmsh.model.getAdjacencies(dimension, tag)[1]],
            "labels": model.labels.get((dimension, tag), []),
            "groups": [gmsh.model.getPhysicalName(dimension, int(group)) for group in groups],
        }

    return {
        "version": gmsh.__version__,
        "box": {"min": box[:3], "max": box[3:]},
        "entities": [
            entity(dimension, tag) for dimension in range(4) for tag in tags_of(dimension)
        ],
        "sewn": model.sewn,
        "looseFaces": model.loose_faces,
        "overlaps": model.overlaps,
    }
