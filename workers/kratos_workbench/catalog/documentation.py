"""What Kratos says about itself. Its files are parsed, and none is imported or run."""

from __future__ import annotations

import ast
import inspect
import re
import warnings
from pathlib import Path

from ..kratos_types import Json
from .probing import KRATOS_FOLDER, read_source

DOCUMENTED = re.compile("process|solver")


def documentation() -> Json:
    applications = sorted(
        path.parent.name for path in KRATOS_FOLDER.glob("*Application/__init__.py")
    )
    files = [
        file
        for file in sorted(KRATOS_FOLDER.rglob("*.py"))
        if file.stem != "__init__" and DOCUMENTED.search(file.relative_to(KRATOS_FOLDER).as_posix())
    ]
    return {
        "readmes": {name: readme(name) for name in ["Core", *applications]},
        "modules": [module for module in map(describe_module, files) if module],
    }


def readme(application: str) -> str:
    """A wheel has it in its metadata, and a build in bin/<type> has it in the checkout above."""
    is_core = application == "Core"
    wheel = "kratosmultiphysics" if is_core else f"kratos{application.lower()}"
    for metadata in KRATOS_FOLDER.parent.glob("*.dist-info/METADATA"):
        if metadata.parent.name.lower().startswith(f"{wheel}-"):
            return read_source(metadata).partition("\n\n")[2]
    build = KRATOS_FOLDER.parent
    folder = build.parent.parent.joinpath("kratos" if is_core else f"applications/{application}")
    file = folder / "README.md"
    return read_source(file) if build.parent.name == "bin" and file.is_file() else ""


def describe_module(file: Path) -> Json | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(read_source(file))
    except (SyntaxError, ValueError):
        return None
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    others = [node for node in tree.body if not isinstance(node, ast.ClassDef)]
    return {
        "name": ".".join(file.relative_to(KRATOS_FOLDER).with_suffix("").parts),
        "docstring": ast.get_docstring(tree) or "",
        "defaults": [text for node in others for text in written_defaults(node)],
        "classes": [describe_class(node) for node in classes],
    }


def describe_class(node: ast.ClassDef) -> Json:
    return {
        "name": node.name,
        "bases": [name for name in map(last_name, node.bases) if name],
        "docstring": ast.get_docstring(node) or "",
        "defaults": written_defaults(node),
    }


def last_name(node: ast.AST) -> str:
    return str(getattr(node, "attr", "") or getattr(node, "id", "") or getattr(node, "name", ""))


def written_defaults(scope: ast.AST) -> list[str]:
    """The Parameters("...") that are assigned to, or returned by, something called default."""
    owners = [
        node
        for node in ast.walk(scope)
        if (isinstance(node, ast.FunctionDef) and "default" in node.name.lower())
        or (isinstance(node, ast.Assign) and "default" in last_name(node.targets[0]).lower())
    ]
    texts = [
        inspect.cleandoc(argument.value)
        for owner in owners
        for call in ast.walk(owner)
        if isinstance(call, ast.Call) and last_name(call.func) == "Parameters"
        for argument in call.args
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    ]
    return [text for text in dict.fromkeys(texts) if '"' in text]
