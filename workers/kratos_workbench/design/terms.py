"""What every input and output of a design offers.

With R the residual (loads minus internal forces) and A = -dR/du, an output is
J = explicit(u, p) + weights . R(u, p), and its gradient is
d explicit/dp + multipliers . dR/dp, at a constant state.
"""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ContextManager

import numpy as np

from ..kratos_types import Json, ModelPart
from ..output.arrays import Array
from ..session.lookup import Refusal, find_part

if TYPE_CHECKING:
    from .design import Design
    from .problem import Problem

Value = Any
RELATIVE_STEP = 1e-5


def no_adjoint(reason: str) -> Refusal:
    hint = 'Ask for method: "finite_differences", which runs the case twice for each input.'
    return Refusal("NoAdjoint", f"No adjoint holds here: {reason}.", hint)


class Term:
    """Made when it is declared, before any solve, so its constructor must be cheap."""

    shape: tuple[int, ...] = ()

    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        self.design, self.name, self.declaration = design, name, declaration
        self.kind: str = declaration["kind"]

    @property
    def problem(self) -> Problem:
        return self.design.problem

    @property
    def part(self) -> ModelPart:
        whole = self.design.stage.GetComputingModelPart()
        return find_part(self.design.stage.model, self.declaration.get("model_part"), whole)

    def value(self) -> Value:
        """A float or an array of `shape`, read from the model as it is now."""
        raise NotImplementedError

    def refusal(self, message: str, hint: str) -> Refusal:
        return Refusal("ValidationError", f"{self.name}: {message}", hint)


class Output(Term):
    """A seed has the output's shape, and makes a number of it."""

    def explicit(self, seed: Value = 1.0) -> float:
        """The seeded value, less what `residual_weights` accounts for."""
        return float(np.sum(seed * self.value()))

    def state_gradient(self, seed: Value = 1.0) -> Array:
        """Of `explicit`, by equation."""
        raise NotImplementedError

    def residual_weights(self, seed: Value = 1.0) -> Array | None:
        return None

    def shape_gradient(self, seed: Value = 1.0) -> Array | None:
        """Of `explicit` at a constant state, as (nodes, 3). None if it must be differenced."""
        return None

    def depends_on(self, term: Input) -> bool:
        """False if `explicit` cannot change with the input at a constant state."""
        return True

    def warnings(self) -> list[str]:
        return []


@dataclass
class Adjoint:
    output: Output
    seed: Value
    # The adjoint solution on the free rows, plus the output's residual weights.
    multipliers: Array
    state_gradient: Array = None


class Input(Term):
    # Whether only conditions read it, so that no element changes with it.
    is_on_conditions = False

    def validate(self, value: Value) -> None:
        """Refuses a value, already known to be finite and of the right shape."""

    def failure(self, values: Json) -> str | None:
        """Why no solve is worth trying with these values of all the inputs."""
        return None

    def needs_new_model(self, value: Value) -> bool:
        """True if a solved model cannot take the value."""
        return False

    def while_building(self, values: Json) -> ContextManager[object]:
        """Surrounds the making of a model on which these values will then be set."""
        return contextlib.nullcontext()

    def set(self, value: Value) -> None:
        """Takes effect in the residual at once, and lasts through later solves."""
        raise NotImplementedError

    def scale(self) -> float:
        """A typical size, of which difference steps are a small share."""
        return float(np.abs(self.value()).max()) or 1.0

    def directions(self) -> list[Value]:
        """Along which `check` takes differences. An input that is an array names its own."""
        return [1.0]

    def residual(self) -> Array:
        """The residual, or just the share of it that this input changes."""
        return (
            self.problem.condition_residual() if self.is_on_conditions else self.problem.residual()
        )

    def sample(self, at: float, adjoints: list[Adjoint]) -> tuple[Array, Array]:
        """The outputs' explicit parts and the residual, at the solved state and another value."""
        self.set(at)
        return self.explicit_parts(adjoints), self.residual()

    def explicit_parts(self, adjoints: list[Adjoint]) -> Array:
        explicit = [
            adjoint.output.explicit(adjoint.seed) if adjoint.output.depends_on(self) else 0.0
            for adjoint in adjoints
        ]
        return np.array(explicit)

    def derivatives(self, adjoints: list[Adjoint]) -> list[Value]:
        """One for each adjoint. This default serves any scalar, and solves nothing."""
        value, step = self.value(), RELATIVE_STEP * self.scale()
        try:
            above, below = self.sample(value + step, adjoints), self.sample(value - step, adjoints)
        finally:
            self.set(value)
        return [
            float(change + adjoint.multipliers @ (above[1] - below[1])) / (2 * step)
            for adjoint, change in zip(adjoints, above[0] - below[0])
        ]
