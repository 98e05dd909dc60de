"""How many cells a flow crosses in one time step."""

from __future__ import annotations

import KratosMultiphysics as Kratos
import numpy as np

from ..kratos_types import ModelPart
from .arrays import Adaptors, Array, collect, historical_values
from .cells import VTK_NODE_ORDER, CellGroup


def courant_numbers(group: CellGroup, places: Array, part: ModelPart) -> Array:
    """With each cell's length along the flow, and the velocity relative to a moving mesh."""
    velocity = historical_values(part, Kratos.VELOCITY)
    if part.HasNodalSolutionStepVariable(Kratos.MESH_VELOCITY):
        velocity -= historical_values(part, Kratos.MESH_VELOCITY)
    adaptor, centre = (
        Adaptors.GeometriesTensorAdaptor,
        Kratos.GeometryData_IntegrationMethod.GI_GAUSS_1,
    )
    try:
        slopes = collect(adaptor(group.elements, adaptor.ShapeFunctionDerivatives, centre))[:, 0]
    except RuntimeError:
        return np.full(len(places), np.nan)
    slopes = slopes[:, VTK_NODE_ORDER.get(group.vtk_type, slice(None))]
    mean = velocity[places].mean(axis=1)[:, : slopes.shape[2]]
    crossings = np.abs(np.einsum("enk,ek->en", slopes, mean)).sum(axis=1) / 2
    return crossings * part.ProcessInfo[Kratos.DELTA_TIME]
