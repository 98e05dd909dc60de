"""Steady conduction on the enriched mesh. Kratos has no quadratic element for it that works."""

from __future__ import annotations

from typing import Any

import KratosMultiphysics as Kratos
import numpy as np

from ...output.arrays import Array
from .coverage import no_estimate
from .data import AppliedData
from .space import Block


def settings_of(data: AppliedData) -> Any:
    return data.part.ProcessInfo[Kratos.CONVECTION_DIFFUSION_SETTINGS]


def unknowns(data: AppliedData) -> list[str]:
    return [settings_of(data).GetUnknownVariable().Name()]


def conductivity(data: AppliedData, block: Block) -> Array:
    """Kratos keeps it at the nodes, which smears a jump between materials over a row of cells."""
    diffusion = settings_of(data).GetDiffusionVariable()
    own = np.zeros(len(data.space.node_ids), dtype=bool)
    own[block.nodes] = True
    for other in data.space.elements:
        if other.properties.Id != block.properties.Id:
            own[other.nodes] = False
    values = data.at_nodes(diffusion.Name())[own]
    if len(values) and np.ptp(values) == 0:
        return np.full(block.enriched.shape, values[0])
    if not len(values) and block.properties.Has(diffusion):
        return np.full(block.enriched.shape, block.properties[diffusion])
    return data.nodal(block, diffusion.Name())


def film_coefficient(block: Block) -> float:
    if not block.name.startswith("ThermalFace"):
        return 0.0
    film = block.properties
    if film.Has(Kratos.EMISSIVITY) and film[Kratos.EMISSIVITY] != 0:
        raise no_estimate("radiation makes the problem nonlinear")
    has_film = film.Has(Kratos.CONVECTION_COEFFICIENT)
    return float(film[Kratos.CONVECTION_COEFFICIENT]) if has_film else 0.0


def stiffness(data: AppliedData) -> Any:
    space, pieces = data.space, []
    for block in space.elements:
        rule = space.quadrature(block)
        weights = rule.weights * (conductivity(data, block) @ rule.values.T)
        local = block.child.gradients(block.child.quadrature()[0])
        matrices = np.zeros((len(block.cells), block.child.size, block.child.size))
        for point, slopes in enumerate(local):
            gradients = np.linalg.inv(rule.tangents[:, point]) @ slopes
            matrices += (weights[:, point, None, None] * gradients).swapaxes(1, 2) @ gradients
        pieces.append(space.assemble(block, matrices))
    for block in filter(film_coefficient, space.conditions):
        rule = space.quadrature(block)
        mass = np.einsum("cp,pi,pj->cij", rule.weights, rule.values, rule.values)
        pieces.append(space.assemble(block, film_coefficient(block) * mass))
    return sum(pieces[1:], pieces[0])


def loads(data: AppliedData) -> Array:
    space, settings = data.space, settings_of(data)
    total = np.zeros(space.size)
    for block in space.elements:
        total += space.integrate(
            block, data.nodal(block, settings.GetVolumeSourceVariable().Name())
        )
    for block in space.conditions:
        flux = data.nodal(block, settings.GetSurfaceSourceVariable().Name())
        if film_coefficient(block):
            flux = flux + film_coefficient(block) * block.properties[Kratos.AMBIENT_TEMPERATURE]
        total += space.integrate(block, flux)
    return total
