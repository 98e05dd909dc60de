"""The processes that Kratos ships, and the settings of each."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import json
import re
from pathlib import Path
from types import ModuleType

import KratosMultiphysics as Kratos

from ..kratos_types import Json
from .probing import (
    KRATOS_FOLDER,
    PROBE_KEY,
    as_json,
    defaults_in_refusal,
    keys_in,
    read_source,
    scratch_directory,
    translated_keys,
)

PART = "Probe"
WRITTEN_DEFAULTS = re.compile(
    r'''default\w*\s*=\s*[\w.]*Parameters\(\s*r?("""|\'\'\')(.*?)\1''', re.S
)
NOT_PROCESSES = re.compile("modeler|control|operation|response|factory|algorithm|analysis")


def process_modules() -> Json:
    files = [
        file.relative_to(KRATOS_FOLDER)
        for file in sorted(KRATOS_FOLDER.rglob("*.py"))
        if "\ndef Factory(" in read_source(file)
    ]
    names = [file.with_suffix("").parts for file in files if is_process(file)]
    return {"modules": [".".join(("KratosMultiphysics", *name)) for name in names]}


def is_process(file: Path) -> bool:
    """Modelers, controllers and optimisers have a Factory too."""
    if file.stem == "__init__":
        return False
    return "process" in file.as_posix() or not NOT_PROCESSES.search(file.as_posix())


def process_defaults(modules: list[str]) -> Json:
    """By full module name; None where Kratos has no such file."""
    with scratch_directory():
        return {name: describe_process(name) for name in modules}


def describe_process(name: str) -> Json | None:
    file = KRATOS_FOLDER.joinpath(*name.split(".")[1:]).with_suffix(".py")
    if not file.is_file():
        return None
    source = read_source(file)
    written = written_defaults(source)
    refused, accepted, summary = None, keys_in(file), ""
    # Other modules are scripts, which an import would run. Some lack a third-party package.
    with contextlib.suppress(Exception):
        if re.search(r"\bFactory\b", source):
            module = importlib.import_module(name)
            refused = provoke_refusal(module, written)
            for _, owner in inspect.getmembers(module, inspect.isclass):
                accepted = accepted | translated_keys(owner)
                if owner.__module__ == name and not summary:
                    summary = inspect.cleandoc(owner.__doc__ or "").split("\n\n")[0]
    settings = refused or written
    return {
        "settings": settings,
        "complete": [""] if refused else [],
        "accepted": [f"/{key}" for key in sorted(accepted - set(settings))],
        "help": " ".join(str(settings.get("help") or summary).split()),
    }


def written_defaults(source: str) -> Json:
    written = WRITTEN_DEFAULTS.search(source)
    try:
        defaults = as_json(Kratos.Parameters(written[2])) if written else {}
    except RuntimeError:
        return {}
    # GiD output validates only this part of its settings.
    if '["Parameters"]["postprocess_parameters"]' in source:
        return {"model_part_name": "", "output_name": "", "postprocess_parameters": defaults}
    return defaults


def provoke_refusal(module: ModuleType, written: Json) -> Json | None:
    """Many processes read some settings before they validate, so each try gives more."""
    parts = {key: PART for key in ["model_part_name", *written] if key.endswith("model_part_name")}
    usual = {"variable_name": "DISPLACEMENT", "modulus": 0.0, "direction": [1.0, 0.0, 0.0]}
    for given in (parts, {**usual, **written, **parts}):
        model = Kratos.Model()
        model.CreateModelPart(PART).ProcessInfo[Kratos.DOMAIN_SIZE] = 3
        block = Kratos.Parameters(json.dumps({"Parameters": {**given, PROBE_KEY: 0}}))
        try:
            module.Factory(block, model)
        except Exception as error:
            defaults = defaults_in_refusal(error)
            if defaults is not None:
                return defaults
    return None
