"""Solves a design for new inputs: in place where that is sound, and else on a new model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..kratos_types import Json
from ..session.lookup import Refusal
from . import coverage
from .stepping import SavedState, solve_to_end, undeform
from .values import as_value, changed, named, plain

if TYPE_CHECKING:
    from .design import Design


def solve_anew(design: Design, values: Json) -> Json:
    """The present model is given up only for one that converged."""
    fresh, outcome = design.rerun(values, keeps_output=True)
    if fresh.solved:
        design.adopt(fresh)
    return outcome


def solve_in_place(design: Design, values: Json) -> Json:
    design.cached_problem = None
    design.set_inputs(changed(design.input_values(), values))
    if design.kind == "linear_statics":
        undeform(design.stage)
    outcome = solve_to_end(design.stage, design.monitor)
    design.invalidate()
    design.solved = outcome["failure"] is None
    return outcome


def solve(design: Design, values: Json) -> tuple[Json, bool]:
    """The outcome, and whether it came from a warm start. A failure changes nothing."""
    for term in design.inputs.values():
        failure = term.failure(values)
        if failure:
            return {"failure": failure, "iterations": 0}, False
    is_unfit = any(term.needs_new_model(values[name]) for name, term in design.inputs.items())
    if is_unfit or coverage.needs_fresh_start(design.stage, design.groups):
        return solve_anew(design, values), False
    before, saved, was_solved = design.input_values(), SavedState(design.stage), design.solved
    is_warm, fields = not design.stage.KeepAdvancingSolutionLoop(), design.fields
    try:
        outcome = solve_in_place(design, values)
    except Refusal:
        design.set_inputs(before)
        raise
    if design.solved:
        return outcome, is_warm
    design.set_inputs(before)
    saved.restore()
    if is_warm and design.kind != "linear_statics":
        spent, outcome = outcome["iterations"], solve_anew(design, values)
        outcome["iterations"] += spent
        if design.solved:
            return outcome, False
    if not coverage.has_memory(design.groups):
        design.solved, design.fields = was_solved, fields
    elif not was_solved or solve_anew(design, before)["failure"]:
        design.adopt(design.anew(before, keeps_output=True))
    return outcome, False


def evaluate(design: Design, inputs: Json) -> Json:
    values = present = design.input_values()
    for name, given in inputs.items():
        term = named(design.inputs, name, "input")
        value = as_value(term, given)
        term.validate(value)
        values = {**values, name: plain(value)}
    if design.solved and values == present:
        outcome, is_warm = {"failure": None, "iterations": 0}, True
    else:
        outcome, is_warm = solve(design, values)
    design.converged = converged = outcome["failure"] is None
    outputs = design.output_values() if converged else {}
    warnings = design.output_warnings if converged else []
    return {
        "converged": converged,
        "reason": outcome["failure"] or "the solver's tolerance was reached",
        "nonlinear_iterations": outcome["iterations"],
        "residual_norm": design.residual_norm() if converged else None,
        "warm_started": is_warm,
        "inputs": design.input_values(),
        "outputs": outputs,
        "warnings": list(dict.fromkeys(warnings)),
    }
