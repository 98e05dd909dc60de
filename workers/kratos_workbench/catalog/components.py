"""What the core and the imported applications have registered."""

from __future__ import annotations

import contextlib
import importlib
import json
import re
from typing import Any

import KratosMultiphysics as Kratos

from ..kratos_types import Json
from .probing import PROBE_KEY, defaults_in_refusal

KERNEL = Kratos.KratosGlobals.Kernel
VARIABLE_TYPES = {
    "double": KERNEL.HasDoubleVariable,
    "array_1d_3": KERNEL.HasArrayVariable,
    "bool": KERNEL.HasBoolVariable,
    "int": KERNEL.HasIntVariable,
    "unsigned_int": KERNEL.HasUnsignedIntVariable,
    "vector": KERNEL.HasVectorVariable,
    "matrix": KERNEL.HasMatrixVariable,
    "string": KERNEL.HasStringVariable,
    "flags": KERNEL.HasFlagsVariable,
    "array_1d_4": KERNEL.HasArray4Variable,
    "array_1d_6": KERNEL.HasArray6Variable,
    "array_1d_9": KERNEL.HasArray9Variable,
}
# The registry does not say whose a linear solver is.
EIGEN_LIBRARY_SOLVERS = ("sparse_", "pardiso_", "cholmod", "spqr", "umfpack")
# These end the process when asked: they pass the question to an inner law that is not there yet.
WRAPPING_LAWS = ("Wrinkling",)


def components(applications: list[str]) -> Json:
    for name in applications:
        # A broken application is reported by the case that needs it.
        with contextlib.suppress(Exception):
            importlib.import_module(f"KratosMultiphysics.{name}")
    return {
        "elements": listed("Elements", "elements"),
        "conditions": listed("Conditions", "conditions"),
        "laws": [describe_law(*law) for law in sorted(owners("constitutive_laws").items())],
        "variables": [describe_variable(found) for found in listed("Variables", "variables")],
        "linear_solvers": linear_solvers(),
    }


def registry_keys(path: str) -> list[str]:
    keys = Kratos.Registry.keys(path) if Kratos.Registry.HasItem(path) else []
    return [key for group in keys for key in group or []]


def owners(section: str) -> dict[str, str]:
    found = {}
    # The core comes last, since applications register some of its names again.
    for source in sorted(registry_keys(section), key=lambda name: name == "KratosMultiphysics"):
        if source != "all":
            application = "Core" if source == "KratosMultiphysics" else source
            found.update(dict.fromkeys(registry_keys(f"{section}.{source}"), application))
    return found


def listed(heading: str, section: str) -> list[Json]:
    """The kernel prints every name, while the registry has only those that a macro declared."""
    block = str(KERNEL).split(f"\n{heading}:\n")[1].split("\n\n")[0]
    owner = owners(section)
    return [{"name": name, "application": owner.get(name, "Core")} for name in block.split()]


def describe_variable(found: Json) -> Json:
    name = found["name"]
    kind = next((kind for kind, has in VARIABLE_TYPES.items() if has(name)), "other")
    if kind == "double" and KERNEL.GetDoubleVariable(name).IsComponent():
        found["component_of"] = KERNEL.GetDoubleVariable(name).GetSourceVariable().Name()
    return {**found, "type": kind}


def describe_law(name: str, application: str) -> Json:
    dimension, strain_size = ask_law(name, "WorkingSpaceDimension"), ask_law(name, "GetStrainSize")
    # A few plane and axisymmetric laws inherit the answers of a spatial one.
    if name.endswith(("2D", "2DLaw")) and dimension == 3:
        dimension, strain_size = 2, None if strain_size == 6 else strain_size
    return {
        "name": name,
        "application": application,
        "dimension": dimension,
        "strain_size": strain_size,
    }


def ask_law(name: str, question: str) -> int | None:
    if name.startswith(WRAPPING_LAWS):
        return None
    try:
        return int(getattr(KERNEL.GetConstitutiveLaw(name), question)()) or None
    except Exception:
        return None


def linear_solvers() -> list[Json]:
    names = solver_names(Kratos.LinearSolverFactory())
    names += solver_names(Kratos.ComplexLinearSolverFactory())
    return [{"name": name, "application": solver_owner(name)} for name in sorted(set(names))]


def solver_owner(name: str) -> str:
    return "LinearSolversApplication" if name.startswith(EIGEN_LIBRARY_SOLVERS) else "Core"


def solver_names(factory: Any) -> list[str]:
    try:
        factory.Create(Kratos.Parameters(json.dumps({"solver_type": PROBE_KEY})))
    except RuntimeError as error:
        return [name for name in re.findall(r"(?m)^ +(\w+)$", str(error)) if factory.Has(name)]
    return []


def linear_solver_defaults(solver_type: str) -> Json:
    """Of an eigensolver too. Direct solvers validate nothing, so they have no defaults."""
    factory = importlib.import_module("KratosMultiphysics.eigen_solver_factory")
    probe = {"solver_type": solver_type, PROBE_KEY: 0, "linear_solver_settings": {}}
    defaults = None
    try:
        # This one constructs itself without end.
        if solver_type.split(".")[-1] != "scaling":
            factory.ConstructSolver(Kratos.Parameters(json.dumps(probe)))
    except Exception as error:
        defaults = defaults_in_refusal(error)
        if re.search("does not exist|not available|No module named", str(error)):
            return {"defaults": None}
    settings = {**(defaults or {}), "solver_type": solver_type}
    return {
        "defaults": {"settings": settings, "complete": [""] if defaults else [], "accepted": []}
    }
