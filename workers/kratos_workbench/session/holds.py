"""Nodal values and fixity that outlast the processes, which rewrite both at every step."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..output.arrays import Adaptors, Array, collect, ids
from ..output.source import FieldSource
from ..output.variables import variable
from .lookup import components_of


@dataclass
class Hold:
    original_value: float
    was_fixed: bool
    value: float | None = None
    fixed: bool | None = None


class Holds:
    def __init__(self, sources: list[FieldSource]) -> None:
        self.sources = sources
        self.by_component: dict[str, dict[Any, Hold]] = {}
        self.fixity: dict[FieldSource, Array] = {}
        self.components = {
            source: [part for name in source.unknowns for part in components_of(name)]
            for source in sources
        }
        self.remember_fixity()

    def add(self, node: Any, component: str, value: float | None, fixed: bool | None) -> None:
        held = variable(component)
        before = Hold(node.GetSolutionStepValue(held), node.HasDofFor(held) and node.IsFixed(held))
        hold = self.by_component.setdefault(component, {}).setdefault(node, before)
        hold.value = hold.value if value is None else value
        hold.fixed = hold.fixed if fixed is None else fixed

    def release(self, node: Any, component: str) -> None:
        hold = self.by_component.get(component, {}).pop(node, None)
        if hold is None:
            return
        held = variable(component)
        if hold.fixed is not None:
            (node.Fix if hold.was_fixed else node.Free)(held)
        if hold.was_fixed or not node.HasDofFor(held):
            node.SetSolutionStepValue(held, hold.original_value)

    def find(self, node: Any, component: str) -> Hold | None:
        return self.by_component.get(component, {}).get(node)

    def apply(self) -> None:
        for component, holds in self.by_component.items():
            held = variable(component)
            for node, hold in holds.items():
                if hold.fixed is not None:
                    (node.Fix if hold.fixed else node.Free)(held)
                # What is free is for the solver to find.
                if hold.value is not None and (not node.HasDofFor(held) or node.IsFixed(held)):
                    node.SetSolutionStepValue(held, hold.value)

    def remember_fixity(self) -> None:
        """Processes free their nodes after each step, so between steps nothing looks fixed."""
        for source, components in self.components.items():
            if components:
                variables = [variable(name) for name in components]
                adaptor = Adaptors.FixityTensorAdaptor(source.part.Nodes, variables)
                self.fixity[source] = collect(adaptor)

    def is_fixed(self, source: FieldSource, node: Any, component: str) -> bool:
        """As in the last solve, or as held for the next."""
        hold = self.find(node, component)
        if hold and hold.fixed is not None:
            return hold.fixed
        if component not in self.components[source] or not source.part.HasNode(node.Id):
            return False
        row = np.flatnonzero(ids(source.part.Nodes) == node.Id)[0]
        return bool(self.fixity[source][row, self.components[source].index(component)])
