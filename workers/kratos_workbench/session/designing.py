"""The session's design: its operations, and what the other operations mean for it."""

from __future__ import annotations

from typing import Any, Callable
from unittest import mock

import KratosMultiphysics as Kratos
from KratosMultiphysics import kratos_utilities

from ..convergence import ConvergenceMonitor
from ..design.coverage import needs_fresh_start
from ..design.design import Design
from ..design.shape.surface_input import describe_surface
from ..design.stepping import without_output
from ..kratos_types import Json, Stage
from .live_model import LiveModel
from .lookup import Refusal
from .materials import needs_new_elements

CHANGES = ("set_nodal_values", "set_parameters", "exec_python")


class SessionDesign:
    """Lasts from one build of the model to the next."""

    def __init__(self, live: LiveModel, request: Json, parameters: str) -> None:
        self.live, self.request, self.parameters = live, request, parameters
        self.changes: list[Callable[[LiveModel], Json]] = []
        self.candidates: list[LiveModel] = []
        self.declared: Design | None = None
        self.all_converged = True
        self.is_at_solution = False

    @property
    def design(self) -> Design:
        if self.declared is None:
            self.declared = Design(self.live.stage, {}, self.live.monitor, self.rebuild)
            self.follow_steps()
        return self.declared

    def rebuild(self, keeps_output: bool) -> tuple[Stage, ConvergenceMonitor]:
        """The case from its start, with the changes that were made in the session."""
        parameters = Kratos.Parameters(self.parameters)
        text = (parameters if keeps_output else without_output(parameters)).WriteJsonString()
        # An output process empties its folder as it starts, and the session has files there.
        with mock.patch.object(kratos_utilities, "DeleteDirectoryIfExisting"):
            live = LiveModel(self.request["entry"], self.request["log_file"], text)
        for change in self.changes:
            change(live)
        if keeps_output:
            self.candidates.append(live)
        return live.stage, live.monitor

    def run(self, operation: str, function: Callable[..., Json], arguments: Json) -> Json:
        """Any other operation on the model, after which the design's state may be stale."""
        if operation != "step" and operation not in CHANGES:
            return function(self.live, **arguments)
        try:
            result = function(self.live, **arguments)
        except Refusal:
            raise
        except Exception:
            self.all_converged = self.is_at_solution = False
            self.follow_steps()
            raise
        if operation == "step":
            self.all_converged = self.all_converged and result["verdict"]["converged"]
        else:
            self.changes.append(lambda live: function(live, **arguments))
        if operation == "set_parameters" and arguments.get("material"):
            self.renew_elements(arguments["material"])
        self.is_at_solution = operation == "step" and result["clock"]["finished"]
        self.follow_steps()
        return result

    def renew_elements(self, material: Json) -> None:
        """No step was taken, but a look at the stresses may have fixed their stiffness."""
        part = self.live.named_part(material.get("model_part"))
        if needs_new_elements(part, material["variable"]):
            self.design.adopt(self.design.anew(self.design.input_values(), keeps_output=True))
            self.follow_design()

    def follow_design(self) -> None:
        """The session goes on with the model that the design has taken."""
        for candidate in self.candidates:
            if candidate.stage is self.design.stage:
                candidate.namespace, self.live = self.live.namespace, candidate
        self.candidates = []

    def follow_steps(self) -> None:
        design = self.declared
        if design is None:
            return
        design.invalidate()
        self.live.design_fields = {}
        if not (self.is_at_solution and self.all_converged):
            return
        # A change in the middle of a history is not what a run from the start would give.
        if not (self.changes and needs_fresh_start(design.stage, design.groups)):
            design.accept()

    def declare(self, declarations: Json) -> Json:
        self.design.declare(declarations)
        return self.design.describe()

    def evaluate(self, inputs: Json) -> Json:
        try:
            evaluation = self.design.evaluate(inputs)
        finally:
            self.follow_design()
        if evaluation["converged"]:
            self.all_converged = True
            doubts = self.live.monitor.doubts(self.live.sources, is_last=False)
            evaluation["warnings"] = list(dict.fromkeys(evaluation["warnings"] + doubts))
        return {**evaluation, "clock": self.live.clock(), "digest": self.live.digest()[0]}

    def surface(self, input: str | None = None) -> Json:
        return describe_surface(self.design, input)

    def estimate_errors(self, of: list[str]) -> Json:
        # This needs SciPy, which the launcher must not import.
        from ..design.estimate import estimate_errors

        estimates = estimate_errors(self.design, of)
        return {"estimates": {name: found.reply() for name, found in estimates.items()}}

    def answer(self, operation: str, arguments: Json) -> Json:
        try:
            result: Json = OPERATIONS[operation](self, **arguments)
            return result
        finally:
            # What other models printed must not count against the next step of this one.
            self.live.monitor.log.seek(0, 2)
            self.live.design_fields = self.design.fields


def on_design(method: str) -> Callable[..., Any]:
    return lambda session, **arguments: getattr(session.design, method)(**arguments)


OPERATIONS: dict[str, Callable[..., Json]] = {
    "design_declare": SessionDesign.declare,
    "design_evaluate": SessionDesign.evaluate,
    "design_gradients": on_design("gradients"),
    "design_adjoint": on_design("adjoint"),
    "design_surface": SessionDesign.surface,
    "design_error_estimate": SessionDesign.estimate_errors,
    "design_state": on_design("state"),
}
