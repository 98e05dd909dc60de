"""What a series of meshes proves about the error of the last one."""

from __future__ import annotations

from dataclasses import dataclass

SAFETY_FACTOR = 2.0
FEWEST_MESHES = 3
# Where the indicators shrink more slowly than this, they say little of what is left.
SLOWEST_RATE = 0.85
ROUNDING = 1e-8
# A singular stress grows by a tenth or more each time that its cells are halved.
SETTLED_PEAK = 0.04
STEPS_TO_DIVERGE = 4


@dataclass
class Reading:
    value: float
    estimate: float
    # The sum of the indicators' sizes, in which errors of opposite sign do not cancel.
    spread: float
    # The highest stress, for an output that is made of stresses.
    peak: float | None = None

    @property
    def corrected(self) -> float:
        return self.value + self.estimate

    @property
    def is_exact_for_its_shape(self) -> bool:
        """As a mass is, or a reaction that statics determines."""
        return self.spread <= ROUNDING * abs(self.value)


def peak_growth(before: Reading, after: Reading) -> float:
    return after.peak / before.peak - 1 if before.peak and after.peak else 0.0


def error_bound(readings: list[Reading]) -> float | None:
    """Relative. None unless the earlier meshes bear the estimate out.

    The error is the estimate plus the error of the corrected value. That is taken as the
    corrected value's last change, or all that would follow at the rate that has been seen.
    """
    if len(readings) < FEWEST_MESHES or readings[-1].value == 0:
        return None
    first, before, last = readings[-3:]
    drift = abs(last.corrected - before.corrected)
    if last.is_exact_for_its_shape:
        if drift <= ROUNDING * abs(last.value):
            return SAFETY_FACTOR * ROUNDING
        left, left_before = drift, abs(before.corrected - first.corrected)
    else:
        left, left_before = last.spread, before.spread
    if not left < SLOWEST_RATE * left_before or drift > left_before:
        return None
    if abs(peak_growth(before, last)) > SETTLED_PEAK:
        return None
    rate = left / left_before
    error = SAFETY_FACTOR * (abs(last.estimate) + drift * max(1.0, rate / (1 - rate)))
    smallest_exact = abs(last.value) - error
    return error / smallest_exact if smallest_exact > 0 else None


def is_diverging(readings: list[Reading]) -> bool:
    """The value runs one way, in steps that do not shrink."""
    recent = readings[-STEPS_TO_DIVERGE - 1 :]
    if len(recent) <= STEPS_TO_DIVERGE:
        return False
    steps = [after.value - before.value for before, after in zip(recent, recent[1:])]
    if abs(steps[0]) <= ROUNDING * abs(recent[-1].value):
        return False
    return all(step / steps[0] > SLOWEST_RATE for step in steps)


def has_singular_peak(readings: list[Reading]) -> bool:
    recent = readings[-STEPS_TO_DIVERGE - 1 :]
    growth = [peak_growth(before, after) for before, after in zip(recent, recent[1:])]
    return len(growth) == STEPS_TO_DIVERGE and min(growth) > 2 * SETTLED_PEAK
