"""The supervisor's side of an MPI job: starts the launcher, and clears up after it."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path
from typing import Callable

from ..json_files import read_json
from ..kratos_types import Json
from ..processes import start_tick
from .rank import rank_file

KILL_SECONDS = 5


def start_ranks(manifest: Json) -> Callable[[], int]:
    rank_file(manifest, 0, "log").parent.mkdir(exist_ok=True)
    threads = {"OMP_NUM_THREADS": str(manifest["omp_threads"])}
    environment = {**manifest["mpi"]["environment"], **os.environ, **threads}
    launcher = subprocess.Popen(
        manifest["command"], stdin=subprocess.DEVNULL, stdout=1, stderr=2, env=environment
    )

    def wait() -> int:
        returncode = launcher.wait()
        for file in files_of_ranks(manifest, "process"):
            end_orphan(read_json(file))
        errors = files_of_ranks(manifest, "error")
        if errors:
            pass_on_error(manifest, min(errors, key=lambda file: file.stat().st_mtime_ns))
        return returncode or int(bool(errors))

    return wait


def files_of_ranks(manifest: Json, suffix: str) -> list[Path]:
    pattern = rank_file(manifest, "*", suffix)
    return list(pattern.parent.glob(pattern.name))


def end_orphan(rank: Json) -> None:
    """Most launchers put each rank in a group of its own, which the job's signals miss."""
    pid, started = rank["pid"], rank["started"]
    if started is None or rank["host"] != socket.gethostname():
        return
    deadline = time.monotonic() + KILL_SECONDS
    while start_tick(pid) == started and time.monotonic() < deadline:
        for kill in (os.killpg, os.kill):
            with contextlib.suppress(ProcessLookupError):
                kill(pid, signal.SIGKILL)
        time.sleep(0.01)


def pass_on_error(manifest: Json, file: Path) -> None:
    """The first failure is the cause. Later ones follow from it."""
    with contextlib.suppress(OSError), open(manifest["events_file"], "a") as events:
        events.write(json.dumps(read_json(file)["event"]) + "\n")
