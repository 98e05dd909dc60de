"""Changes to the live model. Each is checked whole before any of it is made."""

from __future__ import annotations

import json
import re
from typing import Any, Callable

import KratosMultiphysics as Kratos
from KratosMultiphysics.process_factory import KratosProcessFactory

from ..kratos_types import Json, ModelPart, Stage
from ..output.cells import registered_name
from ..output.variables import variable
from ..solvers import nested_solvers
from .live_model import LiveModel
from .lookup import Refusal, components_of, find_nodal_variable, find_node
from .materials import plan_material_change

Apply = Callable[[], None]

# The conditions that read each nodal load. Without one at the node, the load does nothing.
LOAD_READERS = {
    "POINT_LOAD": "PointLoad",
    "POINT_MOMENT": "PointMoment",
    "LINE_LOAD": "LineLoad",
    "SURFACE_LOAD": "SurfaceLoad",
    "POSITIVE_FACE_PRESSURE": "(Line|Surface)Load",
    "NEGATIVE_FACE_PRESSURE": "(Line|Surface)Load",
    "FACE_HEAT_FLUX": "Face|Flux",
}


def spread(given: Any, components: list[str], name: str) -> list[Any]:
    """One entry for each component; None leaves that one alone."""
    if isinstance(given, list) and len(given) == len(components):
        return given
    if (
        given is None
        or isinstance(given, bool)
        or (len(components) == 1 and not isinstance(given, list))
    ):
        return [given] * len(components)
    hint = f"Give [x, y, z], or name {name}_X." if len(components) > 1 else "Give a single one."
    raise Refusal("ValidationError", f"{name} has {len(components)} component(s).", hint)


def check_load_acts(part: ModelPart, nodes: list[Any], name: str) -> list[str]:
    load = re.sub("_[XYZ]$", "", name)
    if load not in LOAD_READERS:
        return []
    wanted = {node.Id for node in nodes}
    reached, adds = set(), False
    names: dict[str, str] = {}
    for condition in part.GetRootModelPart().Conditions:
        shared = wanted.intersection(node.Id for node in condition.GetGeometry())
        if not shared or not condition.IsActive():
            continue
        kind = re.sub(r"#\s*\d+", "", condition.Info()) + str(len(condition.GetGeometry()))
        if kind not in names:
            names[kind] = registered_name(condition)
        if re.search(LOAD_READERS[load], names[kind]):
            reached |= shared
            adds = adds or condition.Has(variable(load))
    if wanted - reached:
        message = f"{load} would do nothing at node {min(wanted - reached)}: no condition reads it."
        hint = "Change one of the case's own loads with session_set_parameters instead."
        raise Refusal("IgnoredLoad", message, hint)
    warnings = (
        [f"This adds to the {load} that the case puts on the conditions there."] if adds else []
    )
    if not load.startswith("POINT"):
        warnings.append(f"A nodal {load} acts on every condition that touches these nodes.")
    return warnings


def set_nodal_values(
    live: LiveModel,
    variable_name: str,
    release: bool,
    value: Any = None,
    fix: Any = None,
    node_ids: list[int] | None = None,
    model_part: str | None = None,
) -> Json:
    part = live.named_part(model_part)
    find_nodal_variable(part, variable_name)
    nodes = list(part.Nodes) if node_ids is None else [find_node(part, id) for id in node_ids]
    components = components_of(variable_name)
    settings = list(
        zip(
            components,
            spread(value, components, variable_name),
            spread(fix, components, variable_name),
        )
    )
    for component, _, fixed in settings:
        if fixed and not all(node.HasDofFor(variable(component)) for node in nodes):
            message = f"{component} cannot be fixed: the solver does not solve for it."
            raise Refusal(
                "NotADegreeOfFreedom", message, "Leave fix out; the value is held anyway."
            )
    warnings = [] if release else check_load_acts(part, nodes, variable_name)

    for component, number, fixed in settings:
        target = variable(component)
        for node in nodes:
            is_unknown = node.HasDofFor(target)
            if release:
                live.holds.release(node, component)
                continue
            pinned = node.GetSolutionStepValue(target) if fixed and number is None else number
            live.holds.add(node, component, pinned, fixed if is_unknown else None)
            if number is not None:
                node.SetSolutionStepValue(target, float(number))
    return {"model_part": part.FullName(), "nodes_changed": len(nodes), "warnings": warnings}


def plan_time_step(stage: Stage, time_step: float) -> Apply:
    steppings = [
        solver.settings["time_stepping"]
        for solver in nested_solvers(stage._GetSolver())
        if solver.settings.Has("time_stepping")
    ]
    is_automatic = any(
        stepping.Has("automatic_time_step") and stepping["automatic_time_step"].GetBool()
        for stepping in steppings
    )
    if is_automatic or not steppings:
        message = "This solver chooses its own time step."
        raise Refusal("UnsupportedCase", message, "Give it a fixed time_step in the case first.")

    def apply() -> None:
        for stepping in steppings:
            if not stepping.Has("time_step"):
                stepping.AddEmptyValue("time_step")
            stepping["time_step"].SetDouble(time_step)

    return apply


def plan_process(stage: Stage, list_name: str, index: int, block: Json) -> Apply:
    """Replaces a process by a new one, since each parses its settings only once."""
    lists = stage.project_parameters["processes"]
    first = [name for name in stage._GetOrderOfProcessesInitialization() if lists.Has(name)]
    order = [*first, *(name for name in lists.keys() if name not in first)]  # noqa: SIM118
    position = sum(lists[name].size() for name in order[: order.index(list_name)]) + index
    processes = stage._GetListOfProcesses()
    settings = Kratos.Parameters(json.dumps([block]))
    [process] = KratosProcessFactory(stage.model).ConstructListOfProcesses(settings)
    if type(processes[position]) is not type(process):
        message = "This analysis rearranges its processes, so the load cannot be found."
        raise Refusal("UnsupportedCase", message, "Change it in the case, and start a new session.")

    def apply() -> None:
        # Before the first step the old process has fixed its nodes, and would free them itself.
        if getattr(processes[position], "step_is_active", False):
            processes[position].ExecuteFinalizeSolutionStep()
        process.ExecuteInitialize()
        processes[position] = process
        lists[list_name][index] = Kratos.Parameters(json.dumps(block))

    return apply


def set_parameters(
    live: LiveModel,
    time_step: float | None = None,
    end_time: float | None = None,
    material: Json | None = None,
    process: Json | None = None,
) -> Json:
    stage, planned, previous = live.stage, [], None
    if time_step is not None:
        planned.append(plan_time_step(stage, time_step))
    if material:
        part = live.named_part(material.get("model_part"))
        previous, apply = plan_material_change(stage, part, material["variable"], material["value"])
        planned.append(apply)
    if process:
        planned.append(plan_process(stage, process["list"], process["index"], process["block"]))

    for apply in planned:
        apply()
    if end_time is not None:
        stage.end_time = float(end_time)
        stage.project_parameters["problem_data"]["end_time"].SetDouble(end_time)
    return {"clock": live.clock(), "previous_material": previous}
