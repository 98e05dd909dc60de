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
from ..session.lookup import Refusal
from . import coverage, evaluation, gradients
from .problem import Problem
from .registry import INPUTS, OUTPUTS, term_class
from .stepping import Rebuild, quiet_monitor, rebuild_like, solve_to_end
from .terms import Input, Output, no_adjoint
from .values import as_value, changed, named, plain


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

    def adopt(self, fresh: Design) -> None:
        vars(self).update(vars(fresh))
        for term in (*self.known_inputs.values(), *self.outputs.values()):
            term.design = self

    def evaluate(self, inputs: Json) -> Json:
        return evaluation.evaluate(self, inputs)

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
