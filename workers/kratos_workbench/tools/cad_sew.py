"""Makes solids of loose faces, which is all that most IGES files hold."""

from __future__ import annotations

from collections import Counter

import numpy as np

from .cad_gmsh import extent, gmsh, tags_of

# Of the model's extent.
TOLERANCE = 1e-5
# A place on a face that is unlikely to be on one of its edges.
OFF_CENTRE = np.array([0.437, 0.571])


def edges_of(face: int) -> list[int]:
    """A seam comes twice. An edge that is only a point, as at a pole, does not come."""
    edges = [abs(int(edge)) for loop in gmsh.model.occ.getCurveLoops(face)[1] for edge in loop]
    return [edge for edge in edges if gmsh.model.occ.getMass(1, edge) > 0]


def is_closed() -> bool:
    uses = Counter(edge for face in tags_of(2) for edge in edges_of(face))
    negligible = TOLERANCE * extent()
    return all(n == 2 or gmsh.model.occ.getMass(1, edge) < negligible for edge, n in uses.items())


def has_coincident_faces() -> bool:
    """Where bodies touch, sewing cannot tell which face belongs to which."""
    faces = np.array(tags_of(2))
    boxes = np.array([gmsh.model.getBoundingBox(2, face) for face in faces])
    tolerance = TOLERANCE * extent()

    def lies_on(face: int, point: list[float]) -> bool:
        nearest, place = gmsh.model.getClosestPoint(2, face, point)
        is_near = np.linalg.norm(nearest - point) < tolerance
        return bool(is_near and gmsh.model.isInside(2, face, place, parametric=True))

    for face in faces:
        low, high = gmsh.model.getParametrizationBounds(2, face)
        place = low + OFF_CENTRE * (high - low)
        if not gmsh.model.isInside(2, face, place, parametric=True):
            continue
        point = gmsh.model.getValue(2, face, place)
        near = np.all(
            (boxes[:, :3] < point + tolerance) & (point - tolerance < boxes[:, 3:]), axis=1
        )
        if any(lies_on(other, point) for other in faces[near] if other != face):
            return True
    return False


def find_shells() -> list[list[int]]:
    shells = []
    left = set(tags_of(2))
    while left:
        shell = [min(left)]
        left.remove(shell[0])
        for face in shell:
            for edge in gmsh.model.getAdjacencies(2, face)[1]:
                neighbours = left.intersection(map(int, gmsh.model.getAdjacencies(1, edge)[0]))
                left -= neighbours
                shell.extend(sorted(neighbours))
        shells.append(shell)
    return shells


def encloses(outer: int, inner: int) -> bool:
    around, box = (np.array(gmsh.model.getBoundingBox(3, solid)) for solid in (outer, inner))
    if not (np.all(around[:3] < box[:3]) and np.all(box[3:] < around[3:])):
        return False
    vertices = gmsh.model.getBoundary([(3, inner)], combined=False, recursive=True)
    return all(gmsh.model.isInside(3, outer, gmsh.model.getValue(*v, [])) for v in vertices)


def fill_shells() -> None:
    """Gmsh's own healing makes one solid of all shells, and takes neighbours for cavities."""
    occ = gmsh.model.occ
    solids = [occ.addVolume([occ.addSurfaceLoop(shell)]) for shell in find_shells()]
    occ.synchronize()
    around = {inner: [outer for outer in solids if encloses(outer, inner)] for inner in solids}
    for solid in [solid for solid in solids if len(around[solid]) % 2 == 0]:
        depth = len(around[solid]) + 1
        cavities = [(3, s) for s in solids if solid in around[s] and len(around[s]) == depth]
        if cavities:
            occ.cut([(3, solid)], cavities)
    occ.synchronize()


def sew(make_solids: bool) -> bool:
    """Joins faces along their edges. Gives whether solids were made."""
    gmsh.model.occ.healShapes(
        tolerance=TOLERANCE * extent(),
        fixDegenerated=False,
        fixSmallEdges=False,
        fixSmallFaces=False,
        makeSolids=False,
    )
    gmsh.model.occ.synchronize()
    if not (make_solids and is_closed()) or has_coincident_faces():
        return False
    fill_shells()
    return True
