"""Builds the object that runs a case, from the entry point that the service chose."""

from __future__ import annotations

import importlib
from pathlib import Path
from typing import Any

import KratosMultiphysics as Kratos

from .kratos_types import Json


def read_parameters(file: str) -> Any:
    return Kratos.Parameters(Path(file).read_text(encoding="utf-8-sig"))


def create_analysis(entry: Json, parameters: Any) -> Any:
    """Something with a `Run` method."""
    if entry["kind"] == "multi_stage":
        return create_orchestrator(parameters)
    analysis_class = getattr(importlib.import_module(entry["module"]), entry["class_name"])
    if entry["kind"] == "cosimulation":
        return analysis_class(parameters)
    return analysis_class(Kratos.Model(), parameters)


def create_orchestrator(parameters: Any) -> Any:
    from KratosMultiphysics.project import Project

    registered = Kratos.Registry[parameters["orchestrator"]["name"].GetString()]
    module = importlib.import_module(registered["ModuleName"])
    return getattr(module, registered["ClassName"])(Project(parameters))
