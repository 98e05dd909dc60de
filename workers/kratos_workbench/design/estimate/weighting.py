"""One output's error: the enriched residual, weighted by the enriched adjoint solution."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...output.arrays import Array
from .goals import Goal
from .system import EnrichedSystem

# Halving quadratic cells removes 15/16 of an error of fourth order.
EXTRAPOLATION = 16 / 15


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


def contributions(system: EnrichedSystem, goal: Goal, adjoint: Array) -> Array:
    """By enriched node. What the present mesh resolves is taken out first, since it cancels."""
    prolongation = system.prolongation
    is_old = prolongation.getnnz(axis=1) == 1
    injection = prolongation.T.multiply(is_old).tocsr()
    coarse_adjoint = injection @ adjoint
    interpolated = prolongation @ (injection @ system.state)
    residual = system.loads - system.matrix @ interpolated
    amounts = residual * (adjoint - prolongation @ coarse_adjoint)
    # These two are what the present mesh misses of loads and of prescribed values.
    amounts += injection.T @ (coarse_adjoint * (prolongation.T @ residual))
    amounts += (goal.gradient - system.matrix @ adjoint) * (system.state - interpolated)
    return amounts.reshape(-1, system.width).sum(axis=1)


def weigh(system: EnrichedSystem, goal: Goal, value: float) -> Weighted:
    adjoint = system.solver.solve(goal.gradient)
    error = goal.gradient @ system.state + goal.offset - value + adjoint @ system.residual
    factor = EXTRAPOLATION if system.space.is_refined else 1.0
    indicator = np.abs(by_element(system, contributions(system, goal, adjoint)))
    return Weighted(factor * float(error), factor * indicator)
