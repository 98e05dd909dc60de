"""Runs one function of a module in this package: `function(report, **arguments)`."""

from __future__ import annotations

import importlib
import json
import os
import site
import sys
import threading
import traceback

from ..channel import Channel
from ..kratos_types import Json
from .task import Refusal


def exit_with_service() -> None:
    os.read(0, 1)
    os._exit(1)


def answer(request: Json, channel: Channel) -> Json:
    try:
        module = importlib.import_module(f"{__package__}.{request['module']}")
        function = getattr(module, request["function"])
        result = function(lambda text: channel.send({"progress": text}), **request["arguments"])
    except ModuleNotFoundError as error:
        return {"missing": error.name, "error": str(error)}
    except Refusal as refusal:
        return {"refusal": {"type": refusal.kind, "message": str(refusal), "hint": refusal.hint}}
    except Exception as error:
        traceback.print_exc()
        return {"error": str(error)}
    return {"result": result}


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    sys.path += site.getsitepackages([request["packages"]])
    threading.Thread(target=exit_with_service, daemon=True).start()
    channel = Channel(request["channel"])
    channel.send(answer(request, channel))


main()
