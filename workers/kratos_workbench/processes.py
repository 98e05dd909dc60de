"""Plumbing shared by the processes that the launcher starts."""

from __future__ import annotations

import atexit
import gc
import os
import site
import sys
import traceback
from pathlib import Path
from typing import Callable, NoReturn


def redirect_output(log_file: str) -> None:
    """Sends everything that Python or C++ prints to a file."""
    log = os.open(log_file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
    os.dup2(log, 1)
    os.dup2(log, 2)
    os.close(log)


def add_installed_packages() -> None:
    """Last, so that what the workbench installed on demand replaces nothing."""
    packages = os.environ.get("KRATOS_WORKBENCH_PACKAGES")
    sys.path += site.getsitepackages([packages]) if packages else []


def enter_case(folder: str, threads: int) -> None:
    """Makes this process what `python MainKratos.py` would be in that folder."""
    import KratosMultiphysics as Kratos

    os.chdir(folder)
    sys.path.insert(0, folder)
    add_installed_packages()
    os.environ["OMP_NUM_THREADS"] = str(threads)
    Kratos.ParallelUtilities.SetNumThreads(threads)


def exit_after(work: Callable[[], None]) -> NoReturn:
    """Ends the process as the interpreter would, without the slow unloading of Kratos."""
    status = 0
    try:
        work()
    except SystemExit as request:
        if isinstance(request.code, int):
            status = request.code
        elif request.code is not None:
            status = 1
            print(request.code, file=sys.stderr)
    except BaseException:
        # First, since printing fails on a full disk.
        status = 1
        traceback.print_exc()
    finally:
        atexit._run_exitfuncs()
        # Output processes close their files in destructors.
        gc.collect()
        os._exit(status)


def start_tick(pid: int | str = "self") -> str | None:
    """When a living process started, which tells it from a later one with the same pid."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return None
    return None if fields[0] == b"Z" else fields[19].decode()


def exit_status(wait_status: int) -> int:
    """The exit code, or minus the signal that ended the process."""
    if os.WIFSIGNALED(wait_status):
        return -os.WTERMSIG(wait_status)
    return os.WEXITSTATUS(wait_status)
