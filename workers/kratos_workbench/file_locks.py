"""Locks on open files. The system frees them when their holder dies, however it does."""

from __future__ import annotations

import sys
from typing import IO

if sys.platform == "win32":
    import msvcrt

    def lock(file: IO[bytes]) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def lock(file: IO[bytes]) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def try_lock(file: IO[bytes]) -> bool:
    """False if another process holds it. Closing the file unlocks it."""
    try:
        lock(file)
    except (BlockingIOError, PermissionError):
        return False
    return True
