"""Reads of the live model."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..kratos_types import Element, Json, ModelPart
from ..output import arrays
from ..output.arrays import Array
from ..output.cells import alone, make_group, registered_name
from ..output.element_fields import values_at_points
from ..output.stresses import VON_MISES
from ..output.variables import stresses_of, variable
from .live_model import LiveModel
from .lookup import all_parts, components_of, find_element, find_nodal_variable, find_node, unknown
from .materials import material_values
from .measures import (
    element_field,
    gives_value,
    nodal_field,
    refuse_uncomputed_reaction,
    sizes,
)

PROCESS_INFO = ["TIME", "STEP", "DELTA_TIME", "DOMAIN_SIZE"]


def plain(value: Any) -> Any:
    return np.array(value, dtype=float).tolist()


def parameters(live: LiveModel) -> Json:
    return {"parameters": live.settings()}


def count_tree(part: ModelPart, depth: int) -> Json:
    children = sorted(part.SubModelParts, key=lambda child: str(child.Name)) if depth > 0 else []
    return {
        "name": part.Name,
        "nodes": part.NumberOfNodes(),
        "elements": part.NumberOfElements(),
        "conditions": part.NumberOfConditions(),
        "sub_model_parts": [count_tree(child, depth - 1) for child in children],
    }


def model_info(live: LiveModel, depth: int, model_part: str | None = None) -> Json:
    part = live.part(model_part)
    return {
        **count_tree(part, depth),
        "process_info": {name: part.ProcessInfo[variable(name)] for name in PROCESS_INFO},
        "buffer_size": part.GetBufferSize(),
        "nodal_variables": sorted(part.GetHistoricalVariablesNames()),
        "available_model_parts": [known.FullName() for known in all_parts(live.model)],
    }


def field_summary(
    live: LiveModel, variable: str, location: str, model_part: str | None = None
) -> Json:
    part = live.named_part(model_part)
    if location == "nodes":
        entity_ids, values = arrays.ids(part.Nodes), nodal_field(live, part, variable)
    else:
        entity_ids, values = element_field(live, part, variable)
    magnitudes = sizes(values)
    is_scalar = values.shape[1] == 1

    def describe(index: Array) -> Json:
        entity_id = int(entity_ids[index])
        if location == "nodes":
            nodes = [part.GetNode(entity_id)]
        else:
            nodes = list(part.GetElement(entity_id).GetGeometry())
        return {
            "id": entity_id,
            "value": plain(values[index, 0] if is_scalar else values[index]),
            "magnitude": abs(float(magnitudes[index])),
            "coordinates": plain(np.mean([[n.X, n.Y, n.Z] for n in nodes], axis=0)),
            "initial_coordinates": plain(np.mean([[n.X0, n.Y0, n.Z0] for n in nodes], axis=0)),
        }

    return {
        "model_part": part.FullName(),
        "count": len(values),
        "kind": "scalar" if is_scalar else "vector",
        "min": float(magnitudes.min()),
        "max": float(magnitudes.max()),
        "mean": float(magnitudes.mean()),
        "argmin": describe(magnitudes.argmin()),
        "argmax": describe(magnitudes.argmax()),
        "component_min": plain(values.min(axis=0)),
        "component_max": plain(values.max(axis=0)),
    }


def parts_holding(part: ModelPart, has: Any) -> list[str]:
    return [known.FullName() for known in all_parts(part.GetModel()) if has(known)]


def inspect_node(
    live: LiveModel, node_id: int, variables: list[str] | None = None, model_part: str | None = None
) -> Json:
    part = live.named_part(model_part)
    node, source = find_node(part, node_id), live.source_of(part)
    stored = source.stored_names()
    values, fixed, held = {}, {}, []
    for name in variables or [*source.historical, *stored]:
        refuse_uncomputed_reaction(live, part, name)
        if name in stored:
            values[name] = plain(node.GetValue(variable(name)))
        else:
            values[name] = plain(node.GetSolutionStepValue(find_nodal_variable(part, name)))
        components = components_of(name)
        flags = [live.holds.is_fixed(source, node, component) for component in components]
        fixed[name] = flags if len(flags) > 1 else flags[0]
        held += [component for component in components if live.holds.find(node, component)]
    return {
        "id": node_id,
        "coordinates": [node.X, node.Y, node.Z],
        "initial_coordinates": [node.X0, node.Y0, node.Z0],
        "values": values,
        "fixed": fixed,
        "held": held,
        "unknowns": source.unknowns,
        "model_parts": parts_holding(
            part, lambda known: known.HasNode(node_id) and known.GetNode(node_id) is node
        ),
    }


def element_points(element: Element, name: str, part: ModelPart) -> list[Any]:
    if name != VON_MISES:
        return list(element.CalculateOnIntegrationPoints(variable(name), part.ProcessInfo))
    values = values_at_points(make_group(alone(element)), name, part.GetRootModelPart())
    return [] if values is None else list(values[0].tolist())


def inspect_element(
    live: LiveModel,
    element_id: int,
    variables: list[str] | None = None,
    model_part: str | None = None,
) -> Json:
    part = live.named_part(model_part)
    element = find_element(part, element_id)
    name = registered_name(element)
    values = {}
    for wanted in variables or stresses_of(name):
        points = []
        if gives_value(live.source_of(part), name, wanted):
            points = element_points(element, wanted, part)
        if not points:
            raise unknown("variable", wanted, stresses_of(name), f"{name} gives no {wanted}.")
        values[wanted] = plain(points)
    return {
        "id": element_id,
        "type": name,
        "node_ids": [node.Id for node in element.GetGeometry()],
        "properties_id": element.Properties.Id,
        "active": element.IsActive(),
        "values": values,
        "material": material_values(element.Properties),
        "model_parts": parts_holding(
            part,
            lambda known: known.HasElement(element_id) and known.GetElement(element_id) is element,
        ),
    }
