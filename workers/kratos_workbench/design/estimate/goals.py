"""Outputs on the enriched mesh."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

import numpy as np

from ...output.arrays import Array
from ..terms import Output
from .coverage import no_estimate
from .shapes import Shape
from .stress import stress_gradient
from .system import EnrichedSystem

NEWTON_STEPS = 8


@dataclass
class Goal:
    """The output is `gradient . state + offset`."""

    gradient: Array
    offset: float = 0.0
    # The old nodes at which a concentrated load makes it infinite.
    exposed: Array = False


def local_point(shape: Shape, positions: Array, point: Array) -> Array:
    local = shape.nodes.mean(axis=0, keepdims=True)
    for _ in range(NEWTON_STEPS):
        miss = point - shape.values(local)[0] @ positions
        step = np.linalg.lstsq((shape.gradients(local)[0] @ positions).T, miss, rcond=None)[0]
        local = (local + step).clip(-1, 2)
    return local[0]


def point_value(system: EnrichedSystem, output: Output) -> Goal:
    """The output's own weights say where the point is now, since it moves with the mesh."""
    space = system.space
    by_unknown = system.by_node(output.state_gradient())
    weights = by_unknown.sum(axis=1)
    gradient = np.zeros((space.size, system.width))
    if not weights.any():
        return Goal(gradient.ravel())
    point, near = weights @ space.coarse_positions, np.abs(weights) > 1e-9
    candidates = [
        (block.child, cell, local_point(block.child, space.positions[cell], point))
        for block in space.elements
        for cell in block.enriched[near[block.nodes].sum(axis=1) == near.sum()].reshape(
            -1, block.child.size
        )
    ]
    shape, cell, local = min(candidates, key=lambda found: found[0].overshoot(found[2]))
    gradient[cell, by_unknown.any(axis=0).argmax()] = shape.values(local[None])[0]
    return Goal(gradient.ravel(), exposed=near)


def compliance(system: EnrichedSystem, output: Output) -> Goal:
    return Goal(system.loads, exposed=True)


def reaction(system: EnrichedSystem, output: Output) -> Goal:
    coarse = system.by_node(output.residual_weights())
    within = np.column_stack([system.space.between(column != 0) for column in coarse.T])
    weights = (system.prolongation @ coarse.ravel()) * within.ravel()
    return Goal(-(system.matrix @ weights), float(weights @ system.loads))


def mean_temperature(system: EnrichedSystem, output: Output) -> Goal:
    space, weights = system.space, np.zeros(system.size)
    for block in space.elements if output.part.NumberOfElements() else space.conditions:
        inside = block.members_of(output.part)[:, None]
        weights += space.integrate(block, inside * np.ones(block.enriched.shape))
    if not weights.any():
        raise no_estimate(f"the part of {output.name} has no elements or thermal faces")
    return Goal(weights / weights.sum())


def smooth_max_stress(system: EnrichedSystem, output: Output) -> Goal:
    return Goal(stress_gradient(system, output), exposed=system.space.nodes_of(output.part))


GOALS: dict[str, Callable[[EnrichedSystem, Output], Goal]] = {
    "point": point_value,
    "compliance": compliance,
    "reaction": reaction,
    "mean_temperature": mean_temperature,
    "smooth_max_stress": smooth_max_stress,
}


def check_output(output: Output) -> None:
    if output.kind not in (*GOALS, "mass"):
        raise no_estimate(f"{output.name} is of the kind {output.kind}, which has none")
