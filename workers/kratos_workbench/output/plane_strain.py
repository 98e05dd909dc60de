"""The stress across a plane-strain model, which Kratos leaves out of its vector and von Mises."""

from __future__ import annotations

import KratosMultiphysics as Kratos
import numpy as np

from ..kratos_types import ModelPart
from .arrays import Array, gauss_values, historical_values, ids, places_of
from .cells import CellGroup
from .extrapolation import shape_values
from .variables import variable

THERMAL_LAW = "ThermalLinearPlaneStrain"
ELASTIC_LAWS = ("LinearElasticPlaneStrain2DLaw", THERMAL_LAW)
CONSTANTS = ("YOUNG_MODULUS", "POISSON_RATIO", "THERMAL_EXPANSION_COEFFICIENT")


def law_name(group: CellGroup) -> str:
    """The name tells plane strain from plane stress; several laws report the wrong feature."""
    has_law = group.properties.Has(Kratos.CONSTITUTIVE_LAW)
    return type(group.properties[Kratos.CONSTITUTIVE_LAW]).__name__ if has_law else ""


def out_of_plane_stress(group: CellGroup, stress: Array, part: ModelPart) -> Array | None:
    """By element and point: NaN where the law does not tell it, None if not in plane strain."""
    law, material = law_name(group), group.properties
    if stress.shape[-1] != 3 or "PlaneStrain" not in law:
        return None
    is_constant = not any(material.HasAccessor(variable(name)) for name in CONSTANTS)
    if law not in ELASTIC_LAWS or not is_constant:
        return np.full(stress.shape[:2], np.nan)
    elastic = material[Kratos.POISSON_RATIO] * (stress[..., 0] + stress[..., 1])
    if law != THERMAL_LAW:
        return elastic
    per_degree = material[Kratos.YOUNG_MODULUS] * material[Kratos.THERMAL_EXPANSION_COEFFICIENT]
    return elastic - per_degree * warming(group, stress.shape[1], part)


def warming(group: CellGroup, point_count: int, part: ModelPart) -> Array:
    shapes = shape_values(group, point_count)
    reference = gauss_values(group.elements, variable("REFERENCE_TEMPERATURE"), part.ProcessInfo)
    if shapes is None or reference is None:
        return np.nan
    places = places_of(group.node_ids, ids(part.Nodes))
    return historical_values(part, Kratos.TEMPERATURE)[places] @ shapes.T - reference
