"""Kratos' potential flow converges past the speed of sound too, to a lift that is wrong."""

from __future__ import annotations

import KratosMultiphysics as Kratos

from .kratos_types import ModelPart
from .output.arrays import gauss_values
from .output.variables import variable

RELATIVE_GAP = 0.05
ABSOLUTE_GAP = 0.002
LIFTS = ("LIFT_COEFFICIENT", "LIFT_COEFFICIENT_JUMP")


def lift_doubts(part: ModelPart) -> list[str]:
    """For a case that computes its lift, and else nothing."""
    info = part.ProcessInfo
    if not all(Kratos.KratosGlobals.HasVariable(n) and info.Has(variable(n)) for n in LIFTS):
        return []
    return flow_doubts(part, info[variable(LIFTS[0])], info[variable(LIFTS[1])])


def flow_doubts(part: ModelPart, by_pressure: float, by_jump: float) -> list[str]:
    doubts = []
    if abs(by_pressure - by_jump) > RELATIVE_GAP * abs(by_jump) + ABSOLUTE_GAP:
        doubts.append(
            f"The two lift values disagree: {by_pressure:.4g} from the pressure and {by_jump:.4g}"
            " from the jump of the potential. Trust neither: the flow is transonic, or the mesh"
            " is too coarse. Lower the Mach number or the angle, or refine the mesh."
        )
    name = Kratos.CompareElementsAndConditionsUtility.GetRegisteredName(next(iter(part.Elements)))
    if name.startswith("Compressible"):
        mach = gauss_values(part.Elements, variable("MACH"), part.ProcessInfo)
        limit = part.ProcessInfo[variable("MACH_LIMIT")]
        if mach is not None and mach.max() >= limit * (1 - 1e-9):
            doubts.append(
                f"The flow is transonic: somewhere it reaches Mach {limit:g}, where Kratos cuts"
                " it off. These elements have no shocks. Lower the Mach number or the angle."
            )
    return doubts
