"""Kratos publishes few of its defaults, but prints them when it refuses a key."""

from __future__ import annotations

import ast
import contextlib
import json
import os
import re
import sys
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Iterator

import KratosMultiphysics as Kratos

from ..kratos_types import Json

KRATOS_FOLDER = Path(Kratos.__file__).parent
# Sorts before every real key, so that it is the first to be refused.
PROBE_KEY = "!probe"
REFUSAL = re.compile(rf'"{PROBE_KEY}".*?Defaults against which[^{{]*', re.DOTALL)
REMOVALS = ("RemoveValue", "RemoveValues", "ReplaceDeprecatedVariableName")
KEY = re.compile(r"[a-zA-Z]\w+")


def defaults_in_refusal(error: Exception) -> Json | None:
    refusal = REFUSAL.search(str(error))
    if not refusal:
        return None
    defaults: Json = json.JSONDecoder().raw_decode(str(error), refusal.end())[0]
    return defaults


def as_json(parameters: Kratos.Parameters) -> Json:
    values: Json = json.loads(parameters.WriteJsonString())
    return values


def read_source(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


@contextlib.contextmanager
def scratch_directory() -> Iterator[None]:
    """Some constructors write or delete files where they are."""
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)


def translated_keys(owner: type) -> set[str]:
    """Keys that a class or its bases may take away, or allow, before they validate."""
    files = [getattr(sys.modules.get(base.__module__), "__file__", None) for base in owner.__mro__]
    sources = [Path(file) for file in files if file and file.endswith(".py")]
    # What the base of all solvers removes is a key of the restart settings.
    return {key for file in sources if file.stem != "python_solver" for key in keys_in(file)}


@lru_cache(maxsize=None)
def keys_in(file: Path) -> set[str]:
    source = read_source(file)
    keys = set(re.findall(r"""default\w*\.Add\w+\(\s*["'](\w+)["']""", source))
    if not any(name in source for name in REMOVALS):
        return keys
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef):
            keys |= removed_keys(function)
    return keys


def removed_keys(function: ast.FunctionDef) -> set[str]:
    keys: set[str] = set()
    for call in ast.walk(function):
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") in REMOVALS:
            named = {key for argument in call.args for key in literals(argument)}
            # A key that is held in a variable may be any that the function assigns or loops over.
            keys |= named or held_literals(function)
    return keys


def held_literals(function: ast.FunctionDef) -> set[str]:
    nodes = list(ast.walk(function))
    values = [node.value for node in nodes if isinstance(node, ast.Assign)]
    values += [node.iter for node in nodes if isinstance(node, ast.For)]
    return {key for value in values if not isinstance(value, ast.Call) for key in literals(value)}


def literals(tree: ast.AST) -> set[str]:
    values = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return {value for value in values if isinstance(value, str) and KEY.fullmatch(value)}
