"""One rank of a job, under any launcher. Its log is set up before Kratos is imported."""

from __future__ import annotations

import contextlib
import ctypes
import gc
import os
import socket
import sys
import traceback
from pathlib import Path
from typing import NoReturn

from ..json_files import write_json_atomically
from ..kratos_types import Json
from ..processes import exit_after, redirect_output, start_tick
from .runtime import load_library

RANK_VARIABLES = ("OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "SLURM_PROCID")


def rank_file(manifest: Json, rank: int | str, suffix: str) -> Path:
    return Path(manifest["log_file"]).with_name("ranks") / f"rank-{rank}.{suffix}"


def main(manifest: Json) -> NoReturn:
    rank = next((int(os.environ[name]) for name in RANK_VARIABLES if name in os.environ), 0)
    # Rank 0 writes to the job's log itself. Through the launcher, a solver's complaint could
    # arrive after its step had been judged.
    log_file = str(rank_file(manifest, rank, "log")) if rank else manifest["log_file"]
    redirect_output(log_file)
    identity = {"pid": os.getpid(), "started": start_tick(), "host": socket.gethostname()}
    write_json_atomically(rank_file(manifest, rank, "process"), {"version": 1, **identity})
    exit_after(lambda: solve_or_abort(manifest, rank, log_file))


def solve_or_abort(manifest: Json, rank: int, log_file: str) -> None:
    """A rank that fails leaves at once. A tidy exit would wait for ranks that wait for it."""
    try:
        solve(manifest, rank, log_file)
    except SystemExit as request:
        if request.code:
            abort(request.code if isinstance(request.code, int) else 1)
    except BaseException:
        abort(1)
    # Output processes may still talk to each other as they are destroyed.
    gc.collect()
    finalize()


def solve(manifest: Json, rank: int, log_file: str) -> None:
    load_library(manifest["mpi"]["library"])
    sys.argv.append("--using-mpi")
    from .. import runner
    from . import world

    def keep_error(event: Json) -> None:
        error = {**event, "rank": rank}
        write_json_atomically(rank_file(manifest, rank, "error"), {"version": 1, "event": error})

    asked = manifest["mpi"]["ranks"]
    if world.size() != asked:
        mismatch = RuntimeError(
            f"MPI sees {world.size()} of the {asked} ranks, so each would solve the whole case."
            " The launcher must belong to the MPI that Kratos uses: set KRATOS_MPI_LAUNCHER."
        )
        keep_error({"type": "error", "exception": "MpiMismatch", "message": str(mismatch)})
        raise mismatch
    with runner.reporting(manifest["events_file"] if rank == 0 else os.devnull) as report:
        runner.run_and_report({**manifest, "log_file": log_file}, report, keep_error)


def abort(status: int) -> NoReturn:
    with contextlib.suppress(OSError):
        traceback.print_exc()
    os._exit(status)


def finalize() -> None:
    """Kratos does this as it unloads, which is skipped. Without it a launcher sees a crash."""
    library = ctypes.CDLL("msmpi" if sys.platform == "win32" else None)
    library.MPI_Finalize()
