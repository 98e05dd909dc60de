"""Writes the state of a stage that is spread over ranks. Rank 0 writes one file of it all."""

from __future__ import annotations

from pathlib import Path
from typing import Iterator

from ..kratos_types import Json, Stage
from ..mpi import world
from .frames import FrameWriter
from .joined_facts import join_facts
from .model_facts import write_facts
from .pieces import Piece, WholeMesh, piece_of
from .vtu import encode_vtu, write_whole


class JoinedFrameWriter(FrameWriter):
    """A rank may hold no node, and so no source. It takes part in every exchange all the same."""

    def __init__(self, stage: Stage, members: dict[str, Stage], number: int, folder: Path) -> None:
        super().__init__(stage, members, number, folder)
        self.model = stage.model

    def count_entities(self) -> tuple[int, int]:
        owned = [source.part.GetCommunicator().LocalMesh() for source in self.sources]
        nodes = sum(world.gather(sum(mesh.NumberOfNodes() for mesh in owned)))
        return nodes, sum(world.gather(super().count_entities()[1]))

    def first_variable_not_finite(self) -> str | None:
        own = super().first_variable_not_finite()
        if not world.on_any_rank(own is not None):
            return None
        return next(filter(None, world.gather(own)), "The solution")

    def write(self, stamp: Json) -> Iterator[Json]:
        by_name: dict[str, list[Piece]] = {}
        for of_rank in world.gather({source.name: piece_of(source) for source in self.sources}):
            for name, piece in of_rank.items():
                by_name.setdefault(name, []).append(piece)
        for name, pieces in by_name.items():
            mesh = WholeMesh(pieces, self.model[name])
            file, event = self.name_file(name, stamp, "")
            facts = write_facts(self.folder, join_facts(mesh))
            write_whole(file, encode_vtu(mesh.grid, mesh.positions(), *mesh.fields(), facts))
            yield event
