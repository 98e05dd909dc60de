"""Finds the MPI library. Kratos' wheels need one and bring none."""

from __future__ import annotations

import ctypes
import importlib
import sys
from pathlib import Path

from ..kratos_types import Json

# Where the mpich wheel puts it, which is on no search path.
WHEEL_LIBRARY = Path(sys.prefix, "lib", "libmpi.so.12")


def load_library(library: str | None) -> None:
    if library:
        ctypes.CDLL(library, ctypes.RTLD_GLOBAL)


def mpi_support(pip_installed: bool) -> Json:
    """A source build is linked to an MPI of its own, which no other may displace."""
    library = str(WHEEL_LIBRARY) if pip_installed and WHEEL_LIBRARY.exists() else None
    try:
        load_library(library)
        importlib.import_module("KratosMultiphysics.mpi")
    except (ImportError, OSError) as error:
        return {"library": library, "error": str(error)}
    return {"library": library, "error": None}
