"""Fields of the live model as arrays, and the single numbers that watches take from them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from ..kratos_types import Json, ModelPart
from ..output import arrays
from ..output.arrays import Array
from ..output.element_fields import values_at_points
from ..output.source import FieldSource
from ..output.variables import REACTIONS, STRESS_NAMES, stresses_of, variable
from .lookup import Refusal, find_nodal_variable, find_node, unknown, variable_type

if TYPE_CHECKING:
    from .live_model import LiveModel

LAW_RESULT = re.compile(
    "(STRESS|STRAIN)_VECTOR$|^(PLASTIC_DISSIPATION|EQUIVALENT_PLASTIC_STRAIN|DAMAGE|STRAIN_ENERGY)$"
)
# As a share of the model's size.
OUTSIDE_MARGIN = 0.01


def refuse_uncomputed_reaction(live: LiveModel, part: ModelPart, name: str) -> None:
    source = live.source_of(part)
    for reaction in (REACTIONS.get(unknown_name) for unknown_name in source.unknowns):
        is_named = name in (reaction, *(f"{reaction}_{axis}" for axis in "XYZ"))
        if is_named and reaction not in source.historical:
            message = f"The solver does not compute {reaction}, which would read as zero."
            hint = 'Set "compute_reactions": true in solver_settings, and start a new session.'
            raise Refusal("NotComputed", message, hint)


def nodal_field(live: LiveModel, part: ModelPart, name: str) -> Array:
    """One row for each node of the part."""
    refuse_uncomputed_reaction(live, part, name)
    is_stored = name in live.source_of(part).stored_names()
    if is_stored:
        values = arrays.stored_values(part.Nodes, variable(name))
    else:
        values = arrays.historical_values(part, find_nodal_variable(part, name))
    if len(values) == 0:
        raise Refusal("EmptyPart", f"{part.FullName()} has no nodes.", "Name another part.")
    return values.reshape(len(values), -1)


def gives_value(source: FieldSource, element_name: str, name: str) -> bool:
    """Kratos answers with zeros or garbage for a variable that an element does not compute."""
    stresses = stresses_of(element_name)
    if name in STRESS_NAMES and not name.endswith("_VECTOR"):
        return name in stresses
    has_a_law = any(known.endswith("STRESS_VECTOR") for known in stresses)
    is_of_a_law = has_a_law and LAW_RESULT.search(name) is not None
    is_numeric = variable_type(name) in ("Double", "Array", "Vector")
    return is_numeric and (is_of_a_law or name in source.requests.gauss)


def element_field(live: LiveModel, part: ModelPart, name: str) -> tuple[Array, Array]:
    """The ids of the part's elements that have the value, and each one's worst Gauss point."""
    source = live.source_of(part)
    groups = source.geometry()[0].groups
    wanted = arrays.ids(part.Elements)
    found_ids, found_values = [], []
    for group in groups:
        if not gives_value(source, group.registered_name, name):
            continue
        values = values_at_points(group, name, source.part)
        inside = np.isin(group.ids, wanted)
        if values is None or not inside.any():
            continue
        points = values.reshape(*values.shape[:2], -1)[inside]
        worst = np.linalg.norm(points, axis=2).argmax(axis=1)
        found_ids.append(group.ids[inside])
        found_values.append(points[np.arange(len(points)), worst])
    if len({values.shape[1] for values in found_values}) != 1:
        valid = sorted({known for group in groups for known in stresses_of(group.registered_name)})
        message = f"The elements of {part.FullName()} give no {name} of one kind."
        raise unknown("variable", name, valid, message)
    return np.concatenate(found_ids), np.concatenate(found_values)


def sizes(values: Array) -> Array:
    """A scalar with its sign, a vector as its length."""
    return values[:, 0] if values.shape[1] == 1 else np.linalg.norm(values, axis=1)


def measure(live: LiveModel, watch: Json) -> Json:
    part, name = live.named_part(watch.get("model_part")), watch["variable"]
    if watch["kind"] == "point":
        return measure_point(live, part, watch)
    if watch["kind"] == "reaction_sum":
        total = nodal_field(live, part, name).sum(axis=0, keepdims=True)
        return {"value": float(sizes(total)[0])}
    is_nodal = watch["location"] == "nodes"
    values = sizes(
        nodal_field(live, part, name) if is_nodal else element_field(live, part, name)[1]
    )
    return {"value": float(values.min() if watch["extreme"] == "min" else values.max())}


def measure_point(live: LiveModel, part: ModelPart, watch: Json) -> Json:
    node_id, warnings = watch.get("node_id"), []
    if node_id is None:
        offsets = arrays.initial_positions(part) - watch["point"]
        distances = np.linalg.norm(offsets, axis=1)
        node_id = int(arrays.ids(part.Nodes)[distances.argmin()])
        outside = np.maximum(offsets.min(axis=0), -offsets.max(axis=0)).max()
        if outside > OUTSIDE_MARGIN * live.source_of(part).size:
            distance = f"{distances.min():.3g} from the nearest node, {node_id}"
            warnings.append(f"The point lies outside the mesh, {distance}. Check its unit.")
    node, name = find_node(part, node_id), watch["variable"]
    refuse_uncomputed_reaction(live, part, name)
    if name in live.source_of(part).stored_names():
        value = node.GetValue(variable(name))
    else:
        value = node.GetSolutionStepValue(find_nodal_variable(part, name))
    size = sizes(np.array(value, dtype=float).reshape(1, -1))[0]
    return {"value": float(size), "node_id": node_id, "warnings": warnings}
