"""A stage with named inputs and outputs. Sessions and jobs share it."""

from __future__ import annotations

import contextlib
import json
from typing import Any

import numpy as np

from ..convergence import ConvergenceMonitor
from ..kratos_types import Json, Stage
from ..output.arrays import Array, initial_positions
from ..output.cells import CellGroup, cell_groups
from ..session.lookup import Refusal, unknown
from . import coverage, gradients
from .problem import Problem
from .registry import INPUTS, OUTPUTS, term_class
from .stepping import Rebuild, SavedState, quiet_monitor, rebuild_like, solve_to_end, undeform
from .terms import Adjoint, Input, Output, Term, Value, no_adjoint


def plain(value: Value) -> Value:
    return np.asarray(value, dtype=float).tolist()


def named(terms: dict[str, Any], name: str, noun: str) -> Any:
    if name not in terms:
        raise unknown(noun, name, list(terms), f"The case declares no {noun} {name}.")
    return terms[name]


def changed(present: Json, values: Json) -> Json:
    return {
        name: value for name, value in values.items() if not np.array_equal(value, present[name])
    }


def as_value(term: Term, given: Any) -> Value:
    try:
        value = np.array(given, dtype=float)
    except (TypeError, ValueError):
        value = np.array(np.nan)
    if value.shape != term.shape or not np.isfinite(value).all():
        wanted = f"finite numbers of shape {list(term.shape)}" if term.shape else "a finite number"
        raise term.refusal("the value does not fit.", f"Give {wanted}.")
    return value if term.shape else float(value)


