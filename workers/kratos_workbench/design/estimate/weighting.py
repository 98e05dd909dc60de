"""One output's error: the enriched residual, weighted by the enriched adjoint solution."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...output.arrays import Array
from .goals import Goal
from .system import EnrichedSystem

# Halving quadratic cells removes 15 parts of an error of fourth order, and leaves one.
LEFT_BY_HALVING = 1 / 15


@dataclass
class Weighted:
    error: float
    indicator: Array


def by_element(system: EnrichedSystem, at_nodes: Array) -> Array:
    """Shares each enriched node's amount among the elements that have it."""
    blocks = system.space.elements
    counts = sum(np.bincount(one.enriched.ravel(), minlength=len(at_nodes)) for one in blocks)
    shares = at_nodes / counts
    return np.concatenate([shares[block.enriched].sum(axis=1) for block in blocks])


def contributions(system: EnrichedSystem, goal: Goal, adjoint: Array) -> tuple[Array, Array]:
    """By row: from the elements' order, and from loads that the present mesh takes roughly."""
    prolongation, injection = system.prolongation, system.injection
    coarse_adjoint = injection @ adjoint
    interpolated = prolongation @ (injection @ system.state)
    residual = system.loads - system.matrix @ interpolated
    # What the present mesh resolves of the adjoint would cancel only in the sum.
    of_order = residual * (adjoint - prolongation @ coarse_adjoint)
    of_order += (goal.gradient - system.matrix @ adjoint) * (system.state - interpolated)
    return of_order, injection.T @ (coarse_adjoint * (prolongation.T @ residual))


def weigh(system: EnrichedSystem, goal: Goal, value: float) -> Weighted:
    adjoint = system.solver.solve(goal.gradient)
    error = goal.gradient @ system.state + goal.offset - value + adjoint @ system.residual
    of_order, of_loads = contributions(system, goal, adjoint)
    remainder = LEFT_BY_HALVING * of_order * system.space.is_refined
    at_nodes = (of_order + remainder + of_loads).reshape(-1, system.width).sum(axis=1)
    return Weighted(float(error + remainder.sum()), np.abs(by_element(system, at_nodes)))
