"""Loads a geometry into Gmsh. The same input always gives the same tags."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from ..kratos_types import Json
from .cad_gmsh import gmsh, refusing, start_gmsh, tags_of
from .cad_sew import sew
from .polygon import add_loop
from .task import Refusal, Report

# OpenCASCADE's name for each, and its length in millimetres.
UNITS = {
    "m": ("M", 1000),
    "cm": ("CM", 10),
    "mm": ("MM", 1),
    "um": ("UM", 0.001),
    "in": ("INCH", 25.4),
    "ft": ("FT", 304.8),
}
EXPORT_HINT = "Export it again from the CAD program, as STEP if possible."


@dataclass
class Model:
    # By dimension and tag, the labels that the file gives.
    labels: dict[tuple[int, int], list[str]] = field(default_factory=dict)
    sewn: bool = False
    loose_faces: int = 0
    overlaps: int = 0


def join_solids(model: Model) -> None:
    """Makes solids that touch share their faces, and passes the labels on to the pieces."""
    shapes = gmsh.model.getEntities(3) + [shape for shape in model.labels if shape[0] == 2]
    _, pieces_of = gmsh.model.occ.fragment(shapes, [])
    gmsh.model.occ.synchronize()
    labels: dict[tuple[int, int], list[str]] = {}
    for shape, pieces in zip(shapes, pieces_of):
        for piece in pieces:
            labels.setdefault(piece, []).extend(model.labels.get(shape, []))
    model.labels = labels
    uses = Counter(piece for pieces in pieces_of for piece in pieces if piece[0] == 3)
    model.overlaps = sum(count > 1 for count in uses.values())


def read_labels() -> dict[tuple[int, int], list[str]]:
    names = {shape: gmsh.model.getEntityName(*shape) for shape in gmsh.model.getEntities()}
    return {shape: [name] for shape, name in names.items() if name}


def remove_loose(dimension: int) -> int:
    shapes = gmsh.model.getEntities(dimension)
    loose = [shape for shape in shapes if not len(gmsh.model.getAdjacencies(*shape)[0])]
    gmsh.model.occ.remove(loose)
    gmsh.model.occ.synchronize()
    return len(loose)


def read_shapes(geometry: Json) -> None:
    """OpenCASCADE converts into millimetres, unless told to keep the file's own unit."""
    unit, millimetres = UNITS[geometry["unit"] or "mm"]
    if geometry["format"] == "step":
        gmsh.option.setString("Geometry.OCCTargetUnit", unit)
    else:
        # The IGES reader fails on a target unit.
        gmsh.option.setNumber("Geometry.OCCScaling", 1 / millimetres)
    gmsh.model.occ.importShapes(geometry["path"], highestDimOnly=False, format=geometry["format"])
    gmsh.option.setNumber("Geometry.OCCScaling", 1)
    gmsh.model.occ.synchronize()


def import_shapes(geometry: Json, make_solids: bool) -> Model:
    read_shapes(geometry)
    model = Model()
    if tags_of(3):
        model.loose_faces = remove_loose(2)
    elif tags_of(2):
        model.sewn = sew(make_solids)
    if model.sewn:
        remove_loose(2)
    # Construction lines and points would only widen the box.
    remove_loose(1)
    remove_loose(0)
    model.labels = read_labels()
    if len(tags_of(3)) > 1:
        join_solids(model)
    return model


def add_shape(shape: Json) -> None:
    occ = gmsh.model.occ
    if shape["kind"] == "box":
        occ.addBox(*shape["origin"], *shape["size_xyz"])
    elif shape["kind"] == "cylinder":
        occ.addCylinder(0, 0, 0, 0, 0, shape["height"], shape["radius"])
    else:
        occ.addSphere(0, 0, 0, shape["radius"])
    occ.synchronize()


def add_polygon(polygon: Json) -> None:
    geo = gmsh.model.geo
    loops = [add_loop(loop["points"]) for loop in polygon["loops"]]
    geo.addPlaneSurface([geo.addCurveLoop(loop) for loop in loops])
    geo.synchronize()


def is_script(geometry: Json) -> bool:
    return bool(geometry.get("format") == "geo")


def load(report: Report, geometry: Json, make_solids: bool) -> Model:
    name = geometry.get("name", f"The {geometry['kind']}")
    hint = "Mend the script; Gmsh itself shows the place." if is_script(geometry) else EXPORT_HINT
    report(f"Reading {name}")
    start_gmsh()
    model = Model()
    with refusing("InvalidCad", f"{name} cannot be read", hint):
        if is_script(geometry):
            gmsh.merge(geometry["path"])
            gmsh.model.mesh.clear()
        elif geometry["kind"] == "file":
            model = import_shapes(geometry, make_solids)
        elif geometry["kind"] == "polygon":
            add_polygon(geometry)
        else:
            add_shape(geometry)
    if not tags_of(1 if is_script(geometry) else 2):
        raise Refusal("InvalidCad", f"{name} holds no solid and no surface.", hint)
    return model
