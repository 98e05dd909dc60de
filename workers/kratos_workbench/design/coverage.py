"""What kind of problem a stage solves, and what stands in the way of its adjoint."""

from __future__ import annotations

import re

import KratosMultiphysics as Kratos

from ..kratos_types import Stage
from ..output.cells import CellGroup
from ..output.plane_strain import law_name
from ..solvers import nested_solvers

# Any law that is not known to be elastic is taken to have a memory.
ELASTIC_LAW = re.compile(
    "^$|Elastic|Kirchhoff|^(Truss|Beam)ConstitutiveLaw$|^(Thermal)?LinearPlane|TimoshenkoBeam"
)
INELASTIC_LAW = re.compile("Plastic|Damage|Visco|Fatigue|Wrinkling")
# These keep rotations or a reference shape of their own, which nodal values do not restore.
REMEMBERING_ELEMENT = re.compile(
    "^CrBeam|Corotational|UpdatedLagrangian|SolidShell|LegacyThickShell"
)
# These compute their drilling stiffness once, at the first step or reading of a stress, and miss
# part of any later change of material.
CACHING_ELEMENT = re.compile("^(LegacyThickShell|ShellThick)Element")
VERIFIED_ELEMENT = re.compile(
    "^(SmallDisplacement|TotalLagrangian|Laplacian|Cr(Linear)?Beam|(Linear)?Truss|TrussLinear"
    "|ShellThin|LegacyThickShell|MITCThickShell)Element|PotentialFlow"
)


def problem_kind(stage: Stage) -> str | None:
    solver = stage._GetSolver()
    name, settings = type(solver).__name__, solver.settings
    if "PotentialFlow" in name:
        return "potential_flow"
    if len(nested_solvers(solver)) > 1:
        return None
    if name == "ConvectionDiffusionStationarySolver":
        return "conduction"
    if name == "StaticMechanicalSolver":
        is_linear = settings["analysis_type"].GetString() == "linear"
        return "linear_statics" if is_linear else "nonlinear_statics"
    return None


def history_reason(stage: Stage, groups: list[CellGroup]) -> str | None:
    """Why the final state depends on the way there, if it does."""
    solver = stage._GetSolver()
    if problem_kind(stage) is None:
        if "Contact" in type(solver).__name__:
            return "contact opens and closes"
        return f"{type(solver).__name__} is transient, coupled or not among the covered solvers"
    for properties in solver.GetComputingModelPart().GetRootModelPart().Properties:
        if properties.NumberOfSubproperties() > 0:
            return "a composite material may depend on the load path"
    for group in groups:
        law = law_name(group)
        if law == "ConstitutiveLaw":
            law = group.properties[Kratos.CONSTITUTIVE_LAW].Info()
        if INELASTIC_LAW.search(law) or not ELASTIC_LAW.search(law):
            return f"the law {law} may depend on the load path"
        if re.search("UpdatedLagrangian|SolidShell", group.registered_name):
            return f"{group.registered_name} builds each step on the one before"
    return None


def assembly_reason(stage: Stage) -> str | None:
    """Why the equations cannot be read as one row for each degree of freedom."""
    solver = stage._GetSolver()
    if solver.GetComputingModelPart().GetRootModelPart().NumberOfMasterSlaveConstraints() > 0:
        return "the model has master-slave constraints"
    return builder_reason(stage)


def builder_reason(stage: Stage) -> str | None:
    solver = stage._GetSolver()
    if not hasattr(solver, "_GetBuilderAndSolver") or "Explicit" in type(solver).__name__:
        return "the solver assembles no single system"
    builder = type(solver._GetBuilderAndSolver()).__name__
    return None if "Block" in builder else f"the case uses {builder}, not the block builder"


def caches_material(groups: list[CellGroup]) -> bool:
    return any(CACHING_ELEMENT.search(group.registered_name) for group in groups)


def needs_fresh_start(stage: Stage, groups: list[CellGroup]) -> bool:
    """Whether solving a changed model again would differ from a run of it from the start."""
    return history_reason(stage, groups) is not None or caches_material(groups)


def unverified_warnings(groups: list[CellGroup]) -> list[str]:
    names = {group.registered_name for group in groups}
    return [
        f"The adjoint has not been verified for {name}. Confirm it once with check: true."
        for name in sorted(names)
        if not VERIFIED_ELEMENT.search(name)
    ]


def has_memory(groups: list[CellGroup]) -> bool:
    return any(REMEMBERING_ELEMENT.search(group.registered_name) for group in groups)
