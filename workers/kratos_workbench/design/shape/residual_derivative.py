"""Derivatives of a weighted residual by the position of every node, at a constant state."""

from __future__ import annotations

import re
from typing import Any, Callable

import KratosMultiphysics as Kratos
import numpy as np

from ...output.arrays import Adaptors, Array, collect
from ..problem import Problem
from . import analytic
from .colouring import RELATIVE_STEP, Colouring, incidence
from .moving_mesh import MovingMesh

# Of the sum of the terms' sizes. Whatever the formulas leave out shows far above it.
AGREEMENT = 1e-6
SHELL = re.compile(".*Shell.*")


def coloured(
    mesh: MovingMesh, problem: Problem, entities: str, weights: Array, residual: Callable[[], Array]
) -> Array:
    """Nodes of one colour are too far apart to change the same equation."""
    count = len(mesh.node_ids)
    if entities not in mesh.colourings:
        cells = [block.nodes for block in mesh.blocks]
        if entities == "conditions":
            cells = condition_nodes(mesh)
        touches = incidence(cells, count)
        movable = np.ones(mesh.positions.shape, dtype=bool)
        mesh.colourings[entities] = Colouring(touches.T @ touches, movable)
    owners = mesh.places(problem.row_nodes)

    def by_node() -> Array:
        return np.array([np.bincount(owners, row, count) for row in weights * residual()])

    with mesh.sampling(by_node) as sample:
        colouring = mesh.colourings[entities]
        return colouring.derivatives(sample, mesh.positions, mesh.sizes, len(weights))


def element_by_element(mesh: MovingMesh, problem: Problem, weights: Array) -> Array:
    """Unassembled residuals need half the colours or fewer, which repays a loop over shells."""
    info, vector = mesh.part.ProcessInfo, Kratos.Vector()
    groups = [block.group for block in mesh.blocks]
    equations = [collect(Adaptors.EquationIdsTensorAdaptor(one.elements, info)) for one in groups]

    def residual_of(element: Any) -> Array:
        element.CalculateRightHandSide(vector, info)
        return np.array(vector) * element.IsActive()

    def by_element() -> Array:
        with problem.as_solved():
            residuals = [np.array([*map(residual_of, group.elements)]) for group in groups]
        shares = [(weights[:, rows] * one).sum(axis=2) for rows, one in zip(equations, residuals)]
        return np.concatenate(shares, axis=1)

    return mesh.sum_derivatives(by_element, [block.nodes for block in mesh.blocks], len(weights))


def condition_nodes(mesh: MovingMesh) -> list[Array]:
    by_width: dict[int, list[list[int]]] = {}
    for condition in mesh.part.Conditions:
        node_ids = [node.Id for node in condition.GetNodes()]
        by_width.setdefault(len(node_ids), []).append(node_ids)
    return [mesh.places(np.array(rows)) for width, rows in by_width.items() if width > 1]


def by_formula(mesh: MovingMesh, problem: Problem, weights: Array, state: Array) -> Array | None:
    if analytic.are_all(analytic.LINEAR_SOLID, mesh.blocks):
        names = [f"DISPLACEMENT_{axis}" for axis in "XYZ"[: mesh.dimension]]
        formula = analytic.solid_derivatives
    elif analytic.are_all(analytic.CONDUCTOR, mesh.blocks):
        names, formula = ["TEMPERATURE"], analytic.conductor_derivatives
    else:
        return None
    rows = np.stack([problem.rows(name) for name in names], axis=1)
    fields = [weight[rows] for weight in weights]
    shares = [formula(one, mesh.part, mesh.positions, state[rows], fields) for one in mesh.blocks]
    return np.sum(shares, axis=0)


def agrees_with_kratos(mesh: MovingMesh, problem: Problem, weights: Array, found: Array) -> bool:
    """The formulas know only plain isotropic materials, so one difference puts them to the test."""
    direction = np.random.default_rng(0).uniform(-1, 1, mesh.positions.shape)
    step = 10 * RELATIVE_STEP * mesh.sizes[:, None] * direction
    with mesh.sampling(problem.element_residual) as sample:
        change = (sample(mesh.positions + step) - sample(mesh.positions - step)) / 2
    missed = (found * step).sum(axis=(1, 2)) - weights @ change
    return bool((np.abs(missed) <= AGREEMENT * np.linalg.norm(weights * change, axis=1)).all())


def of_elements(mesh: MovingMesh, problem: Problem, weights: Array) -> Array:
    """By row of the weights, node and axis."""
    found = by_formula(mesh, problem, weights, problem.state())
    if found is not None and agrees_with_kratos(mesh, problem, weights, found):
        return found
    if analytic.are_all(SHELL, mesh.blocks):
        return element_by_element(mesh, problem, weights)
    return coloured(mesh, problem, "elements", weights, problem.element_residual)


def of_conditions(mesh: MovingMesh, problem: Problem, weights: Array) -> Array:
    loads = problem.loaded_conditions()
    return coloured(mesh, problem, "conditions", weights, lambda: problem.condition_residual(loads))
