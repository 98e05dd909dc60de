"""Joins the ranks' shares of a mesh into the frame that a serial run would have written."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..kratos_types import Json, ModelPart
from .arrays import Array, ids, places_of
from .cells import CellGroup
from .element_fields import GroupFields, join_element_fields
from .source import FieldSource
from .vtu import Grid


@dataclass
class Piece:
    """One rank's share. It holds no object of Kratos: a group's properties are only an id."""

    node_ids: Array
    is_owned: Array
    positions: Array
    groups: list[CellGroup]
    by_group: list[GroupFields]
    point_data: dict[str, Array]
    loads: dict[str, Array]
    facts: Json

    @property
    def cell_ids(self) -> Array:
        return Grid(self.node_ids, self.groups).cell_ids


def piece_of(source: FieldSource) -> Piece:
    grid, positions = source.geometry()
    owned = ids(source.part.GetCommunicator().LocalMesh().Nodes)
    return Piece(
        node_ids=grid.node_ids,
        is_owned=np.isin(grid.node_ids, owned),
        positions=positions,
        groups=[replace(one, elements=None, properties=one.properties.Id) for one in grid.groups],
        by_group=source.fields_by_group(grid, None),
        point_data=source.point_data(None),
        loads=source.applied_loads(grid, None),
        facts=source.facts.describe(grid),
    )


class WholeMesh:
    def __init__(self, pieces: list[Piece], root: ModelPart) -> None:
        self.pieces = pieces
        node_ids = np.unique(np.concatenate([piece.node_ids for piece in pieces]))
        self.node_places = [places_of(piece.node_ids, node_ids) for piece in pieces]
        kinds: dict[object, list[tuple[CellGroup, GroupFields]]] = {}
        for piece in pieces:
            for group, fields in zip(piece.groups, piece.by_group):
                kind = (group.registered_name, group.node_ids.shape[1], group.properties)
                kinds.setdefault(kind, []).append((group, fields))
        joined = [join_kind(members, root) for members in kinds.values()]
        joined.sort(key=lambda member: member[0].ids[0])
        self.grid = Grid(node_ids, [group for group, _ in joined])
        self.by_group = [fields for _, fields in joined]

    def positions(self) -> Array:
        return self.from_owners([piece.positions for piece in self.pieces])

    def fields(self) -> tuple[dict[str, Array], dict[str, Array]]:
        """Point data and cell data. Stresses are averaged across the cuts between ranks."""
        points = {
            name: self.from_owners([piece.point_data.get(name) for piece in self.pieces])
            for name in dict.fromkeys(name for piece in self.pieces for name in piece.point_data)
        }
        for piece, places in zip(self.pieces, self.node_places):
            for name, values in piece.loads.items():
                points.setdefault(name, self.zeros_like(values))[places] += values
        averaged, by_cell = join_element_fields(self.grid, self.by_group, None)
        return {**points, **averaged}, by_cell

    def zeros_like(self, values: Array) -> Array:
        return np.zeros((len(self.grid.node_ids), *values.shape[1:]), values.dtype)

    def from_owners(self, by_piece: list[Array | None]) -> Array:
        """A shared node's other copies may be out of date, so its owner's comes last."""
        found = [
            (piece.is_owned, places, values)
            for piece, places, values in zip(self.pieces, self.node_places, by_piece)
            if values is not None
        ]
        whole = self.zeros_like(found[0][2])
        for _, places, values in found:
            whole[places] = values
        for is_owned, places, values in found:
            whole[places[is_owned]] = values[is_owned]
        return whole


def join_kind(
    members: list[tuple[CellGroup, GroupFields]], root: ModelPart
) -> tuple[CellGroup, GroupFields]:
    groups, fields = zip(*members)
    order = np.argsort(np.concatenate([group.ids for group in groups]))

    def in_order(arrays: list[Array]) -> Array:
        return np.concatenate(arrays)[order]

    group = replace(
        groups[0],
        ids=in_order([group.ids for group in groups]),
        node_ids=in_order([group.node_ids for group in groups]),
        properties=root.GetProperties(groups[0].properties),
    )
    names = [name for name in fields[0].cells if all(name in one.cells for one in fields)]
    cells = {name: in_order([one.cells[name] for one in fields]) for name in names}
    has_stresses = all(one.at_nodes is not None for one in fields)
    at_nodes = in_order([one.at_nodes for one in fields]) if has_stresses else None
    return group, GroupFields(cells, at_nodes)
