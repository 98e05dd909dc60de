"""Central differences of whole runs, each on a new model, so the caller's is left alone."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..kratos_types import Json
from ..output.arrays import Array
from ..session.lookup import Refusal
from .terms import Input, Output, Value

if TYPE_CHECKING:
    from .design import Design

RELATIVE_STEP = 2e-4
TOLERANCE = 1e-5
POLISHING_ITERATIONS = 3
# A slope that changes the output by less than this share is lost in the rounding of differences.
NEGLIGIBLE = 1e-3
KINK = 0.05
MAX_ENTRIES = 200


def polish(design: Design) -> None:
    """Differences magnify what the solver's tolerance leaves, so Newton goes on from there."""
    problem = design.problem
    for _ in range(POLISHING_ITERATIONS):
        change = np.zeros(problem.size)
        change[problem.free] = problem.factors().apply_inverse(problem.residual()[problem.free])
        problem.set_state(problem.state() + change)


def run_at(design: Design, outputs: list[Output], term: Input, at: Value, exact: bool) -> Array:
    fresh, outcome = design.rerun({**design.input_values(), term.name: at})
    if outcome["failure"]:
        message = f"A run with {term.name} slightly changed failed: {outcome['failure']}."
        raise Refusal("NotConverged", message, "Move the inputs away from this limit.")
    if exact:
        polish(fresh)
    return np.array([fresh.outputs[output.name].value() for output in outputs])


def either_side(
    design: Design, outputs: list[Output], term: Input, direction: Value, exact: bool
) -> tuple[Array, Array, float]:
    value, step = np.asarray(term.value()), RELATIVE_STEP * term.scale()
    above = run_at(design, outputs, term, value + step * direction, exact)
    return above, run_at(design, outputs, term, value - step * direction, exact), step


def by_reruns(design: Design, outputs: list[Output], inputs: list[Input]) -> tuple[Json, list[str]]:
    for term in inputs:
        if term.shape and np.prod(term.shape) > MAX_ENTRIES:
            runs = 2 * int(np.prod(term.shape))
            hint = "Leave it out of wrt, or declare it on a part with fewer nodes."
            raise term.refusal(f"differences would take {runs} runs.", hint)
    found: Json = {output.name: {} for output in outputs}
    centre = np.array([output.value() for output in outputs])
    warnings = []
    for term in inputs:
        slopes = np.zeros((len(outputs), *term.shape))
        for index in np.ndindex(*term.shape):
            direction = np.zeros(term.shape)
            direction[index] = 1
            above, below, step = either_side(design, outputs, term, direction, exact=False)
            slopes[(slice(None), *index)] = (above - below) / (2 * step)
            floor = NEGLIGIBLE * RELATIVE_STEP * np.abs(centre)
            is_rough = np.abs(above + below - 2 * centre) > KINK * np.abs(above - below) + floor
            warnings += [
                f"The slope of {output.name} differs either side of {term.name}: it has a kink"
                " there, or the solver's tolerance is too loose for differences."
                for output, rough in zip(outputs, is_rough)
                if rough
            ]
        for output, slope in zip(outputs, slopes):
            found[output.name][term.name] = slope.tolist()
    return found, list(dict.fromkeys(warnings))


def check(
    design: Design, outputs: list[Output], inputs: list[Input], found: Json
) -> tuple[Json, int]:
    """Inputs differ in unit, so each slope is weighed by the typical size of its input."""
    norms = {}
    for output in outputs:
        weighed = [np.linalg.norm(found[output.name][term.name]) * term.scale() for term in inputs]
        norms[output.name] = max(np.linalg.norm(weighed), NEGLIGIBLE * abs(output.value())) or 1.0
    errors: Json = {output.name: {term.name: 0.0 for term in inputs} for output in outputs}
    runs = 0
    for term in inputs:
        for direction in term.directions():
            above, below, step = either_side(design, outputs, term, direction, exact=True)
            runs += 2
            for output, slope in zip(outputs, (above - below) / (2 * step)):
                missed = np.sum(np.multiply(found[output.name][term.name], direction)) - slope
                error = float(abs(missed) * term.scale() / norms[output.name])
                errors[output.name][term.name] = max(error, errors[output.name][term.name])
    passed = all(error <= TOLERANCE for row in errors.values() for error in row.values())
    return {"passed": passed, "tolerance": TOLERANCE, "errors": errors}, runs
