"""Discretisation errors of outputs, by adjoint-weighted residuals on an enriched space."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from ...kratos_types import Json
from ...output.arrays import Array
from ..design import Design
from ..terms import Output
from ..values import named
from .coverage import check_case
from .goals import GOALS, Goal, check_output
from .system import EnrichedSystem
from .weighting import weigh

GEOMETRY = "Geometry error: the enriched mesh keeps this mesh's boundary, facets included."
MODEL = "Errors of the model: its materials, loads, supports and linearity."
ENRICHED = (
    "The enriched solution's own error. It is small where the solution is smooth, but near "
    "sharp inner corners and the ends of supports the true error can be twice the estimate."
)
SINGULAR_STRESS = (
    "Stress has no limit at a sharp inner corner or the end of a clamp. If the indicator of {name} "
    "gathers at one, it keeps growing on finer meshes, by more than this estimate."
)
# Beyond this share of the value, the enriched mesh is itself too coarse to judge by.
ROUGH = 0.2


@dataclass
class Estimate:
    value: float
    # Of the exact value minus this one.
    estimate: float
    method: str
    enriched_dofs: int
    indicator_field: str
    # Each element's share of the error, without sign, in the order of `element_ids`.
    indicator: Array
    element_ids: Array
    leaves_out: list[str]
    warnings: list[str] = field(default_factory=list)
    # The output has no limit on finer meshes, so that the estimate bounds nothing.
    diverges: bool = False

    @property
    def corrected(self) -> float:
        return self.value + self.estimate

    def reply(self) -> Json:
        plain = {key: value for key, value in vars(self).items() if not hasattr(value, "dtype")}
        return {**plain, "corrected": self.corrected}


def method_of(system: EnrichedSystem) -> str:
    if system.space.is_refined:
        return "adjoint-weighted residual on halved quadratic elements, extrapolated"
    return "adjoint-weighted residual on quadratic elements"


def divergence(system: EnrichedSystem, output: Output, goal: Goal, found: Estimate) -> str | None:
    # The reactions of pins that statics alone determines are exact on any mesh.
    is_settled = output.kind == "reaction" and abs(found.estimate) <= 1e-6 * abs(found.value)
    pins, loads = system.loaded_pins(), system.loaded_points() & goal.exposed
    where = "at a point" if system.space.dimension == 2 else "at a point or along a line"
    if pins.any() and not is_settled:
        cause, nodes = f"a support {where} carries load", pins
    elif loads.any():
        cause, nodes = f"a load acts {where}", loads
    else:
        return None
    return (
        f"{output.name} diverges as the mesh is refined, because {cause} "
        f"(node {system.space.node_ids[nodes][0]}). The estimate is only the next step of that "
        "drift. Spread it over an edge in 2D, or a face in 3D."
    )


def exact(design: Design, name: str) -> Estimate:
    """As a mass is, on the shape that the mesh has."""
    element_ids = np.concatenate([group.ids for group in design.groups])
    return Estimate(
        value=float(design.output_values()[name]),
        estimate=0.0,
        method="exact for the meshed shape",
        enriched_dofs=0,
        indicator_field=f"ERROR_INDICATOR_{name}",
        indicator=np.zeros(len(element_ids)),
        element_ids=element_ids,
        leaves_out=[GEOMETRY],
    )


def estimate_one(design: Design, system: EnrichedSystem, output: Output) -> Estimate:
    found, goal = exact(design, output.name), GOALS[output.kind](system, output)
    weighted = weigh(system, goal, found.value)
    found.estimate, found.indicator = weighted.error, weighted.indicator
    found.method, found.enriched_dofs = method_of(system), system.size
    found.leaves_out += [ENRICHED, MODEL]
    found.leaves_out += [
        f"How the formula for {name} varies between nodes: the present values no longer follow it."
        for name in sorted(system.data.lost_formulas)
    ]
    if output.kind == "smooth_max_stress":
        found.warnings.append(SINGULAR_STRESS.format(name=output.name))
    warning = divergence(system, output, goal, found)
    found.diverges = warning is not None
    if warning:
        found.warnings.append(warning)
    elif abs(found.estimate) > ROUGH * abs(found.corrected):
        found.warnings.append(
            f"The estimated error of {output.name} is over {ROUGH:.0%} of it. Unless it should be "
            "zero, refine the mesh before relying on the corrected value."
        )
    return found


def estimate_errors(design: Design, of: list[str] | None = None) -> dict[str, Estimate]:
    """At the design's present solution. Without names, for every output that has an estimate."""
    names = of or [name for name, one in design.outputs.items() if one.kind in (*GOALS, "mass")]
    outputs = [named(design.outputs, name, "output") for name in names]
    check_case(design)
    for output in outputs:
        check_output(output)
    design.require_solution()
    estimates = {output.name: exact(design, output.name) for output in outputs}
    inexact = [output for output in outputs if output.kind in GOALS]
    if inexact:
        system = EnrichedSystem(design.problem)
        estimates.update({one.name: estimate_one(design, system, one) for one in inexact})
    for found in estimates.values():
        design.fields[found.indicator_field] = ("cell", found.indicator)
    return estimates
