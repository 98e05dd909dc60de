"""Kratos' algebraic multigrid on a symmetric tangent, for 3D models too bulky to factorise."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import KratosMultiphysics as Kratos
import numpy as np

from ..output.arrays import Array
from .linear_solve import Solve

if TYPE_CHECKING:
    from .problem import Problem

SETTINGS = {
    "solver_type": "amgcl",
    "krylov_type": "cg",
    "smoother_type": "ilu0",
    "coarsening_type": "aggregation",
    "tolerance": 1e-10,
    "max_iteration": 500,
    "verbosity": 0,
}


def multigrid(problem: Problem) -> Solve | None:
    """On the free rows. Kratos' matrix must still hold the tangent, as it does after its test."""
    per_node = problem.size / len(problem.node_ids)
    is_spatial = problem.part.ProcessInfo[Kratos.DOMAIN_SIZE] == 3
    if not (is_spatial and per_node in (1, 3) and problem.tangent_kind == "exact"):
        return None
    matrix, size, free = Kratos.CompressedMatrix(problem.matrix), problem.size, problem.free
    released = [problem.dof_list[row] for row in np.flatnonzero(~free)]
    released = [dof for dof in released if not dof.IsFixed()]
    for dof in released:
        dof.Fix()
    try:
        vectors = Kratos.Vector(size, 0.0), Kratos.Vector(size, 0.0)
        problem.builder.ApplyDirichletConditions(problem.scheme, problem.part, matrix, *vectors)
    finally:
        for dof in released:
            dof.Free()
    settings = json.dumps({**SETTINGS, "block_size": int(per_node)})
    solver = Kratos.AMGCLSolver(Kratos.Parameters(settings))

    def solve(right_side: Array) -> Array:
        whole, solution = np.zeros(size), Kratos.Vector(size, 0.0)
        # It takes a tiny right side for zero.
        scale = np.abs(right_side).max()
        whole[free] = right_side / scale
        solver.Solve(matrix, solution, Kratos.Vector(whole))
        return scale * np.array(solution)[free]

    return solve
