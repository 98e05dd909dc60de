"""The session's process: answers the service until that hangs up."""

from __future__ import annotations

import faulthandler
import importlib
import os
import traceback
from typing import Callable

from ..channel import Channel
from ..kratos_types import Json
from ..output.case_files import keep_vtk_settings
from ..processes import enter_case
from ..runner import describe_error
from . import changes, exports, inspection, measures, optimizer, scripting, views
from .designing import OPERATIONS, SessionDesign
from .live_model import LiveModel
from .lookup import Refusal

ON_THE_MODEL: dict[str, Callable[..., Json]] = {
    "step": LiveModel.step,
    "save_checkpoint": LiveModel.save_checkpoint,
    "finalize": LiveModel.finalize,
    "parameters": inspection.parameters,
    "model_info": inspection.model_info,
    "field_summary": inspection.field_summary,
    "inspect_node": inspection.inspect_node,
    "inspect_element": inspection.inspect_element,
    "measure": measures.measure,
    "geometry": views.geometry,
    "snapshot": views.snapshot,
    "fields": views.fields,
    "set_nodal_values": changes.set_nodal_values,
    "set_parameters": changes.set_parameters,
    "exec_python": scripting.exec_python,
    "write_output": exports.write_output,
    "node_positions": exports.node_positions,
    "optimizer_start": optimizer.start,
    "optimizer_answer": optimizer.answer,
}


class Worker:
    def __init__(self, request: Json) -> None:
        self.request = request
        self.session: SessionDesign | None = None
        # A rewind may build from a restart file, but a rerun starts from the case itself.
        self.first_parameters: str | None = None

    def answer(self, operation: str, arguments: Json) -> Json:
        if operation == "build":
            self.session = None
            self.first_parameters = first = self.first_parameters or arguments["parameters"]
            live = LiveModel(self.request["entry"], self.request["log_file"], **arguments)
            self.session = SessionDesign(live, self.request, first)
            return live.summary()
        if self.session is None:
            raise Refusal("SessionBroken", "The model could not be built.", "Start a new session.")
        if operation in OPERATIONS:
            # SciPy may have been installed since the session began.
            importlib.invalidate_caches()
            return self.session.answer(operation, arguments)
        return self.session.run(operation, ON_THE_MODEL[operation], arguments)


def main(request: Json) -> None:
    faulthandler.enable()
    channel = Channel(request["channel"])
    enter_case(request["case_dir"], request["threads"])
    keep_vtk_settings()
    worker = Worker(request)
    for message in channel.receive():
        try:
            channel.send({"result": worker.answer(message["operation"], message["arguments"])})
        except Refusal as refusal:
            channel.send({"refusal": refusal.description})
        except Exception as error:
            traceback.print_exc()
            channel.send({"exception": describe_error(error)})
        finally:
            # Code that the caller ran may have moved it.
            os.chdir(request["case_dir"])
