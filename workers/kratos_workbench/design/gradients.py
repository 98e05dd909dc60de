"""Total derivatives by the discrete adjoint: one transposed solve for each output."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import numpy as np

from ..kratos_types import Json
from ..output.arrays import Array
from . import differences
from .coverage import unverified_warnings
from .problem import Problem
from .terms import Adjoint, Input, Output, Value, no_adjoint

if TYPE_CHECKING:
    from .design import Design

# What is left out of balance, as a share of the loads and reactions.
REFUSED_IMBALANCE = 1e-2
DOUBTFUL_IMBALANCE = 1e-5
ROUNDING = 1e-8
ADJOINT = "Discrete adjoint, with the residual's partial derivatives taken at a constant state"
DIFFERENCES = "Central finite differences of whole runs of the case"


def balance_warnings(problem: Problem) -> list[str]:
    """The adjoint differentiates R = 0, so that must be what the solver solved."""
    residual = problem.solved_residual()
    terms = abs(problem.tangent()) @ np.abs(problem.state())
    forces = [residual[~problem.free], problem.condition_residual(), ROUNDING * terms]
    scale = max(np.linalg.norm(force) for force in forces) or 1.0
    imbalance = np.linalg.norm(residual[problem.free]) / scale
    found = f"the solution is out of balance by {imbalance:.1e} of its loads"
    if imbalance > REFUSED_IMBALANCE:
        raise no_adjoint(f"{found}, as when a linear analysis is given a nonlinear model")
    if imbalance > DOUBTFUL_IMBALANCE:
        return [f"The gradients may be no more exact than the solve: {found}."]
    return []


def unsolved_adjoint(problem: Problem, output: Output, seed: Value) -> Adjoint:
    weights = output.residual_weights(seed)
    multipliers = np.zeros(problem.size) if weights is None else weights
    return Adjoint(output, seed, multipliers, output.state_gradient(seed))


def adjoint_load(problem: Problem, adjoint: Adjoint) -> Array:
    return adjoint.state_gradient - problem.tangent().T @ adjoint.multipliers


def solve_adjoint(problem: Problem, output: Output, seed: Value) -> Adjoint:
    adjoint = unsolved_adjoint(problem, output, seed)
    solution = problem.solve_transposed(adjoint_load(problem, adjoint))
    adjoint.multipliers = adjoint.multipliers + solution
    return adjoint


def describe(problem: Problem | None, solves: list[Json], primals: int, started: float) -> Json:
    return {
        "mode": "adjoint" if problem else "finite_differences",
        "method": ADJOINT if problem else DIFFERENCES,
        "tangent": problem.tangent_kind if problem else None,
        "linear_solves": solves,
        "primal_solves": primals,
        "seconds": time.perf_counter() - started,
    }


def gradients(
    design: Design, outputs: list[Output], inputs: list[Input], method: str, check: bool
) -> Json:
    started = time.perf_counter()
    if method == "finite_differences":
        found, warnings = differences.by_reruns(design, outputs, inputs)
        if check:
            warnings.append("check compares an adjoint with differences, so it was left out.")
        runs = 2 * sum(int(np.prod(term.shape)) for term in inputs)
        info = describe(None, [], runs, started)
        return {"derivatives": found, "info": info, "warnings": warnings}

    problem, adjoints, solves = design.problem, [], []
    warnings = balance_warnings(problem) + unverified_warnings(problem.groups)
    for output in outputs:
        adjoints.append(solve_adjoint(problem, output, 1.0))
        solves.append({"output": output.name, **problem.last_solve})
    found = {output.name: {} for output in outputs}
    for term in inputs:
        for output, derivative in zip(outputs, term.derivatives(adjoints)):
            found[output.name][term.name] = np.asarray(derivative).tolist()
    warnings += [text for output in outputs for text in output.warnings()]
    reply: Json = {"derivatives": found, "warnings": list(dict.fromkeys(warnings))}
    primals = 0
    if check:
        reply["check"], primals = differences.check(design, outputs, inputs, found)
        if not reply["check"]["passed"]:
            reply["warnings"].append("The adjoint and central differences disagree: see check.")
    return {**reply, "info": describe(problem, solves, primals, started)}


def reverse_product(
    design: Design, seeded: list[tuple[Output, Value]], inputs: list[Input]
) -> Json:
    """All seeds share one solve."""
    started, problem = time.perf_counter(), design.problem
    warnings = balance_warnings(problem) + unverified_warnings(problem.groups)
    adjoints = [unsolved_adjoint(problem, output, seed) for output, seed in seeded]
    load = sum((adjoint_load(problem, adjoint) for adjoint in adjoints), np.zeros(problem.size))
    solution = problem.solve_transposed(load)
    if adjoints:
        adjoints[0].multipliers = adjoints[0].multipliers + solution
    solves = [{"output": " + ".join(output.name for output, _ in seeded), **problem.last_solve}]
    # The viewer's fields belong to whole outputs, not to shares of a seeded sum.
    fields = dict(design.fields)
    found = {term.name: np.sum(term.derivatives(adjoints), axis=0).tolist() for term in inputs}
    design.fields = fields
    info = describe(problem, solves, 0, started)
    return {"derivatives": found, "info": info, "warnings": warnings}
