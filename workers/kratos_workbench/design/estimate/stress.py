"""The smooth maximum of stress on the enriched mesh."""

from __future__ import annotations

import KratosMultiphysics as Kratos
import numpy as np

from ...output.arrays import Array
from ...output.plane_strain import law_name
from ..stress_output import PLANE_STRESS, follows_hooke
from ..terms import Output
from .coverage import no_estimate
from .space import Block
from .system import EnrichedSystem


class StressedCells:
    """Those of one block that lie in the output's part."""

    def __init__(self, system: EnrichedSystem, block: Block, inside: Array, law: str) -> None:
        young = block.properties[Kratos.YOUNG_MODULUS]
        poisson = block.properties[Kratos.POISSON_RATIO]
        self.twice_shear = young / (1 + poisson)
        self.thinning = poisson / (1 - poisson) if law == PLANE_STRESS else 0.0
        self.width, rule = system.width, system.space.quadrature(block)
        chosen = np.repeat(inside, len(block.cells) // len(inside))
        self.cells, self.weights = block.cells[chosen], rule.weights[chosen]
        self.inverses = np.linalg.inv(rule.tangents[chosen])
        self.slopes = block.child.gradients(block.child.quadrature()[0])

    def deviators(self, displacements: Array) -> Array:
        """Of stress, by cell and point."""
        gradient = self.inverses @ (self.slopes @ displacements[self.cells][:, None])
        strain = np.zeros((*gradient.shape[:2], 3, 3))
        strain[..., : self.width, : self.width] = (gradient + gradient.swapaxes(2, 3)) / 2
        strain[..., 2, 2] -= self.thinning * (strain[..., 0, 0] + strain[..., 1, 1])
        mean = np.trace(strain, axis1=2, axis2=3) / 3
        return self.twice_shear * (strain - mean[..., None, None] * np.eye(3))

    def by_displacement(self, by_deviator: Array) -> Array:
        """The transpose of `deviators`, by cell, node and axis."""
        across = self.thinning * by_deviator[..., 2, 2, None, None] * np.eye(self.width)
        by_gradient = self.twice_shear * (by_deviator[..., : self.width, : self.width] - across)
        local = self.inverses.swapaxes(2, 3) @ by_gradient
        return np.einsum("pan,cpai->cni", self.slopes, local, optimize=True)


def stress_gradient(system: EnrichedSystem, output: Output) -> Array:
    """At the enriched solution. A norm equals its gradient times the state."""
    pieces = []
    for group, block in zip(system.problem.groups, system.space.elements):
        inside = block.members_of(output.part)
        if inside.any():
            if not follows_hooke(group):
                raise no_estimate(f"{output.name} has one only for isotropic materials")
            pieces.append(StressedCells(system, block, inside, law_name(group)))
    solution = (system.state + system.solver.solve(system.residual)).reshape(-1, system.width)
    deviators = [piece.deviators(solution) for piece in pieces]
    stresses = [np.sqrt(1.5 * np.square(one).sum(axis=(2, 3))) for one in deviators]
    peak, gradient = max(one.max() for one in stresses), np.zeros(solution.shape)
    if peak == 0:
        return gradient.ravel()
    exponent = output.declaration.get("exponent", 8)
    size = sum(piece.weights.sum() for piece in pieces)
    powers = sum((one.weights * (at / peak) ** exponent).sum() for one, at in zip(pieces, stresses))
    norm = peak * (powers / size) ** (1 / exponent)
    for piece, deviator, stress in zip(pieces, deviators, stresses):
        factor = 1.5 / norm * piece.weights / size * (stress / norm) ** (exponent - 2)
        np.add.at(gradient, piece.cells, piece.by_displacement(factor[..., None, None] * deviator))
    return gradient.ravel()
