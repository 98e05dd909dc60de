"""Several of meshio's readers wait for ever for a line that a cut file does not have."""

from __future__ import annotations

import io
from contextlib import contextmanager
from typing import Any, Iterator
from unittest.mock import patch

MAX_READS_AT_END = 1000


class GuardedFile(io.FileIO):
    reads_at_end = 0

    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer) or 0
        self.reads_at_end = 0 if count else self.reads_at_end + 1
        if self.reads_at_end > MAX_READS_AT_END:
            raise ValueError("it is cut short")
        return count


@contextmanager
def refusing_endless_reads(guarded: str) -> Iterator[None]:
    """The readers open the file themselves, so `open` is the one place to step in."""

    def guarded_open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if str(file) != guarded or mode not in ("r", "rt", "rb") or args or options:
            return io.open(file, mode, *args, **options)  # noqa: UP020
        binary = io.BufferedReader(GuardedFile(guarded))
        return binary if mode == "rb" else io.TextIOWrapper(binary)

    with patch("builtins.open", guarded_open):
        yield
