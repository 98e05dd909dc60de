"""Finds the solvers of a stage, which a coupled solver nests to any depth, and their parts."""

from __future__ import annotations

from typing import Iterator

from KratosMultiphysics.python_solver import PythonSolver

from .kratos_types import ModelPart, Solver, Stage


def nested_solvers(solver: Solver) -> list[Solver]:
    """The solver and all inside it, each once, outermost first."""
    found = [solver]
    for outer in found:
        for member in vars(outer).values():
            if isinstance(member, PythonSolver) and member not in found:
                found.append(member)
    return found


def field_solvers(solver: Solver) -> list[Solver]:
    """The solvers that own a system of equations."""
    return [inner for inner in nested_solvers(solver) if len(nested_solvers(inner)) == 1]


def moves_mesh(solver: Solver) -> bool:
    """Such a solver returns False from every step, as does an ALE solver that holds one."""
    return hasattr(solver, "mesh_model_part") or hasattr(solver, "mesh_motion_solvers")


def is_partitioned_fsi(stage: Stage) -> bool:
    return hasattr(stage._GetSolver(), "GetFluidComputingModelPart")


def leading_part(stage: Stage) -> ModelPart:
    """The part that counts the steps. An FSI solver refuses to name one of its two."""
    if is_partitioned_fsi(stage):
        return stage._GetSolver().GetFluidComputingModelPart()
    return stage.GetComputingModelPart()


def computes_reactions(solver: Solver) -> bool:
    settings = solver.settings
    return bool(settings.Has("compute_reactions") and settings["compute_reactions"].GetBool())


def parts_under(part: ModelPart) -> Iterator[ModelPart]:
    yield part
    for child in sorted(part.SubModelParts, key=lambda child: str(child.Name)):
        yield from parts_under(child)
