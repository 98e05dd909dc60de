"""An adaptation's verdict in words."""

from __future__ import annotations

from ...kratos_types import Json
from .level import Level

SINGULARITY = (
    "does not settle: it, or the peak stress in it, grows with each mesh, as at a sharp inner "
    "corner, the end of a clamp or a jump in a prescribed value. Round that off, or take the "
    "output away from it."
)


def percent(share: float) -> str:
    return f"{100 * share:.2g} %"


def summary(result: Json, detail: str) -> str:
    name, bound = result["output"], result["error_bound"]
    state = f"{name} is {result['value']:.7g} with {result['dofs']} unknowns"
    if result["met"]:
        shape = "the CAD shape" if result["geometry"] == "cad" else "the faceted shape of the mesh"
        return f"Met: {state}, within {percent(bound)} of the exact value for {shape}."
    missed = f"The tolerance of {100 * result['tolerance']:g} % is not met"
    if result["reason"] == "diverges":
        return f"{missed}, since {detail}"
    why = {
        "max_dofs": f"{detail}, over adapt_max_dofs ({result['max_dofs']})",
        "max_levels": f"{len(result['history'])} meshes were not enough",
        "cannot_refine": f"refining stopped. {detail}",
        "unfinished": "the job ended early",
    }[result["reason"]]
    is_confirmed = bound is not None and bound > result["tolerance"]
    error = f"within {percent(bound)}" if is_confirmed else "with an error that is not confirmed"
    return f"{missed}: {why}. {state}, {error}."


def limits(plan: Json, level: Level, is_on_cad: bool) -> list[str]:
    notes = []
    if not is_on_cad:
        notes.append("This holds for the faceted shape of the mesh: curves are no rounder than it.")
    if not level.has_quadratic_cells:
        notes.append("The order stays 1, since Kratos has no quadratic conduction element.")
    elif plan["max_order"] > 2:
        notes.append("Kratos' solids go up to order 2.")
    if not level.is_of_simplices:
        notes.append("Only triangles and tetrahedra are refined locally; this mesh, uniformly.")
    return notes
