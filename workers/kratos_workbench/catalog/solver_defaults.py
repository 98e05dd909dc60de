"""Builds a solver as its application's wrapper does, and notes each validation on the way."""

from __future__ import annotations

import contextlib
import importlib
import json
import re
import sys
import traceback
from pathlib import Path

import KratosMultiphysics as Kratos

from ..kratos_types import Json
from .probing import (
    KRATOS_FOLDER,
    PROBE_KEY,
    as_json,
    read_source,
    scratch_directory,
    translated_keys,
)

VALIDATIONS = ("ValidateAndAssignDefaults", "RecursivelyValidateAndAssignDefaults")
# Read by name, so that no defaults show them.
READ_KEYS = {
    "model_import_settings": [
        "input_filename",
        "skip_timer",
        "ignore_variables_not_in_solution_step_data",
        "reorder",
        "reorder_consecutive",
        "restart_load_file_label",
        "load_restart_files_from_folder",
        "input_output_path",
        "serializer_trace",
    ],
    "builder_and_solver_settings": ["use_block_builder", "use_lagrange_BS"],
    "time_stepping": ["time_step", "time_step_table"],
}


def wrappers() -> dict[str, Path]:
    files = sorted(KRATOS_FOLDER.glob("*Application/python_solvers_wrapper*.py"))
    return {file.parent.name: file for file in files if not re.search("adjoint|adapt", file.name)}


def solver_types() -> Json:
    """By application."""
    compared = re.compile(r"""solver_type\s*==\s*["'](\w+)["']""")
    return {
        application: list(dict.fromkeys(compared.findall(read_source(file))))
        for application, file in wrappers().items()
    }


def solver_defaults(application: str, outline: Json, parallel_type: str) -> Json:
    owners = {name: owner for owner, names in reversed(solver_types().items()) for name in names}
    outline = without_custom_solvers(outline, set(owners))
    recorder = Recorder(Kratos.Parameters(json.dumps(outline)))
    for name in VALIDATIONS:
        setattr(Kratos.Parameters, name, lambda given, defaults: recorder.note(given, defaults))
    with scratch_directory():
        construct(application, recorder.root, parallel_type)
        # A coupled solver may want more than the outline before it makes its inner ones.
        for key, inner in outline.items():
            is_inner = key.endswith("solver_settings") and key in recorder.defaults.get((), {})
            if is_inner and inner.get("solver_type") and (key,) not in recorder.defaults:
                construct(owners[inner["solver_type"]], recorder.root[key], parallel_type)
    return {"defaults": recorder.result()}


def construct(application: str, settings: Kratos.Parameters, parallel_type: str) -> None:
    # What was noted before a failure still holds.
    with contextlib.suppress(Exception):
        name = f"KratosMultiphysics.{application}.{wrappers()[application].stem}"
        wrapper = importlib.import_module(name)
        wrapper.CreateSolverByParameters(Kratos.Model(), settings, parallel_type)


def without_custom_solvers(outline: Json, stock: set[str]) -> Json:
    """A wrapper would import a solver_type that it does not know as a module."""
    kept = {
        key: without_custom_solvers(value, stock) if isinstance(value, dict) else value
        for key, value in outline.items()
    }
    if "solver_type" in kept and kept["solver_type"] not in stock:
        kept["solver_type"] = ""
    return kept


class Recorder:
    def __init__(self, root: Kratos.Parameters) -> None:
        self.root = root
        self.defaults: dict[tuple[str, ...], Json] = {}
        self.owners: dict[tuple[str, ...], type] = {}

    def note(self, given: Kratos.Parameters, defaults: Kratos.Parameters) -> None:
        path = self.path_of(given)
        if path is not None:
            self.defaults[path] = {**self.defaults.get(path, {}), **as_json(defaults)}
            self.owners.setdefault(path, self.validating_class())
        given.RecursivelyAddMissingParameters(defaults)
        if given.Has("model_part_name") and not given["model_part_name"].GetString():
            given["model_part_name"].SetString(f"Part{len(self.defaults)}")
        if given.Has("domain_size") and given["domain_size"].GetInt() < 2:
            given["domain_size"].SetInt(2)

    def validating_class(self) -> type:
        """Of the nearest method under way: contact solvers validate through a plain function."""
        callers = (frame.f_locals.get("self") for frame, _ in traceback.walk_stack(sys._getframe()))
        return next(type(caller) for caller in callers if caller is not None and caller is not self)

    def path_of(self, given: Kratos.Parameters) -> tuple[str, ...] | None:
        """Parameters do not know their place, so a mark is left in them and looked for."""
        given.AddEmptyValue(PROBE_KEY)
        pending: list[tuple[tuple[str, ...], Json]] = [((), as_json(self.root))]
        given.RemoveValue(PROBE_KEY)
        for path, values in pending:
            if PROBE_KEY in values:
                return path
            pending += [((*path, k), v) for k, v in values.items() if isinstance(v, dict)]
        return None

    def result(self) -> Json | None:
        if () not in self.defaults:
            return None
        settings = dict(self.defaults[()])
        accepted = []
        for path in sorted(self.defaults):
            own = self.defaults[path]
            if path:
                parent = settings
                for key in path[:-1]:
                    parent = parent.setdefault(key, {})
                parent[path[-1]] = own
            keys = sorted(translated_keys(self.owners[path]) - set(own))
            keys += [
                f"{name}/{key}"
                for name, read in READ_KEYS.items()
                for key in read
                if name in own and key not in own[name]
            ]
            accepted += [pointer((*path, key)) for key in keys]
        solver = self.owners[()]
        return {
            "solver": f"{solver.__module__}.{solver.__name__}",
            "settings": settings,
            "complete": [pointer(path) for path in sorted(self.defaults)],
            "accepted": accepted,
        }


def pointer(path: tuple[str, ...]) -> str:
    return "".join(f"/{key}" for key in path)
