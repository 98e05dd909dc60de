"""Leads a job's process group, runs its solver and records how that ended. Needs no service."""

from __future__ import annotations

import contextlib
import hashlib
import json
import math
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Callable, Iterator

from . import full_disk, runner
from .core_queue import PlaceInQueue
from .json_files import read_json, reserve_room, write_json_atomically
from .kratos_types import Json
from .mpi.launch import start_ranks
from .processes import exit_status, start_tick
from .result_index import ResultIndex

# A job looks again sooner, the nearer it is to the head of the queue.
PAUSE_PER_ROUND_SECONDS = 0.015
ROOM_FOR_END = 1024


class Supervisor:
    def __init__(self, job_dir: Path, forks: bool) -> None:
        self.job_dir = job_dir
        self.forks = forks
        self.manifest = read_json(job_dir / "manifest.json")
        self.meta = read_json(job_dir / "meta.json")

    @property
    def is_cancelled(self) -> bool:
        return (self.job_dir / "cancel").exists()

    def record(self, **changes: object) -> None:
        self.meta.update(changes)
        write_json_atomically(self.job_dir / "meta.json", self.meta)

    def claim(self) -> bool:
        """True for just one of all the supervisors that are ever started on this folder."""
        if self.meta["state"] != "queued":
            return False
        try:
            (self.job_dir / "claim").touch(exist_ok=False)
        except FileExistsError:
            return False
        self.record(pid=os.getpid(), pid_started=start_tick())
        return True

    def run(self) -> None:
        with self.cores():
            end = {"state": "cancelled"} if self.is_cancelled else self.solve()
        self.record(**end, waiting=None, finished_at=time.time())

    @contextlib.contextmanager
    def cores(self) -> Iterator[None]:
        asked = self.manifest.get("queue")
        if not asked:
            yield
            return
        job_id, machine_cores = self.manifest["job_id"], asked["machine_cores"]
        place = PlaceInQueue(Path(asked["folder"]), job_id, asked["cores"], machine_cores)
        with contextlib.closing(place):
            while (ahead := place.jobs_in_the_way()) and not self.is_cancelled:
                waiting = {
                    "cores": asked["cores"],
                    "machine_cores": machine_cores,
                    "jobs_ahead": len(ahead),
                    "first_job_id": ahead[0],
                }
                if waiting != self.meta.get("waiting"):
                    self.record(waiting=waiting)
                time.sleep(PAUSE_PER_ROUND_SECONDS * math.ceil(len(ahead) / machine_cores))
            yield

    def solve(self) -> Json:
        has_waited = self.meta.get("waiting") or self.meta.get("slurm")
        if has_waited and not self.manifest["isolate"]:
            self.meta["warnings"] += warn_of_edits(self.manifest)
        self.record(state="running", waiting=None, started_at=time.time())
        reserve_room(self.job_dir / "meta.json", len(json.dumps(self.meta)) + ROOM_FOR_END)
        index = ResultIndex(self.manifest)
        index.publish()
        wait = self.start_solver()
        # A cancel signals the whole group. The solver ends; this process stays to record it.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)

        ended = threading.Event()
        publisher = threading.Thread(target=index.publish_until, args=(ended,))
        publisher.start()
        returncode = wait()
        ended.set()
        publisher.join()

        if not self.is_cancelled and full_disk.ran_out_of_room(self.manifest):
            return {"state": "failed", "returncode": returncode, "error": full_disk.DISK_FULL}
        cut_short = "cancelled" if self.is_cancelled else "failed"
        return {"state": "succeeded" if returncode == 0 else cut_short, "returncode": returncode}

    def start_solver(self) -> Callable[[], int]:
        """Gives the function that waits for its exit status."""
        if self.manifest.get("mpi"):
            return start_ranks(self.manifest)
        return fork_solver(self.manifest) if self.forks else spawn_solver(self.job_dir)


def main(request: Json) -> None:
    supervisor = Supervisor(Path(request["job_dir"]), request["forks"])
    if supervisor.claim():
        supervisor.run()
        end_stragglers()


def warn_of_edits(manifest: Json) -> list[str]:
    """A job in place reads the case when its turn comes, which may be long after its check."""
    folder = Path(manifest["execution_case_dir"])
    return [
        f"{name} changed while this job was queued, and was run as it was then, unchecked."
        for name, digest in manifest["input_hashes"].items()
        if (folder / name).is_file()
        and hashlib.sha256((folder / name).read_bytes()).hexdigest() != digest
    ]


def fork_solver(manifest: Json) -> Callable[[], int]:
    pid = os.fork()
    if pid == 0:
        runner.solve(manifest)
    return lambda: exit_status(os.waitpid(pid, 0)[1])


def spawn_solver(job_dir: Path) -> Callable[[], int]:
    command = [sys.executable, "-u", "-m", __package__, "solve", str(job_dir / "manifest.json")]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=1, stderr=2).wait


def end_stragglers() -> None:
    if os.name == "posix" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
