"""Which nodes stay where they are, by direction, while a surface moves."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from ...output.arrays import Array
from .blocks import Block

ROUNDING = 1e-7


def outer_facets(blocks: list[Block]) -> list[Array]:
    """The facets that bound each material, in arrays of one width."""
    alike = defaultdict(list)
    for block in blocks:
        if block.cell.dimension > 1:
            for facet in block.cell.facets:
                key = (block.group.properties.Id, block.cell.dimension, len(facet))
                alike[key].append(block.nodes[:, facet])
    found = []
    for pieces in alike.values():
        facets = np.concatenate(pieces)
        keys = np.sort(facets, axis=1)
        order = np.lexsort(keys.T[:3])
        differs = np.r_[True, (np.diff(keys[order], axis=0) != 0).any(axis=1), True]
        found.append(facets[order[differs[:-1] & differs[1:]]])
    return found


def sliding_axes(facets: Array, positions: Array) -> Array:
    """By facet and axis, whether a step along the axis stays in the facet's line or plane."""
    corners = positions[facets]
    _, spans, directions = np.linalg.svd(corners - corners[:, :1], full_matrices=False)
    spanned = spans > ROUNDING * spans[:, :1]
    is_flat = spanned.sum(axis=1) < positions.shape[1]
    share = (directions**2 * spanned[:, :, None]).sum(axis=1)
    return (share > 1 - ROUNDING) & is_flat[:, None]


def joints(blocks: list[Block], positions: Array) -> Array:
    """Where bars end, branch, bend or change their section."""
    is_joint = np.zeros(len(positions), dtype=bool)
    for block in (one for one in blocks if one.cell.dimension == 1):
        ends = block.nodes[:, :2]
        along = positions[ends[:, 1]] - positions[ends[:, 0]]
        along /= np.linalg.norm(along, axis=1, keepdims=True)
        pull = np.zeros_like(positions)
        np.add.at(pull, ends[:, 0], along)
        np.add.at(pull, ends[:, 1], -along)
        is_joint |= np.linalg.norm(pull, axis=1) > ROUNDING
        is_joint |= np.bincount(ends.ravel(), minlength=len(positions)) > 2
    return is_joint


def held_directions(
    blocks: list[Block], positions: Array, on_surface: Array, parts: list[Array]
) -> Array:
    """By node and axis. `parts` masks the nodes of each part that may carry a load or support."""
    held = np.zeros(positions.shape, dtype=bool)
    held[on_surface | joints(blocks, positions)] = True
    on_a_facet = [np.zeros(len(positions), dtype=bool) for _ in parts]
    for facets in outer_facets(blocks):
        slides = sliding_axes(facets, positions)
        is_other = ~on_surface[facets].all(axis=1)
        for axis in range(positions.shape[1]):
            held[facets[is_other & ~slides[:, axis]], axis] = True
        planes = slides @ (1 << np.arange(positions.shape[1]))
        for in_part, covered in zip(parts, on_a_facet):
            is_inside = in_part[facets].all(axis=1)
            covered[facets[is_inside]] = True
            # A part that ends in the middle of a flat side keeps its extent.
            for plane in np.unique(planes[is_inside]):
                inside, outside = is_inside & (planes == plane), ~is_inside & (planes == plane)
                held[np.intersect1d(facets[inside], facets[outside & is_other])] = True
    for in_part, covered in zip(parts, on_a_facet):
        if not covered.any():
            held[in_part] = True
    return held
