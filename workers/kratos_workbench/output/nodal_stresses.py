"""Averages stresses at the nodes, within each material. Between materials they truly jump."""

from __future__ import annotations

from dataclasses import dataclass

import KratosMultiphysics as Kratos
import numpy as np

from .arrays import Array
from .cells import CellGroup
from .stresses import equivalent

TENSOR, VON_MISES, SAFETY = "NODAL_CAUCHY_STRESS_VECTOR", "NODAL_VON_MISES_STRESS", "SAFETY_FACTOR"
NODAL_NAMES = [TENSOR, VON_MISES, SAFETY]
# An unstressed node would have an infinite one.
LARGEST_SAFETY_FACTOR = 1000


@dataclass
class Patch:
    """One group's stresses by element, node and component: a tensor's six, or von Mises alone."""

    group: CellGroup
    places: Array
    stresses: Array


def mean_at_nodes(patches: list[Patch], node_count: int) -> Array:
    sums = np.zeros((node_count, patches[0].stresses.shape[2]))
    counts = np.zeros(node_count)
    for patch in patches:
        places = patch.places.ravel()
        counts += np.bincount(places, minlength=node_count)
        for k in range(sums.shape[1]):
            values = np.broadcast_to(patch.stresses[..., k], patch.places.shape)
            sums[:, k] += np.bincount(places, values.ravel(), node_count)
    return sums / counts[:, None]


def largest_at_nodes(patches: list[Patch], node_count: int) -> Array:
    """Bars that meet at a joint share no stress."""
    largest = np.full((node_count, 1), np.nan)
    for patch in patches:
        np.fmax.at(largest, patch.places, patch.stresses)
    return largest


def nodal_stresses(patches: list[Patch], node_count: int) -> dict[str, Array]:
    """Where materials meet, a node gets the worst of their values."""
    by_material: dict[tuple[int, int, bool], list[Patch]] = {}
    for patch in patches:
        is_bar = "Truss" in patch.group.registered_name or "Cable" in patch.group.registered_name
        key = (patch.group.properties.Id, patch.stresses.shape[2], is_bar)
        by_material.setdefault(key, []).append(patch)

    fields: dict[str, Array] = {}
    for (_, width, is_bar), members in by_material.items():
        stresses = (largest_at_nodes if is_bar else mean_at_nodes)(members, node_count)
        von_mises = equivalent(stresses)
        worst: Array = fields.get(VON_MISES, von_mises)
        if width > 1:
            fields.setdefault(TENSOR, stresses)
            tensors = fields[TENSOR]
            is_worse = (von_mises > worst) | np.isnan(tensors[:, 0])
            tensors[is_worse] = stresses[is_worse]
        fields[VON_MISES] = np.fmax(worst, von_mises)
        material = members[0].group.properties
        if material.Has(Kratos.YIELD_STRESS):
            factors = np.minimum(material[Kratos.YIELD_STRESS] / von_mises, LARGEST_SAFETY_FACTOR)
            fields[SAFETY] = np.fmin(fields[SAFETY], factors) if SAFETY in fields else factors
    return fields
