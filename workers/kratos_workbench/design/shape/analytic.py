"""Derivatives of the elements' weighted residual by node position, from Eshelby's tensor."""

from __future__ import annotations

import re

import KratosMultiphysics as Kratos
import numpy as np

from ...kratos_types import ModelPart
from ...output.arrays import Array, historical_values
from .blocks import Block, summed_at_nodes

LINEAR_SOLID = re.compile(r"SmallDisplacementElement[23]D\d+N")
CONDUCTOR = re.compile(r"LaplacianElement[23]D\d+N")


def are_all(kind: re.Pattern[str], blocks: list[Block]) -> bool:
    return all(kind.fullmatch(block.group.registered_name) for block in blocks)


def from_fluxes(
    geometry: tuple[Array, Array], slopes: list[Array], fluxes: list[Array], work: Array
) -> Array:
    """`slopes` and `fluxes` hold the state's and then the weights'. `work` is that of sources."""
    gradients, volumes = geometry
    energy = (fluxes[0] * slopes[1]).sum(axis=(2, 3))
    tensor = fluxes[0].swapaxes(2, 3) @ slopes[1] + fluxes[1].swapaxes(2, 3) @ slopes[0]
    tensor += (work - energy)[:, :, None, None] * np.eye(gradients.shape[3])
    return (gradients @ (tensor * volumes[:, :, None, None])).sum(axis=1)


def slope_of(field: Array, block: Block, gradients: Array) -> Array:
    return field[block.nodes].transpose(0, 2, 1)[:, None] @ gradients


def lame_constants(block: Block, part: ModelPart) -> tuple[float, float]:
    element = next(iter(block.group.elements))
    law = element.CalculateOnIntegrationPoints(Kratos.CONSTITUTIVE_MATRIX, part.ProcessInfo)[0]
    last = law.Size1() - 1
    return law[0, 1], law[last, last]


def body_forces(block: Block, part: ModelPart) -> Array:
    """Per volume, by cell and point."""
    properties = block.group.properties
    acceleration = np.zeros((part.NumberOfNodes(), 3))
    if part.HasNodalSolutionStepVariable(Kratos.VOLUME_ACCELERATION):
        acceleration += historical_values(part, Kratos.VOLUME_ACCELERATION)
    if properties.Has(Kratos.VOLUME_ACCELERATION):
        acceleration += np.array(properties[Kratos.VOLUME_ACCELERATION])
    density = properties[Kratos.DENSITY] if properties.Has(Kratos.DENSITY) else 0.0
    return density * block.cell.rule.values @ acceleration[block.nodes, : block.cell.dimension]


def solid_derivatives(
    block: Block, part: ModelPart, positions: Array, state: Array, weights: list[Array]
) -> list[Array]:
    rule, properties = block.cell.rule, block.group.properties
    gradients, volumes = block.gradients(positions, rule)
    if block.cell.dimension == 2 and properties.Has(Kratos.THICKNESS):
        volumes = volumes * properties[Kratos.THICKNESS]
    lame, shear = lame_constants(block, part)

    def stress(slope: Array) -> Array:
        swelling = np.trace(slope, axis1=2, axis2=3)[:, :, None, None]
        return lame * swelling * np.eye(slope.shape[2]) + shear * (slope + slope.swapaxes(2, 3))

    own = slope_of(state, block, gradients)
    own_stress, forces = stress(own), body_forces(block, part)
    found = []
    for weight in weights:
        other = slope_of(weight, block, gradients)
        work = (forces * (rule.values @ weight[block.nodes])).sum(axis=2)
        fluxes = [own_stress, stress(other)]
        shares = from_fluxes((gradients, volumes), [own, other], fluxes, work)
        found.append(summed_at_nodes(block.nodes, shares, len(positions)))
    return found


def conductor_derivatives(
    block: Block, part: ModelPart, positions: Array, state: Array, weights: list[Array]
) -> list[Array]:
    rule = block.cell.at_centre
    gradients, volumes = block.gradients(positions, rule)
    conductivity = historical_values(part, Kratos.CONDUCTIVITY)[block.nodes] @ rule.values.T
    source = historical_values(part, Kratos.HEAT_FLUX)[block.nodes] @ rule.values.T
    own = slope_of(state, block, gradients)
    found = []
    for weight in weights:
        slopes = [own, slope_of(weight, block, gradients)]
        fluxes = [conductivity[:, :, None, None] * slope for slope in slopes]
        work = source * (weight[block.nodes, 0] @ rule.values.T)
        shares = from_fluxes((gradients, volumes), slopes, fluxes, work)
        found.append(summed_at_nodes(block.nodes, shares, len(positions)))
    return found
