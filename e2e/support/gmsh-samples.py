"""Writes a distorted mesh of each cell type with real Gmsh: <folder>/<name>.<extension>."""

import math
import sys

import gmsh

folder, *extensions = sys.argv[1:]


def build(family):
    occ = gmsh.model.occ
    if family == "line":
        occ.addLine(occ.addPoint(0, 0, 0), occ.addPoint(1, 0, 0))
    elif family in ("tetrahedron", "pyramid"):
        occ.addBox(0, 0, 0, 1, 1, 1)
    else:
        occ.addRectangle(0, 0, 0, 1, 1)
    if family in ("hexahedron", "prism"):
        occ.extrude([(2, 1)], 0, 0, 1, [2], recombine=True)
    occ.synchronize()
    for _, curve in gmsh.model.getEntities(1):
        gmsh.model.mesh.setTransfiniteCurve(curve, 4 if family == "line" else 3)
    # Gmsh joins quadrilateral faces to tetrahedra with pyramids.
    if family in ("quadrilateral", "hexahedron", "pyramid"):
        for _, surface in gmsh.model.getEntities(2)[: 6 if family == "pyramid" else 1]:
            gmsh.model.mesh.setTransfiniteSurface(surface)
            gmsh.model.mesh.setRecombine(2, surface)


def name_groups(dim):
    gmsh.model.addPhysicalGroup(dim, [1], name="body")
    sides = [tag for _, tag in gmsh.model.getEntities(dim - 1)]
    gmsh.model.addPhysicalGroup(dim - 1, sides, name="skin")
    far = gmsh.model.getEntitiesInBoundingBox(0.9, -1, -1, 2, 2, 2, dim - 1)
    gmsh.model.addPhysicalGroup(dim - 1, [tag for _, tag in far], name="far")


def distort(dim):
    tags, points, _ = gmsh.model.mesh.getNodes(dim, 1)
    for tag, point in zip(tags, points.reshape(-1, 3)):
        for axis in range(dim):
            point[axis] += 0.025 * math.sin(7 * tag + 3 * axis)
        gmsh.model.mesh.setNode(tag, point, [])


def write(name):
    for extension in extensions:
        if name in ("prism18", "pyramid13", "pyramid14") and not extension.endswith("msh"):
            continue
        gmsh.option.setNumber("Mesh.MshFileVersion", 2.2 if "v2" in extension else 4.1)
        gmsh.option.setNumber("Mesh.Binary", "binary" in extension)
        gmsh.option.setNumber("Mesh.SaveParametric", "parametric" in extension)
        gmsh.write(f"{folder}/{name}.{extension}")


gmsh.initialize()
gmsh.option.setNumber("General.Terminal", 0)
gmsh.option.setNumber("Mesh.SecondOrderLinear", 1)
gmsh.option.setNumber("Mesh.MeshSizeMin", 0.5)
gmsh.option.setNumber("Mesh.BdfFieldFormat", 2)
gmsh.option.setNumber("Mesh.SaveElementTagType", 2)
for family, dim, node_counts in [
    ("line", 1, [2, 3]),
    ("triangle", 2, [3, 6]),
    ("quadrilateral", 2, [4, 8, 9]),
    ("tetrahedron", 3, [4, 10]),
    ("hexahedron", 3, [8, 20, 27]),
    ("prism", 3, [6, 15, 18]),
    ("pyramid", 3, [5, 13, 14]),
]:
    for variant, node_count in enumerate(node_counts):
        gmsh.clear()
        build(family)
        name_groups(dim)
        gmsh.model.mesh.generate(dim)
        distort(dim)
        gmsh.option.setNumber("Mesh.SecondOrderIncomplete", variant == 1)
        gmsh.model.mesh.setOrder(2 if variant else 1)
        write(f"{family}{node_count}")
