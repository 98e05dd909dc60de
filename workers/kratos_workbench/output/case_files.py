"""Names the file that one of the case's own VTK or VTU processes has just written."""

from __future__ import annotations

import os
from typing import Any, Callable

import KratosMultiphysics as Kratos

from ..hooks import call_after
from ..kratos_types import Json


def call_after_output(process: object, listener: Callable[[Json | None], None]) -> None:
    """The listener gets the record of the file just written, or None if that is not known."""
    # A process written wholly in C++ takes no hook.
    if hasattr(process, "__dict__"):
        call_after(process, "PrintOutput", lambda _: listener(describe_case_file(process)))


def describe_case_file(process: Any) -> Json | None:
    if hasattr(process, "vtk_io") and hasattr(process, "workbench_settings"):
        folder, stem, label = legacy_name(process.model_part, process.workbench_settings)
        file = os.path.join(folder, f"{stem}_{label}.vtk")
    elif hasattr(process, "vtu_output"):
        name = process.model_part.FullName()
        folder, stem = os.path.join(process.output_path, name), f"{name}_elements"
        step = process.model_part.ProcessInfo[Kratos.STEP]
        communicator = process.model_part.GetCommunicator()
        rank = f"_{communicator.MyPID()}" if process.model_part.IsDistributed() else ""
        file = os.path.join(folder, f"{stem}_{step}{rank}.vtu")
    else:
        return None
    if not os.path.isfile(file):
        return None
    part = process.model_part.FullName()
    return {
        "file": os.path.abspath(file),
        "series": f"{part}:{folder}:{stem}",
        "model_part": part,
        "source": "case",
    }


def legacy_name(part: Any, settings: Any) -> tuple[str, str, str]:
    in_folder = settings["save_output_files_in_folder"].GetBool()
    name = f"{part.GetParentModelPart().Name}_{part.Name}" if part.IsSubModelPart() else part.Name
    prefix = settings["custom_name_prefix"].GetString()
    postfix = settings["custom_name_postfix"].GetString()
    if settings["output_control_type"].GetString() == "step":
        label = str(part.ProcessInfo[Kratos.STEP])
    else:
        label = f"{part.ProcessInfo[Kratos.TIME]:.{settings['output_precision'].GetInt()}f}"
    folder = settings["output_path"].GetString() if in_folder else "."
    return folder, f"{prefix}{name}{postfix}_{part.GetCommunicator().MyPID()}", label


def keep_vtk_settings() -> None:
    """The stock process drops its settings, without which its file names are unknown."""
    from KratosMultiphysics.vtk_output_process import VtkOutputProcess

    construct = VtkOutputProcess.__init__

    def construct_and_keep(process: Any, model: Any, settings: Any) -> None:
        construct(process, model, settings)
        process.workbench_settings = settings

    VtkOutputProcess.__init__ = construct_and_keep
