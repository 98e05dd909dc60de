"""Listens to the methods of one Python object without changing what they do."""

from __future__ import annotations

from typing import Any, Callable


def call_before(target: object, method: str, listener: Callable[[], None]) -> None:
    original = getattr(target, method)

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        listener()
        return original(*arguments, **keywords)

    setattr(target, method, wrapper)


def call_after(target: object, method: str, listener: Callable[[Any], None]) -> None:
    """The listener gets what the method returned."""
    original = getattr(target, method)

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        result = original(*arguments, **keywords)
        listener(result)
        return result

    setattr(target, method, wrapper)
