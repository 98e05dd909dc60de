"""A job that reports declared outputs: on the case's mesh, or on one adapted to an output."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..analysis import create_analysis, read_parameters
from ..json_files import write_json_atomically
from ..kratos_types import Json
from ..observer import Report, StageObserver
from ..output.arrays import Array
from ..output.case_files import keep_vtk_settings
from ..output.frames import write_frame
from .design import Design
from .stepping import implausibility
from .terms import no_adjoint


def run_design_job(manifest: Json, report: Report) -> None:
    plan = manifest["design"]
    result = {"units": plan["units"]}

    def publish(more: Json) -> None:
        result.update(more)
        file = Path(manifest["events_file"]).with_name("design.json")
        write_json_atomically(file, {"version": 1, "result": result})

    def warn(message: str) -> None:
        report({"type": "warning", "message": message})

    parameters = read_parameters(manifest["parameters_file"])
    fields: dict[str, tuple[str, Array]] = {}
    adaptation: Json = {}
    if plan.get("adapt"):
        from .adapt.loop import Adaptation

        loop = Adaptation(manifest, parameters, report, publish)
        adaptation = {"adaptation": loop.run()}
        parameters, fields = loop.final_parameters(), loop.fields

    design, observer = solve_observed(manifest, parameters, report)
    failure = "a step did not converge" if observer.doubt else implausibility(design.stage)
    if failure or not observer.stamp:
        warn(f"There are no outputs, since {failure or 'no step was solved'}.")
    else:
        design.accept()
        values = design.output_values()
        publish({"outputs": values, **adaptation})
        for output in design.outputs.values():
            for message in output.warnings():
                warn(message)
        if plan["wrt"]:
            gradients = design.gradients(plan["of"], plan["wrt"], plan["method"])
            publish({key: gradients[key] for key in ("derivatives", "info")})
            for message in gradients["warnings"]:
                warn(message)
        add_to_last_frame(observer, {**fields, **design.fields})
    design.stage.Finalize()


def solve_observed(manifest: Json, parameters: Any, report: Report) -> tuple[Design, StageObserver]:
    """Only this stage reports: those of adaptation and of finite differences run unseen."""
    plan = manifest["design"]
    keep_vtk_settings()
    stage = create_analysis(manifest["entry"], parameters)
    stage.Initialize()
    observer = StageObserver(stage, {"": stage}, 1, manifest, report)
    design = Design(stage, plan["declarations"])
    obstacle = plan["wrt"] and plan["method"] == "adjoint" and design.obstacle()
    if obstacle:
        raise no_adjoint(obstacle)
    stage.RunSolutionLoop()
    return design, observer


def add_to_last_frame(observer: StageObserver, fields: dict[str, tuple[str, Array]]) -> None:
    if not fields:
        return
    observer.write_frame()
    source = observer.frames.sources[0]
    file, _ = observer.frames.name_file(source.name, observer.stamp, "")
    write_frame(source, file, fields)
