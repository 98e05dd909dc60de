"""The enriched mesh: quadratic cells for linear ones, and halved cells for quadratic ones."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass
from typing import Any

import KratosMultiphysics as Kratos
import numpy as np
from scipy.sparse import csr_matrix

from ...kratos_types import Container, ModelPart
from ...output.arrays import Adaptors, Array, collect, ids, places_of
from ...output.cells import registered_name
from ..problem import Problem
from .coverage import no_estimate
from .shapes import Shape

# A new node's share of each corner is a whole number of these parts.
WEIGHT_PARTS = 64


class Block:
    """Elements or conditions of one kind and material. Nodes are given by their place."""

    def __init__(self, entities: Container, node_ids: Array) -> None:
        first = next(iter(entities))
        self.entities, self.ids, self.properties = entities, ids(entities), first.Properties
        self.name = registered_name(first)
        self.holds_elements = isinstance(entities, Kratos.ElementsArray)
        self.nodes = places_of(collect(Adaptors.ConnectivityIdsTensorAdaptor(entities)), node_ids)
        family = re.split(r"_|\d", first.GetGeometry().GetGeometryType().name)[1]
        self.shape = Shape(family, self.nodes.shape[1])
        self.child = self.shape.quadratic
        local = self.shape.enriched_nodes()
        self.local_nodes = local.reshape(local.shape[0] * local.shape[1], self.shape.dimension)
        self.interpolation = self.shape.values(self.local_nodes)
        # By entity, the enriched nodes of one child after another.
        self.enriched: Array = None

    @property
    def cells(self) -> Array:
        return self.enriched.reshape(-1, self.child.size)

    def members_of(self, part: ModelPart) -> Array:
        return np.isin(self.ids, ids(part.Elements if self.holds_elements else part.Conditions))

    def keys(self, tags: Array) -> Array:
        """The same for a new node in every cell that shares it: a weighted sum of random tags."""
        shares = self.shape.linear.values(self.local_nodes)
        whole = np.rint(shares * WEIGHT_PARTS).astype(np.uint64)
        return tags[self.nodes[:, : whole.shape[1]]] @ whole.T


@dataclass
class Quadrature:
    values: Array
    # By cell and point.
    weights: Array
    # By cell, point, local axis and global axis.
    tangents: Array


class Space:
    def __init__(self, problem: Problem, conditions: list[Container]) -> None:
        self.node_ids, self.coarse_positions = problem.node_ids, problem.positions
        self.elements = [Block(group.elements, self.node_ids) for group in problem.groups]
        self.conditions = [Block(group, self.node_ids) for group in conditions]
        self.blocks = [*self.elements, *self.conditions]
        self.dimension = self.elements[0].shape.dimension
        self.is_refined = self.elements[0].shape.is_quadratic
        self.prolongation = self.number_nodes()
        self.size = int(self.prolongation.shape[0])
        self.positions = self.prolongation @ self.coarse_positions
        self.rules: dict[Block, Quadrature] = {}

    def number_nodes(self) -> Any:
        """Gives the matrix that interpolates from the old nodes to the new."""
        tags = np.random.default_rng(0).integers(2**63, size=len(self.node_ids), dtype=np.uint64)
        keys = [block.keys(tags) for block in self.elements]
        known, first = np.unique(np.concatenate([key.ravel() for key in keys]), return_index=True)
        # In the order of the cells, neighbours stay near each other in memory.
        numbers = np.argsort(np.argsort(first))
        rows, columns, weights, offset = [], [], [], 0
        for block, key in zip(self.elements, keys):
            block.enriched = numbers[np.searchsorted(known, key)]
            own = first[(first >= offset) & (first < offset + key.size)] - offset
            cells, local = np.divmod(own, key.shape[1])
            rows.append(np.repeat(block.enriched[cells, local], block.shape.size))
            columns.append(block.nodes[cells].ravel())
            weights.append(block.interpolation[local].ravel())
            offset += key.size
        for block in self.conditions:
            self.fit_condition(block, known, numbers, tags)
        entries = np.concatenate(weights), (np.concatenate(rows), np.concatenate(columns))
        matrix = csr_matrix(entries, shape=(len(known), len(self.node_ids)))
        matrix.eliminate_zeros()
        return matrix

    def fit_condition(self, block: Block, known: Array, numbers: Array, tags: Array) -> None:
        if block.shape == Shape("Quadrilateral", 4):
            # The faces of twenty-node bricks have no node in the middle.
            block.child = Shape("Quadrilateral", 8)
            block.local_nodes = block.child.nodes
            block.interpolation = block.shape.values(block.local_nodes)
        key = block.keys(tags)
        places = np.searchsorted(known, key).clip(max=len(known) - 1)
        is_other_order = block.shape.dimension > 0 and block.shape.is_quadratic != self.is_refined
        if is_other_order or (known[places] != key).any():
            raise no_estimate(f"some {block.name} does not fit the elements' corners and sides")
        block.enriched = numbers[places]

    def nodes_of(self, part: ModelPart) -> Array:
        return np.isin(self.node_ids, ids(part.Nodes))

    def between(self, chosen: Array) -> Array:
        """The new nodes that are interpolated from chosen old nodes alone."""
        return abs(self.prolongation) @ (~chosen).astype(float) == 0

    @functools.cached_property
    def boundary(self) -> list[tuple[Array, Array]]:
        """Facets that only one element has, in batches: their corners and their new nodes."""
        tags = np.random.default_rng(1).integers(2**63, size=len(self.node_ids), dtype=np.uint64)
        facets = [(block, *facet) for block in self.elements for facet in block.shape.facets()]
        keys = [tags[block.nodes[:, corners]].sum(axis=1) for block, corners, _ in facets]
        known, counts = np.unique(np.concatenate(keys), return_counts=True)
        outer = [counts[np.searchsorted(known, key)] == 1 for key in keys]
        return [
            (block.nodes[is_outer][:, corners], block.enriched[is_outer][:, on_facet])
            for (block, corners, on_facet), is_outer in zip(facets, outer)
        ]

    def quadrature(self, block: Block) -> Quadrature:
        if block not in self.rules:
            points, weights = block.child.quadrature()
            corners = self.positions[block.cells][..., : self.dimension]
            tangents = block.child.gradients(points) @ corners[:, None]
            is_solid = block.shape.dimension == self.dimension
            if is_solid:
                sizes = np.abs(np.linalg.det(tangents))
            else:
                sizes = np.sqrt(np.linalg.det(tangents @ tangents.swapaxes(2, 3)))
            self.rules[block] = Quadrature(block.child.values(points), sizes * weights, tangents)
        return self.rules[block]

    def integrate(self, block: Block, density: Array, factor: Array = 1.0) -> Array:
        """Against each shape function. `density` is shaped as the block's enriched nodes."""
        if not np.any(density):
            return np.zeros(self.size)
        shares = density
        if block.shape.dimension > 0:
            rule = self.quadrature(block)
            at_points = density.reshape(block.cells.shape) @ rule.values.T
            shares = (at_points * rule.weights * factor) @ rule.values
        return np.bincount(block.cells.ravel(), shares.ravel(), self.size)

    def assemble(self, block: Block, matrices: Array) -> Any:
        rows = np.broadcast_to(block.cells[:, :, None], matrices.shape)
        entries = matrices.ravel(), (rows.ravel(), rows.swapaxes(1, 2).ravel())
        return csr_matrix(entries, shape=(self.size, self.size))
