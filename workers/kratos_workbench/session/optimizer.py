"""SciPy's SLSQP, turned inside out: it asks the service for values and waits for the answers."""

from __future__ import annotations

import queue
import threading
import warnings
from typing import Any, Callable

import numpy as np

from ..kratos_types import Json

# Where the solver fails, so that the line search steps back.
PENALTY = 1e6
# SLSQP also stops when a badly scaled step is merely small, so it is restarted with new scales.
ROUNDS = 4
STATIONARY = 1e-2
FLAT = 1e-4
ACTIVE = 1e-5
NO_STEP = 1e-6


class AbandonedError(Exception):
    pass


class ScaledProblem:
    """Inputs, objective and constraints, all of order one around a point."""

    def __init__(self, ask: Callable[[str, Any], Any], problem: Json, origin: Any) -> None:
        self.ask, self.origin = ask, origin
        self.met_failure = False
        self.lower, self.upper = np.array(problem["lower"]), np.array(problem["upper"])
        span = self.upper - self.lower
        keeps_sign = self.lower * self.upper > 0
        self.unit = np.where(keeps_sign, np.minimum(np.abs(origin), span), span)
        self.bounds = (
            np.column_stack([self.lower - origin, self.upper - origin]) / self.unit[:, None]
        )

        values = ask("values", origin)
        self.first_value = values[0]
        self.objective_unit = np.linalg.norm(ask("gradients", origin)[0] * self.unit) or 1.0
        sides = [
            (row, limit, sign / (abs(limit) or abs(values[row]) or 1.0))
            for row, limits in enumerate(problem["limits"], start=1)
            for limit, sign in zip(limits, (1, -1))
            if limit is not None
        ]
        self.rows = np.array([row for row, _, _ in sides], int)
        self.limits = np.array([limit for _, limit, _ in sides])
        self.factors = np.array([factor for _, _, factor in sides])

    def inputs(self, point: Any) -> Any:
        return np.clip(self.origin + point * self.unit, self.lower, self.upper)

    def objective(self, point: Any) -> float:
        values = self.ask("values", self.inputs(point))
        self.met_failure |= values is None
        return PENALTY if values is None else (values[0] - self.first_value) / self.objective_unit

    def margins(self, point: Any) -> Any:
        values = self.ask("values", self.inputs(point))
        if values is None:
            return np.full(len(self.rows), -PENALTY)
        return (values[self.rows] - self.limits) * self.factors

    def gradient(self, point: Any) -> Any:
        return self.ask("gradients", self.inputs(point))[0] * self.unit / self.objective_unit

    def margin_gradients(self, point: Any) -> Any:
        rows = self.ask("gradients", self.inputs(point))[self.rows]
        return rows * self.unit * self.factors[:, None]

    def is_optimal(self) -> bool:
        """Whether the first-order conditions hold at the origin."""
        from scipy.optimize import nnls

        point = np.zeros(len(self.origin))
        margins, axes = self.margins(point), np.eye(len(point))
        if (margins < -ACTIVE).any():
            return False
        blocked = np.vstack(
            [
                self.margin_gradients(point)[margins <= ACTIVE],
                axes[self.bounds[:, 0] >= -ACTIVE],
                -axes[self.bounds[:, 1] <= ACTIVE],
            ]
        )
        gradient = self.gradient(point)
        rest = nnls(blocked.T, gradient)[1] if len(blocked) else np.linalg.norm(gradient)
        return bool(
            rest <= STATIONARY or rest * self.objective_unit <= FLAT * abs(self.first_value)
        )

    def solve(self, tolerance: float) -> Any:
        from scipy.optimize import minimize

        margins = {"type": "ineq", "fun": self.margins, "jac": self.margin_gradients}
        return minimize(
            self.objective,
            np.zeros(len(self.origin)),
            jac=self.gradient,
            method="SLSQP",
            bounds=self.bounds,
            constraints=[margins] if len(self.rows) else [],
            # The service counts the iterations, and pauses.
            options={"ftol": tolerance, "maxiter": 10_000},
        )


def minimise(ask: Callable[[str, Any], Any], problem: Json) -> Json:
    start = np.clip(np.array(problem["start"], float), problem["lower"], problem["upper"])
    if ask("values", start) is None:
        return {"x": start.tolist(), "converged": False, "reason": "The start has no solution."}
    scaled = ScaledProblem(ask, problem, start)
    for _ in range(ROUNDS):
        result = scaled.solve(problem["tolerance"])
        reached = scaled.inputs(result.x)
        if ask("values", reached) is None:
            reason = "The solver failed at every step from here. Narrow the bounds."
            return {"x": scaled.origin.tolist(), "converged": False, "reason": reason}
        stayed = np.abs(result.x).max() <= NO_STEP
        # At a minimum of zero, there is nothing to measure the gradient against.
        is_settled = stayed and result.success and not scaled.met_failure
        scaled = ScaledProblem(ask, problem, reached)
        if is_settled or scaled.is_optimal():
            reason = "No small change within the bounds and constraints lowers the objective."
            return {"x": reached.tolist(), "converged": True, "reason": reason}
        if stayed:
            break
    reason = f"It stalled short of an optimum. SLSQP said: {result.message}."
    return {"x": reached.tolist(), "converged": False, "reason": reason}


class Optimizer:
    """Its thread runs only while the worker waits for it, and never touches Kratos."""

    def __init__(self, problem: Json) -> None:
        self.wishes: queue.Queue[Json | Exception] = queue.Queue()
        self.answers: queue.Queue[Any] = queue.Queue()
        self.known: dict[str, tuple[Any, Any]] = {}
        threading.Thread(target=self.run, args=(problem,), daemon=True).start()

    def run(self, problem: Json) -> None:
        warnings.filterwarnings("ignore", "Values in x were outside bounds")
        try:
            self.wishes.put({"wants": "nothing", **minimise(self.ask, problem)})
        except Exception as error:
            self.wishes.put(error)

    def ask(self, wants: str, x: Any) -> Any:
        if wants not in self.known or not np.array_equal(self.known[wants][0], x):
            self.wishes.put({"wants": wants, "x": x.tolist()})
            answer = self.answers.get()
            if answer is AbandonedError:
                raise AbandonedError
            self.known[wants] = x.copy(), None if answer is None else np.array(answer, float)
        return self.known[wants][1]

    def next_wish(self) -> Json:
        wish = self.wishes.get()
        if isinstance(wish, Exception):
            raise wish
        return wish


running: list[Optimizer] = []


def start(_live: object, **problem: Any) -> Json:
    while running:
        running.pop().answers.put(AbandonedError)
    running.append(Optimizer(problem))
    return running[0].next_wish()


def answer(_live: object, answer: Any) -> Json:
    running[0].answers.put(answer)
    return running[0].next_wish()
