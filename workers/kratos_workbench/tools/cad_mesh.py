"""Meshes a geometry into a .msh file that holds the cells of every entity."""

from __future__ import annotations

from ..kratos_types import Json
from .cad_gmsh import gmsh, refusing, tags_of
from .cad_model import is_script, load
from .task import Refusal, Report

STAGES = {1: "edges", 2: "faces", 3: "solids"}
ENTITY_LISTS = ["PointsList", "CurvesList", "SurfacesList", "VolumesList"]
# The distance, in sizes, over which small cells grow to the full size.
GRADED_SIZES = 2
TETRAHEDRON = 4
SLIVER_QUALITY = 0.05
MOST_CELLS_FOR_NETGEN = 300_000
HINT = "Try a smaller size, or mend thin slivers and crossing faces in the CAD program."


def set_options(options: dict[str, float]) -> None:
    for name, value in options.items():
        gmsh.option.setNumber(name, value)


def local_size(local: Json) -> int:
    field = gmsh.model.mesh.field
    constant: int = field.add("Constant")
    field.setNumbers(constant, ENTITY_LISTS[local["dimension"]], [local["tag"]])
    field.setNumber(constant, "VIn", local["size"])
    return constant


def grading(size: float) -> int:
    """Lets cells grow away from small ones. Left alone, Gmsh fills the space between two bores."""
    field = gmsh.model.mesh.field
    extend: int = field.add("Extend")
    field.setNumbers(extend, "CurvesList", tags_of(1))
    field.setNumbers(extend, "SurfacesList", tags_of(2))
    field.setNumber(extend, "SizeMax", size)
    field.setNumber(extend, "DistMax", GRADED_SIZES * size)
    set_options({"Mesh.MeshSizeExtendFromBoundary": 0})
    return extend


def follow_smallest(fields: list[int]) -> None:
    field = gmsh.model.mesh.field
    smallest = field.add("Min")
    field.setNumbers(smallest, "FieldsList", fields)
    field.setAsBackgroundMesh(smallest)


def mend_slivers(report: Report) -> None:
    """Netgen's optimiser removes those that Gmsh's own leaves in thin walls, but it is slow."""
    cells, _ = gmsh.model.mesh.getElementsByType(TETRAHEDRON)
    if len(cells) > MOST_CELLS_FOR_NETGEN:
        return
    if gmsh.model.mesh.getElementQualities(cells, "gamma").min() < SLIVER_QUALITY:
        report("Mending slivers")
        gmsh.model.mesh.optimize("Netgen")


def count_invalid(dimension: int) -> int:
    _, cells, _ = gmsh.model.mesh.getElements(dimension)
    return sum(int((gmsh.model.mesh.getElementQualities(c, "minSJ") <= 0).sum()) for c in cells)


def curve(report: Report, dimension: int) -> Json:
    report("Curving the cells")
    gmsh.model.mesh.setOrder(2)
    invalid = count_invalid(dimension)
    if invalid == 0:
        return {"mended": 0, "invalid": 0}
    report(f"Mending {invalid} curved cells")
    # The optimiser reports what it could not mend as an error.
    gmsh.option.setNumber("General.AbortOnError", 0)
    gmsh.model.mesh.optimize("HighOrder")
    left = count_invalid(dimension)
    return {"mended": max(invalid - left, 0), "invalid": left}


def mesh(
    report: Report,
    geometry: Json,
    make_solids: bool,
    dimension: int,
    options: dict[str, float],
    local_sizes: list[Json],
    output: str,
) -> Json:
    load(report, geometry, make_solids)
    set_options(options)
    is_quadratic = gmsh.option.getNumber("Mesh.ElementOrder") > 1
    set_options({"Mesh.ElementOrder": 1})
    fields = [local_size(local) for local in local_sizes]
    # A script may have a field of its own.
    if not is_script(geometry):
        fields.append(grading(options["Mesh.MeshSizeMax"]))
    if fields:
        follow_smallest(fields)
    for stage in range(1, dimension + 1):
        report(f"Meshing the {STAGES[stage]}")
        with refusing("MeshingFailed", f"The {STAGES[stage]} cannot be meshed", HINT):
            gmsh.model.mesh.generate(stage)
    empty = [
        t for t in tags_of(dimension) if not len(gmsh.model.mesh.getElementTypes(dimension, t))
    ]
    if empty and dimension > 1:
        raise Refusal("MeshingFailed", f"Gmsh left {STAGES[dimension]} {empty} empty.", HINT)
    with refusing("MeshingFailed", "The cells cannot be finished", HINT):
        if dimension == 3 and not is_script(geometry):
            mend_slivers(report)
        curved = curve(report, dimension) if is_quadratic else {"mended": 0, "invalid": 0}
    set_options({"Mesh.SaveAll": 1, "Mesh.Binary": 1, "Mesh.MshFileVersion": 4.1})
    set_options({"Mesh.ScalingFactor": 1, "Mesh.SaveParametric": 0})
    gmsh.write(output)
    return curved
