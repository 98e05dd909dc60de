"""The model facts of a whole mesh, from those of each rank's piece."""

from __future__ import annotations

from ..kratos_types import Json
from .arrays import Array, places_of
from .boundary_facts import HELD
from .model_facts import describe_groups
from .pieces import WholeMesh


def join_facts(mesh: WholeMesh) -> Json:
    parts: dict[str, Json] = {}
    held: dict[str, list[int]] = {key: [] for key in HELD}
    faces = []
    for piece, nodes in zip(mesh.pieces, mesh.node_places):
        cells = places_of(piece.cell_ids, mesh.grid.cell_ids)
        for part in piece.facts["parts"]:
            empty = {"name": part["name"], "nodes": [], "cells": [], "conditions": []}
            whole = parts.setdefault(part["name"], empty)
            whole["nodes"] += nodes[part["nodes"]].tolist()
            whole["cells"] += cells[part["cells"]].tolist()
            whole["conditions"] += renumbered(part["conditions"], nodes)
        for key in HELD:
            held[key] += nodes[piece.facts["boundary"][key]].tolist()
        faces += renumbered(piece.facts["boundary"]["thermal_faces"], nodes)
    for part in parts.values():
        part.update(nodes=sorted(set(part["nodes"])), cells=sorted(part["cells"]))

    first = mesh.pieces[0].facts
    boundary = {key: sorted(set(places)) for key, places in held.items()}
    return {
        **first,
        "groups": describe_groups(mesh.grid),
        "parts": list(parts.values()),
        "boundary": {**first["boundary"], **boundary, "thermal_faces": faces},
    }


def renumbered(blocks: list[Json], nodes: Array) -> list[Json]:
    return [{**block, "connectivity": nodes[block["connectivity"]].tolist()} for block in blocks]
