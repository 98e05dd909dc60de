"""Tests Kratos' tangent, and takes differences by colour where there is no exact one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable

import numpy as np

from ..output.arrays import Array
from ..output.variables import variable
from .terms import no_adjoint

if TYPE_CHECKING:
    from .problem import Problem

Matrix = Any
# An exact tangent misses by 1e-9 or less, and the inexact ones that are known by 1e-4 or more.
EXACT = 1e-8
ACCEPTED = 1e-5
RELATIVE_STEP = 1e-6


def state_steps(problem: Problem, share: float = RELATIVE_STEP) -> Array:
    """For each row, a change that is small for an element but far above rounding."""
    if problem.kind == "potential_flow":
        # Cells differ in size by orders, and the density depends on the velocity in each.
        from .shape.colouring import shortest_edges

        cells = [np.searchsorted(problem.node_ids, group.node_ids) for group in problem.groups]
        sizes = shortest_edges(cells, problem.positions)
        speed = problem.part.ProcessInfo[variable("FREE_STREAM_VELOCITY")].norm_2()
        return 50 * share * speed * sizes[np.searchsorted(problem.node_ids, problem.row_nodes)]
    if not problem.is_structural:
        return np.full(problem.size, share * (np.abs(problem.state()).max() or 1.0))
    positions = problem.positions
    spans = [
        np.ptp(positions[np.searchsorted(problem.node_ids, group.node_ids[:1000])], axis=1)
        for group in problem.groups
    ]
    length = np.median(np.concatenate(spans).max(axis=1))
    is_rotation = np.char.startswith(problem.row_variables, "ROTATION")
    return share * np.where(is_rotation, 1.0, length)


def difference(problem: Problem, function: Callable[[], Array], change: Array) -> Array:
    """Half of what the function gains from minus to plus a change of the state."""
    state = problem.state()
    try:
        problem.set_state(state + change)
        above = function()
        problem.set_state(state - change)
        return (above - function()) / 2
    finally:
        problem.set_state(state)


def forward_difference(problem: Problem, change: Array) -> Array:
    state, solved = problem.state(), problem.solved_residual()
    try:
        problem.set_state(state + change)
        return problem.residual() - solved
    finally:
        problem.set_state(state)


def colours(pattern: Matrix) -> Array:
    """Columns of one colour share no row."""
    conflicts = (pattern.T @ pattern).tocsr()
    found = np.full(pattern.shape[1], -1)
    for column in np.flatnonzero(np.diff(conflicts.indptr)):
        near = found[conflicts.indices[conflicts.indptr[column] : conflicts.indptr[column + 1]]]
        taken = np.zeros(len(near) + 1, dtype=bool)
        taken[near[(near >= 0) & (near < len(taken))]] = True
        found[column] = taken.argmin()
    return found


def coloured_jacobian(
    problem: Problem, function: Callable[[], Array], pattern: Matrix, steps: Array = None
) -> Matrix:
    """The derivative by the state of a function whose entries read the rows in the pattern."""
    jacobian = pattern.tocoo().astype(float)
    jacobian.data[:] = 1
    colour_of = colours(jacobian.tocsr())
    steps = state_steps(problem) if steps is None else steps
    entry_colours = colour_of[jacobian.col]
    for colour in range(colour_of.max() + 1):
        change = difference(problem, function, steps * (colour_of == colour))
        own = entry_colours == colour
        jacobian.data[own] = change[jacobian.row[own]] / steps[jacobian.col[own]]
    return jacobian.tocsr()


def mismatch(problem: Problem, matrix: Matrix, change: Array, expected: Array) -> float:
    """The worst among the unknowns, so that stiff rows do not hide soft ones."""
    missed, sizes = matrix @ change + expected, abs(matrix) @ np.abs(change)
    groups = [problem.row_variables == name for name in np.unique(problem.row_variables)]
    return max(
        float(np.linalg.norm(missed[rows]) / (np.linalg.norm(sizes[rows]) or 1.0))
        for rows in groups
    )


def tested_tangent(problem: Problem) -> tuple[Matrix, str]:
    matrix = problem.assembled_tangent()
    change = state_steps(problem) * np.random.default_rng(0).uniform(-1, 1, problem.size)
    if problem.kind == "linear_statics":
        # One large step is exact for a linear residual, and shows up one that is not.
        change *= 1e3
        expected = forward_difference(problem, change)
    else:
        expected = difference(problem, problem.residual, change)
    if mismatch(problem, matrix, change, expected) <= EXACT:
        return matrix, "exact"
    if problem.kind == "nonlinear_statics":
        # Often only the loads' own stiffness is missing, which is far cheaper to difference.
        loaded = [node.Id for load in problem.part.Conditions for node in load.GetGeometry()]
        pattern = problem.pattern_among(np.array(loaded), matrix)
        of_loads = coloured_jacobian(problem, problem.condition_residual, pattern)
        mended = problem.assembled_tangent(with_loads=False) - of_loads
        if mismatch(problem, mended, change, expected) <= EXACT:
            return mended, "differenced"
    matrix = -coloured_jacobian(problem, problem.residual, matrix)
    if mismatch(problem, matrix, change, expected) > ACCEPTED:
        raise no_adjoint("the residual is not smooth at this state")
    return matrix, "differenced"
