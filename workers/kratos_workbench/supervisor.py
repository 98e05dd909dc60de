"""Leads a job's process group, runs its solver and records how that ended. Needs no service."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Callable

from . import runner
from .json_files import read_json, write_json_atomically
from .kratos_types import Json
from .processes import exit_status
from .result_index import ResultIndex


def main(request: Json) -> None:
    job_dir = Path(request["job_dir"])
    manifest = read_json(job_dir / "manifest.json")
    meta = read_json(job_dir / "meta.json")
    cancel_request = job_dir / "cancel"

    def record(**changes: object) -> None:
        meta.update(changes)
        write_json_atomically(job_dir / "meta.json", meta)

    if cancel_request.exists():
        record(state="cancelled", finished_at=time.time())
        return
    record(state="running", pid=os.getpid(), pid_started=start_tick(), started_at=time.time())
    index = ResultIndex(manifest)
    index.publish()
    wait = fork_solver(manifest) if request["forks"] else spawn_solver(job_dir)
    # A cancel signals the whole group. The solver ends; this process stays to record it.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)

    ended = threading.Event()
    publisher = threading.Thread(target=index.publish_until, args=(ended,))
    publisher.start()
    returncode = wait()
    ended.set()
    publisher.join()

    cut_short = "cancelled" if cancel_request.exists() else "failed"
    state = "succeeded" if returncode == 0 else cut_short
    record(state=state, returncode=returncode, finished_at=time.time())
    end_stragglers()


def fork_solver(manifest: Json) -> Callable[[], int]:
    pid = os.fork()
    if pid == 0:
        runner.solve(manifest)
    return lambda: exit_status(os.waitpid(pid, 0)[1])


def spawn_solver(job_dir: Path) -> Callable[[], int]:
    command = [sys.executable, "-u", "-m", __package__, "solve", str(job_dir / "manifest.json")]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=1, stderr=2).wait


def start_tick() -> str | None:
    """When this process started, which tells it from a later one with the same pid."""
    with contextlib.suppress(OSError):
        return Path("/proc/self/stat").read_text().rpartition(")")[2].split()[19]
    return None


def end_stragglers() -> None:
    if os.name == "posix" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
