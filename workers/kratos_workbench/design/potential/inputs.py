"""The angle of attack and the Mach number."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Callable

from ...kratos_types import Json
from ..terms import Adjoint, Input, Value, no_adjoint
from .stream import FreeStream, stream_of

if TYPE_CHECKING:
    from ..design import Design

STEEPEST_DEGREES = 45


def require_perturbation_form(stream: FreeStream) -> None:
    if not stream.process.perturbation_field:
        raise no_adjoint("the inflow's potential changes too, unlike with perturbation elements")


class StreamInput(Input):
    def __init__(self, design: Design, name: str, declaration: Json) -> None:
        super().__init__(design, name, declaration)
        self.stream = stream_of(self)
        self.follow_wake: Callable[[], None] | None = None

    def write(self, value: float) -> None:
        raise NotImplementedError

    def set(self, value: Value) -> None:
        if self.follow_wake is None:
            with self.stream.changing():
                self.write(value)
            return
        self.write(value)
        self.stream.publish()
        self.follow_wake()

    def derivatives(self, adjoints: list[Adjoint]) -> list[Value]:
        require_perturbation_form(self.stream)
        with self.stream.frozen_wake() as self.follow_wake:
            try:
                return super().derivatives(adjoints)
            finally:
                self.follow_wake = None


class AngleOfAttack(StreamInput):
    def value(self) -> float:
        return round(math.degrees(self.stream.process.angle_of_attack), 13)

    def write(self, value: float) -> None:
        self.stream.process.angle_of_attack = math.radians(value)

    def scale(self) -> float:
        return 1.0

    def validate(self, value: Value) -> None:
        if abs(value) > STEEPEST_DEGREES:
            hint = f"Keep it within {STEEPEST_DEGREES} degrees. A real aerofoil stalls far sooner."
            raise self.refusal(f"no wake leaves the trailing edge at {value:g} degrees.", hint)


class MachNumber(StreamInput):
    def value(self) -> float:
        return float(self.stream.process.free_stream_mach)

    def write(self, value: float) -> None:
        self.stream.process.free_stream_mach = float(value)

    def validate(self, value: Value) -> None:
        if not 0 < value < 1:
            raise self.refusal(f"Mach {value:g} is not a subsonic stream.", "Give one in (0, 1).")
