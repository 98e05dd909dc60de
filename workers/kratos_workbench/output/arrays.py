"""Bulk reads of a model part into numpy."""

from __future__ import annotations

from typing import Any

import KratosMultiphysics as Kratos
import numpy as np

from ..kratos_types import Container, ModelPart, Variable

Array = Any
Adaptors = Kratos.TensorAdaptors


def collect(adaptor: Any) -> Array:
    adaptor.CollectData()
    return np.array(adaptor.data)


def collect_uniform(adaptor: Any) -> Array:
    """Raises if the entities differ in shape. Unchecked, Kratos cuts all to the first's."""
    adaptor.Check()
    return collect(adaptor)


def ids(container: Container) -> Array:
    return np.array(container.IdsList(), dtype=np.int64)


def places_of(wanted: Array, among: Array) -> Array:
    """Where each of the wanted ids stands among others, which must hold them all."""
    by_id = np.argsort(among)
    return by_id[np.searchsorted(among[by_id], wanted)]


def initial_positions(part: ModelPart) -> Array:
    return collect(Adaptors.NodePositionTensorAdaptor(part.Nodes, Kratos.Configuration.Initial))


def historical_values(part: ModelPart, variable: Variable) -> Array:
    return collect(Adaptors.HistoricalVariableTensorAdaptor(part.Nodes, variable))


def stored_values(container: Container, variable: Variable) -> Array:
    return collect(Adaptors.VariableTensorAdaptor(container, variable))


def gauss_values(elements: Container, variable: Variable, process_info: Any) -> Array | None:
    """By element and integration point, or None if the elements give no such value.

    The elements must be of one kind: Kratos takes the number of points from the first.
    """
    try:
        values = collect(Adaptors.GaussPointVariableTensorAdaptor(elements, variable, process_info))
    except RuntimeError:
        return None
    return values if values.size else None
