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


def ids(container: Container) -> Array:
    return np.array(container.IdsList(), dtype=np.int64)


def initial_positions(part: ModelPart) -> Array:
    return collect(Adaptors.NodePositionTensorAdaptor(part.Nodes, Kratos.Configuration.Initial))


def historical_values(part: ModelPart, variable: Variable) -> Array:
    return collect(Adaptors.HistoricalVariableTensorAdaptor(part.Nodes, variable))


def stored_values(container: Container, variable: Variable) -> Array:
    return collect(Adaptors.VariableTensorAdaptor(container, variable))


def gauss_means(elements: Container, variable: Variable, process_info: Any) -> Array | None:
    """The mean over each element's integration points, or None if they give no such value."""
    try:
        values = collect(Adaptors.GaussPointVariableTensorAdaptor(elements, variable, process_info))
    except RuntimeError:
        return gauss_means_one_by_one(elements, variable, process_info)
    return values.mean(axis=1) if values.size else None


def gauss_means_one_by_one(
    elements: Container, variable: Variable, process_info: Any
) -> Array | None:
    """For elements that differ in their number of integration points."""
    try:
        rows = [
            element.CalculateOnIntegrationPoints(variable, process_info) for element in elements
        ]
    except (RuntimeError, TypeError):
        return None
    if not all(rows):
        return None
    return np.array([np.mean(np.array(row, dtype=float), axis=0) for row in rows])
