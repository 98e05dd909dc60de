"""Runs a caller's own Python on the live model, where the user has allowed that."""

from __future__ import annotations

import ast
import contextlib
import io
import json
import os
import traceback
from typing import Any

import KratosMultiphysics as Kratos

from ..kratos_types import Json
from .live_model import LiveModel
from .lookup import Refusal

MAX_CHARACTERS = 50_000


def as_json(value: object) -> Any:
    def convert(unknown: Any) -> Any:
        is_numeric = hasattr(unknown, "tolist") or isinstance(
            unknown, (Kratos.Array3, Kratos.Vector)
        )
        if not is_numeric:
            return repr(unknown)
        return unknown.tolist() if hasattr(unknown, "tolist") else list(unknown)

    try:
        text = json.dumps(value, default=convert)
    except (TypeError, ValueError):
        return repr(value)[:MAX_CHARACTERS]
    return json.loads(text) if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS]


def evaluate(code: str, namespace: dict[str, Any]) -> object:
    """The value of a closing expression, or else of the name `result`."""
    tree = ast.parse(code, "<session>")
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    namespace.pop("result", None)
    exec(compile(tree, "<session>", "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), "<session>", "eval"), namespace)
        if value is not None:
            return value
    return namespace.get("result")


def exec_python(live: LiveModel, code: str) -> Json:
    if os.environ.get("KRATOS_MCP_ALLOW_EXEC") != "1":
        hint = "Start the workbench with KRATOS_MCP_ALLOW_EXEC=1."
        raise Refusal("ExecDisabled", "Running Python in a session is turned off.", hint)
    stage = live.stage
    live.namespace.update(
        KM=Kratos, model=live.model, stage=stage, session=live, parameters=stage.project_parameters
    )
    printed = io.StringIO()
    reply: Json = {"result": None, "traceback": None}
    with contextlib.redirect_stdout(printed):
        try:
            reply["result"] = as_json(evaluate(code, live.namespace))
        # The code may have changed the model before it failed, so this is an answer, not a refusal.
        except (Exception, SystemExit):
            reply["traceback"] = traceback.format_exc()[-MAX_CHARACTERS:]
    return {**reply, "stdout": printed.getvalue()[-MAX_CHARACTERS:], "clock": live.clock()}
