from __future__ import annotations

from typing import Callable

Report = Callable[[str], None]


class Refusal(Exception):
    """A failure that the user can understand and mend."""

    def __init__(self, kind: str, message: str, hint: str) -> None:
        super().__init__(message)
        self.kind = kind
        self.hint = hint
