"""Short operations. Each runs in a process of its own, so a crash costs only that one."""

from __future__ import annotations

import importlib
import os
import platform
import sys
import traceback
from typing import Callable

import KratosMultiphysics as Kratos

from .catalog.components import components, linear_solver_defaults
from .catalog.documentation import documentation
from .catalog.probing import KRATOS_FOLDER
from .catalog.process_defaults import process_defaults, process_modules
from .catalog.solver_defaults import solver_defaults, solver_types
from .channel import Channel
from .kratos_types import Json
from .mmg import remesh
from .mpi.runtime import mpi_support


def applications() -> list[str]:
    return sorted(path.parent.name for path in KRATOS_FOLDER.glob("*Application/__init__.py"))


def import_applications(names: list[str]) -> Json:
    """Imports each application and gives the errors by name."""
    errors = {}
    for name in names:
        try:
            importlib.import_module(f"KratosMultiphysics.{name}")
        except Exception as error:
            errors[name] = str(error)
    return {"errors": errors}


def check() -> Json:
    return {
        "version": Kratos.Kernel.Version(),
        "build_type": Kratos.Kernel.BuildType(),
        "python_version": platform.python_version(),
        "python_executable": sys.executable,
        "kratos_module_path": Kratos.__file__,
        "is_distributed": Kratos.IsDistributedRun(),
        "compiled_applications": applications(),
        "pip_installed": any(KRATOS_FOLDER.parent.glob("[kK]ratos[mM]ultiphysics-*.dist-info")),
    }


def read_mdpa(file: str) -> Json:
    import_applications(applications())
    model = Kratos.Model()
    part = model.CreateModelPart("Main")
    options = Kratos.IO.READ | Kratos.IO.SKIP_TIMER | Kratos.IO.IGNORE_VARIABLES_ERROR
    try:
        Kratos.ModelPartIO(os.path.splitext(file)[0], options).ReadModelPart(part)
    except RuntimeError as error:
        return {"ok": False, "error": str(error)}
    return {
        "ok": True,
        "num_nodes": part.NumberOfNodes(),
        "num_elements": part.NumberOfElements(),
        "num_conditions": part.NumberOfConditions(),
    }


OPERATIONS: dict[str, Callable[..., Json]] = {
    "check": check,
    "import_applications": import_applications,
    "mpi_support": mpi_support,
    "read_mdpa": read_mdpa,
    "remesh": remesh,
    "components": components,
    "documentation": documentation,
    "linear_solver_defaults": linear_solver_defaults,
    "process_defaults": process_defaults,
    "process_modules": process_modules,
    "solver_defaults": solver_defaults,
    "solver_types": solver_types,
}


def main(request: Json) -> None:
    channel = Channel(request["channel"])
    try:
        channel.send({"result": OPERATIONS[request["operation"]](**request["arguments"])})
    except Exception as error:
        traceback.print_exc()
        channel.send({"error": str(error)})
