"""Writes the state of a stage: one file for each mesh, or for each mode."""

from __future__ import annotations

from pathlib import Path
from typing import Iterator

import numpy as np

from ..kratos_types import Json, Stage
from ..solvers import field_solvers
from . import modes
from .source import FieldSource
from .variables import requested_variables
from .vtu import encode_vtu, write_whole


class FrameWriter:
    def __init__(self, stage: Stage, members: dict[str, Stage], number: int, folder: Path) -> None:
        self.folder = folder
        self.suffix = f"_stage{number}" if number > 1 else ""
        self.sources = named_sources(members)
        solver_name = type(stage._GetSolver()).__name__
        self.is_vibration = "Eigen" in solver_name
        self.has_modes = self.is_vibration or "Prebuckling" in solver_name

    def count_entities(self) -> tuple[int, int]:
        """Nodes and elements."""
        parts = [source.part for source in self.sources]
        nodes = sum(part.NumberOfNodes() for part in parts)
        return nodes, sum(part.NumberOfElements() for part in parts)

    def first_variable_not_finite(self) -> str | None:
        for source in self.sources:
            for name in source.unknowns:
                if not np.isfinite(source.nodal_values(name)).all():
                    return name
        return None

    def write(self, stamp: Json) -> Iterator[Json]:
        """Writes the files and yields the events that announce them."""
        for source in self.sources:
            eigenvalues = modes.eigenvalues(source.part) if self.has_modes else []
            if eigenvalues:
                yield from self.write_modes(source, stamp, eigenvalues)
                continue
            file, event = self.name_file(source.name, stamp, "")
            write_frame(source, file)
            yield event

    def write_modes(self, source: FieldSource, stamp: Json, values: list[float]) -> Iterator[Json]:
        if not np.isfinite(values).all():
            raise RuntimeError("The eigenvalues are not finite. Check DENSITY and the supports.")
        kind = "vibration" if self.is_vibration else "buckling"
        yield {"type": "eigenvalues", "kind": kind, "values": values}
        grid, positions = source.geometry()
        facts = source.facts.write(self.folder, grid)
        shapes = modes.mode_shapes(source.part, source.unknowns, len(values))
        for index, eigenvalue in enumerate(values):
            file, event = self.name_file(source.name, stamp, f"_mode{index + 1}")
            point_data = {name: shape[index] for name, shape in shapes.items()}
            write_whole(file, encode_vtu(grid, positions, point_data, {}, facts))
            yield {**event, **modes.describe_mode(index + 1, eigenvalue, self.is_vibration)}

    def name_file(self, name: str, stamp: Json, mode: str) -> tuple[Path, Json]:
        stem = f"{name.replace('/', '_')}{self.suffix}{mode}"
        file = self.folder / f"{stem}_{stamp['step']}.vtu"
        folder = f"{self.folder.parent.name}/{self.folder.name}"
        return file, {
            "type": "result",
            **stamp,
            "file": str(file),
            "series": f"{name}:{folder}:{stem}",
            "model_part": name,
            "source": "workbench",
        }


def fields_with(
    source: FieldSource, more: Json, only: list[str] | None = None
) -> tuple[Json, Json]:
    """Point data and cell data. `more` gives further fields as ("point" or "cell", values)."""
    data = dict(zip(("point", "cell"), source.fields(only)))
    for name, (association, values) in more.items():
        if only is None or name in only:
            data[association][name] = values
    return data["point"], data["cell"]


def write_frame(source: FieldSource, file: Path, more: Json | None = None) -> None:
    grid, positions = source.geometry()
    facts = source.facts.write(file.parent, grid)
    write_whole(file, encode_vtu(grid, positions, *fields_with(source, more or {}), facts))


def named_sources(members: dict[str, Stage]) -> list[FieldSource]:
    """Coupled solvers may give their parts one name. The solver's name then goes in front."""
    found = [(name, source) for name, stage in members.items() for source in field_sources(stage)]
    part_names = [source.name for _, source in found]
    for solver_name, source in found:
        if solver_name and part_names.count(source.name) > 1:
            source.name = f"{solver_name}.{source.name}"
    return [source for _, source in found]


def field_sources(stage: Stage) -> list[FieldSource]:
    """One for each mesh. Solvers that share their nodes, as flow and heat do, share a source."""
    if not stage._HasSolver():
        return []
    requests = requested_variables(stage)
    by_first_node: dict[object, FieldSource] = {}
    for solver in field_solvers(stage._GetSolver()):
        first_node = next(iter(solver.GetComputingModelPart().Nodes), None)
        if first_node is not None and first_node not in by_first_node:
            by_first_node[first_node] = FieldSource(solver, requests)
    return list(by_first_node.values())
