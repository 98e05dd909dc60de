"""The positions of a stage's nodes, which all of its surface inputs share."""

from __future__ import annotations

import contextlib
import functools
from typing import TYPE_CHECKING, Any, Callable, Iterator

import KratosMultiphysics as Kratos
import numpy as np

from ...kratos_types import ModelPart, Stage
from ...output import arrays
from ...output.arrays import Adaptors, Array
from ...solvers import parts_under
from ..potential.stream import FreeStream, far_field_process
from ..stepping import store
from .blocks import Block, blocks_of
from .boundaries import held_directions

if TYPE_CHECKING:
    from ..design import Design
    from .motion import MeshMotion


def placer(part: ModelPart) -> Callable[[Array], None]:
    """What moves the undeformed mesh, and the deformed one with it."""
    initial, current = (
        Adaptors.NodePositionTensorAdaptor(part.Nodes, configuration)
        for configuration in (Kratos.Configuration.Initial, Kratos.Configuration.Current)
    )
    undeformed = arrays.collect(initial)
    deformation = arrays.collect(current) - undeformed

    def place(positions: Array) -> None:
        undeformed[:, : positions.shape[1]] = positions
        store(initial, undeformed)
        store(current, undeformed + deformation)

    return place


class MovingMesh:
    """Positions have a column for each dimension of the model."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.part = stage, stage.GetComputingModelPart()
        self.dimension = self.part.ProcessInfo[Kratos.DOMAIN_SIZE]
        self.node_ids = arrays.ids(self.part.Nodes)
        self.original = self.positions = arrays.initial_positions(self.part)[:, : self.dimension]
        # By the full name of the part that is displaced.
        self.displacements: dict[str, Array] = {}
        self.motions: dict[str, MeshMotion] = {}
        self.colourings: dict[str, Any] = {}
        self.stream = FreeStream(stage) if far_field_process(stage) else None

    @functools.cached_property
    def blocks(self) -> list[Block]:
        return blocks_of(self.part)

    @functools.cached_property
    def sizes(self) -> Array:
        from .colouring import shortest_edges

        return shortest_edges([block.nodes for block in self.blocks], self.original)

    def places(self, node_ids: Array) -> Array:
        return arrays.places_of(node_ids, self.node_ids)

    def motion(self, name: str) -> MeshMotion:
        from .motion import MeshMotion

        if name not in self.motions:
            surface = arrays.ids(self.stage.model[name].Nodes)
            parts = [
                np.isin(self.node_ids, arrays.ids(part.Nodes))
                for part in parts_under(self.part.GetRootModelPart())
                if part.NumberOfElements() == 0 and part.FullName() != name
            ]
            on_surface = np.isin(self.node_ids, surface)
            held = held_directions(self.blocks, self.original, on_surface, parts)
            self.motions[name] = MeshMotion(self.blocks, self.original, self.places(surface), held)
        return self.motions[name]

    def positions_for(self, changes: dict[str, Array]) -> Array:
        moves = {**self.displacements, **changes}.items()
        return self.original + sum(self.motion(name).spread(by) for name, by in moves if by.any())

    def displace(self, name: str, displacement: Array) -> None:
        self.positions = self.positions_for({name: displacement})
        self.displacements[name] = displacement
        with self.stream.changing() if self.stream else contextlib.nullcontext():
            placer(self.part)(self.positions)

    @contextlib.contextmanager
    def sampling(self, function: Callable[[], Array]) -> Iterator[Callable[[Array], Array]]:
        """Gives the function as one of nearby positions, and then puts the nodes back."""
        place = placer(self.part)
        wake = self.stream.frozen_wake() if self.stream else contextlib.nullcontext(lambda: None)
        with wake as follow_wake:

            def sample(positions: Array) -> Array:
                place(positions)
                follow_wake()
                return function()

            try:
                yield sample
            finally:
                place(self.positions)

    def sum_derivatives(self, shares: Callable[[], Array], cells: list[Array], count: int) -> Array:
        """Of `count` sums, by sum, node and axis. Each share depends on the nodes of one cell."""
        from .colouring import Colouring, incidence

        reach = incidence(cells, len(self.node_ids))
        colouring = Colouring(reach, np.ones(self.positions.shape, dtype=bool))
        with self.sampling(shares) as sample:
            return colouring.derivatives(sample, self.positions, self.sizes, count)

    def sum_derivative(self, shares: Callable[[], Array], node_ids: list[Array]) -> Array:
        """Of one sum, as (nodes, 3). Each share depends on one row of the node ids."""
        cells = [self.places(rows) for rows in node_ids]
        return in_space(self.sum_derivatives(lambda: shares()[None], cells, 1)[0])


def in_space(vectors: Array) -> Array:
    return np.pad(vectors, ((0, 0), (0, 3 - vectors.shape[1])))


def moving_mesh(design: Design) -> MovingMesh:
    """Kept with the stage, since the shape outlasts any one declaration of the inputs."""
    if not hasattr(design.stage, "workbench_moving_mesh"):
        design.stage.workbench_moving_mesh = MovingMesh(design.stage)
    mesh: MovingMesh = design.stage.workbench_moving_mesh
    return mesh