class Design:
    """`stage` is initialised. An evaluation may replace it, and the terms, by new ones."""

    def __init__(
        self,
        stage: Stage,
        declarations: Json,
        monitor: ConvergenceMonitor | None = None,
        rebuild: Rebuild | None = None,
    ) -> None:
        self.declarations = declarations
        self.rebuild = rebuild or rebuild_like(stage)
        # Whether the state is the converged one at the final load, for the present inputs.
        self.solved = False
        self.converged: bool | None = None
        self.cached_outputs: Json | None = None
        self.output_warnings: list[str] = []
        self.fields: dict[str, tuple[str, Array]] = {}
        self.attach(stage, monitor or quiet_monitor(stage))

    def attach(self, stage: Stage, monitor: ConvergenceMonitor) -> None:
        self.stage, self.monitor = stage, monitor
        self.kind = coverage.problem_kind(stage)
        self.cached_groups: list[CellGroup] | None = None
        self.first_positions = initial_positions(stage.GetComputingModelPart())
        # Also those that are no longer declared, whose values a new model must still take.
        self.known_inputs: dict[str, Input] = {}
        self.invalidate()
        self.declare(self.declarations)

    def declare(self, declarations: Json) -> None:
        outputs = {
            name: term_class(OUTPUTS, declared["kind"])(self, name, declared)
            for name, declared in declarations.get("outputs", {}).items()
        }
        inputs = {
            name: self.input_for(name, declared)
            for name, declared in declarations.get("inputs", {}).items()
        }
        self.inputs: dict[str, Input] = inputs
        self.outputs: dict[str, Output] = outputs
        self.declarations, self.cached_outputs = declarations, None

    def input_for(self, name: str, declared: Json) -> Input:
        key = json.dumps([name, {**declared, "min": None, "max": None}], sort_keys=True)
        if key not in self.known_inputs:
            self.known_inputs[key] = term_class(INPUTS, declared["kind"])(self, name, declared)
        return self.known_inputs[key]

    def invalidate(self) -> None:
        """To be called when anything else has changed the model."""
        self.solved = False
        self.cached_problem: Problem | None = None
        self.cached_outputs = None
        self.fields = {}

    def accept(self) -> None:
        """The caller has itself solved the stage to its end, and it converged."""
        self.invalidate()
        self.solved = self.converged = True

    @property
    def groups(self) -> list[CellGroup]:
        if self.cached_groups is None:
            self.cached_groups = cell_groups(self.stage.GetComputingModelPart())
        return self.cached_groups

    def obstacle(self) -> str | None:
        """Why there is no adjoint, if there is none."""
        history = coverage.history_reason(self.stage, self.groups)
        return history or coverage.assembly_reason(self.stage)

    @property
    def problem(self) -> Problem:
        if self.cached_problem is None:
            reason = self.obstacle()
            if reason:
                raise no_adjoint(reason)
            self.cached_problem = Problem(self.stage, self.groups)
        return self.cached_problem

    def require_solution(self) -> None:
        if not self.solved:
            message = "There is no converged solution for the model as it is now."
            raise Refusal("NotEvaluated", message, "Call session_evaluate first.")

    def input_values(self) -> Json:
        return {name: plain(term.value()) for name, term in self.inputs.items()}

    def output_values(self) -> Json:
        if self.cached_outputs is None:
            self.cached_outputs, self.output_warnings = {}, []
            for name, term in self.outputs.items():
                try:
                    self.cached_outputs[name] = plain(term.value())
                    self.output_warnings += term.warnings()
                except Refusal as refusal:
                    self.output_warnings.append(f"{refusal} {refusal.description['hint']}")
        return self.cached_outputs

    def describe(self) -> Json:
        def listed(terms: dict[str, Any], values: Json) -> Json:
            return {
                name: {"kind": term.kind, "shape": list(term.shape), "value": values.get(name)}
                for name, term in terms.items()
            }

        return {
            "inputs": listed(self.inputs, self.input_values()),
            "outputs": listed(self.outputs, self.output_values() if self.solved else {}),
        }

    def residual_norm(self) -> float | None:
        if not self.solved or self.obstacle():
            return None
        return float(np.linalg.norm(self.problem.solved_residual()[self.problem.free]))

    def state(self) -> Json:
        return {
            "inputs": self.input_values(),
            "solved": self.solved,
            "converged": self.converged,
            "residual_norm": self.residual_norm(),
        }

    def set_inputs(self, values: Json) -> None:
        for name, value in values.items():
            term = self.inputs[name]
            if not np.array_equal(term.value(), value):
                term.set(as_value(term, value))

    def anew(self, values: Json, keeps_output: bool) -> Design:
        stage, monitor = self.build_for(values, keeps_output)
        fresh = Design(stage, self.declarations, monitor, self.rebuild)
        for term in self.known_inputs.values():
            if term not in self.inputs.values():
                fresh.input_for(term.name, term.declaration).set(term.value())
        # What is asked for comes last, since two inputs may name one value.
        present = self.input_values()
        fresh.set_inputs(present)
        fresh.set_inputs(changed(present, values))
        return fresh

    def build_for(self, values: Json, keeps_output: bool) -> tuple[Stage, ConvergenceMonitor]:
        with contextlib.ExitStack() as stack:
            for term in self.inputs.values():
                stack.enter_context(term.while_building(values))
            return self.rebuild(keeps_output)

    def rerun(self, values: Json, keeps_output: bool = False) -> tuple[Design, Json]:
        """A new model with these inputs, solved through the case's own steps."""
        fresh = self.anew(values, keeps_output)
        outcome = solve_to_end(fresh.stage, fresh.monitor)
        fresh.solved = outcome["failure"] is None
        return fresh, outcome

    def solve_anew(self, values: Json) -> Json:
        """The present model is given up only for one that converged."""
        fresh, outcome = self.rerun(values, keeps_output=True)
        if fresh.solved:
            self.adopt(fresh)
        return outcome

    def adopt(self, fresh: Design) -> None:
        vars(self).update(vars(fresh))
        for term in (*self.known_inputs.values(), *self.outputs.values()):
            term.design = self

    def solve_in_place(self, values: Json) -> Json:
        self.cached_problem = None
        self.set_inputs(changed(self.input_values(), values))
        if self.kind == "linear_statics":
            undeform(self.stage)
        outcome = solve_to_end(self.stage, self.monitor)
        self.invalidate()
        self.solved = outcome["failure"] is None
        return outcome

    def solve(self, values: Json) -> tuple[Json, bool]:
        """The outcome, and whether it came from a warm start. A failure changes nothing."""
        for term in self.inputs.values():
            failure = term.failure(values)
            if failure:
                return {"failure": failure, "iterations": 0}, False
        is_unfit = any(term.needs_new_model(values[name]) for name, term in self.inputs.items())
        if is_unfit or coverage.needs_fresh_start(self.stage, self.groups):
            return self.solve_anew(values), False
        before, saved, was_solved = self.input_values(), SavedState(self.stage), self.solved
        is_warm, fields = not self.stage.KeepAdvancingSolutionLoop(), self.fields
        try:
            outcome = self.solve_in_place(values)
        except Refusal:
            self.set_inputs(before)
            raise
        if self.solved:
            return outcome, is_warm
        self.set_inputs(before)
        saved.restore()
        if is_warm and self.kind != "linear_statics":
            spent, outcome = outcome["iterations"], self.solve_anew(values)
            outcome["iterations"] += spent
            if self.solved:
                return outcome, False
        if not coverage.has_memory(self.groups):
            self.solved, self.fields = was_solved, fields
        elif not was_solved or self.solve_anew(before)["failure"]:
            self.adopt(self.anew(before, keeps_output=True))
        return outcome, False

    def evaluate(self, inputs: Json) -> Json:
        values = present = self.input_values()
        for name, given in inputs.items():
            term = named(self.inputs, name, "input")
            value = as_value(term, given)
            term.validate(value)
            values = {**values, name: plain(value)}
        if self.solved and values == present:
            outcome, is_warm = {"failure": None, "iterations": 0}, True
        else:
            outcome, is_warm = self.solve(values)
        self.converged = converged = outcome["failure"] is None
        outputs = self.output_values() if converged else {}
        warnings = self.output_warnings if converged else []
        return {
            "converged": converged,
            "reason": outcome["failure"] or "the solver's tolerance was reached",
            "nonlinear_iterations": outcome["iterations"],
            "residual_norm": self.residual_norm() if converged else None,
            "warm_started": is_warm,
            "inputs": self.input_values(),
            "outputs": outputs,
            "warnings": list(dict.fromkeys(warnings)),
        }

    def solve_adjoint(self, name: str, seed: Value = 1.0) -> Adjoint:
        self.require_solution()
        return gradients.solve_adjoint(self.problem, named(self.outputs, name, "output"), seed)

    def gradients(
        self,
        of: list[str] | None = None,
        wrt: list[str] | None = None,
        method: str = "adjoint",
        check: bool = False,
    ) -> Json:
        scalars = [name for name, term in self.outputs.items() if not term.shape]
        outputs = [named(self.outputs, name, "output") for name in of or scalars]
        inputs = [named(self.inputs, name, "input") for name in wrt or self.inputs]
        for output in outputs:
            if output.shape:
                raise output.refusal("it is not one number.", "Give session_adjoint a seed for it.")
        self.require_solution()
        return gradients.gradients(self, outputs, inputs, method, check)

    def adjoint(self, seeds: Json, wrt: list[str] | None = None) -> Json:
        outputs = [named(self.outputs, name, "output") for name in seeds]
        seeded = [(output, as_value(output, seeds[output.name])) for output in outputs]
        inputs = [named(self.inputs, name, "input") for name in wrt or self.inputs]
        self.require_solution()
        return gradients.reverse_product(self, seeded, inputs)
