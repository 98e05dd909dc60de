"""The names and values of inputs and outputs, as callers give and get them."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..kratos_types import Json
from ..session.lookup import unknown
from .terms import Term, Value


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
