"""What node positions do to an output directly, at a constant state. All are (nodes, 3)."""

from __future__ import annotations

import KratosMultiphysics as Kratos
import numpy as np

from ...output import arrays
from ...output.arrays import Array
from ...output.plane_strain import law_name
from ...output.stresses import equivalent
from ..integration import point_sizes
from ..outputs import Compliance, Mass, MeanTemperature
from ..stress_output import PLANE_STRESS, VOIGT, SmoothMaxStress, follows_hooke
from ..terms import Output, Value, no_adjoint
from .analytic import lame_constants, slope_of
from .blocks import Block, summed_at_nodes
from .moving_mesh import MovingMesh, in_space, moving_mesh
from .residual_derivative import of_conditions, of_elements


def of_integral(mesh: MovingMesh, blocks: list[Block], densities: list[Array]) -> Array:
    """Of the integral of values that stay with their integration points."""
    positions, total = in_space(mesh.positions), 0
    for block, density in zip(blocks, densities):
        rule = block.cell.rule
        gradients, _ = block.gradients(positions, rule)
        if block.group.registered_name.startswith("Axisym"):
            radii = positions[block.nodes, 0] @ rule.values.T
            gradients[..., 0] += rule.values / radii[:, :, None]
        amounts = density * point_sizes(block, positions)
        shares = np.einsum("cp,cpnd->cnd", amounts, gradients)
        total += summed_at_nodes(block.nodes, shares, len(positions))
    return total


def of_mass(mesh: MovingMesh, output: Mass) -> Array:
    densities = [
        np.prod([block.group.properties[factor] for factor in factors])
        for block, factors in zip(output.blocks, output.factors)
    ]
    return of_integral(mesh, output.blocks, densities)


def of_mean_temperature(mesh: MovingMesh, output: MeanTemperature) -> Array:
    excess = arrays.historical_values(mesh.part, Kratos.TEMPERATURE) - output.value()
    size = sum(sizes.sum() for sizes in output.sizes(output.blocks))
    densities = [excess[block.nodes] @ block.cell.rule.values.T / size for block in output.blocks]
    return of_integral(mesh, output.blocks, densities)


def of_compliance(mesh: MovingMesh, output: Compliance) -> Array:
    problem = output.problem
    state = problem.state()[None]
    found = of_conditions(mesh, problem, state)
    if output.weight(problem).any():
        found += of_elements(mesh, problem, state)
        with problem.scaled("VOLUME_ACCELERATION", 0):
            found -= of_elements(mesh, problem, state)
    return in_space(found[0])


def of_hooke_stress(mesh: MovingMesh, block: Block, stress: Array, weights: Array) -> Array:
    """Of half the weighted squares of von Mises stress."""
    size = mesh.dimension
    lame, shear = lame_constants(block, mesh.part)
    deviator = stress.copy()
    deviator[..., :3] -= stress[..., :3].mean(axis=2, keepdims=True)
    tensor = 1.5 * deviator[..., VOIGT]
    by_slope = 2 * shear * tensor[..., :size, :size]
    if law_name(block.group) == PLANE_STRESS:
        # In plane stress, swelling changes only the stresses in the plane.
        by_slope -= lame * tensor[..., 2, 2, None, None] * np.eye(2)
    gradients, _ = block.gradients(mesh.positions, block.cell.rule)
    displacement = arrays.historical_values(mesh.part, Kratos.DISPLACEMENT)[:, :size]
    pull = (weights[..., None, None] * by_slope) @ slope_of(displacement, block, gradients)
    return in_space(
        summed_at_nodes(block.nodes, -(gradients @ pull).sum(axis=1), len(displacement))
    )


def of_stress(mesh: MovingMesh, output: SmoothMaxStress) -> Array:
    stresses, blocks, power = output.stresses(), output.blocks, output.exponent
    norm, shares = output.norm(stresses), output.shares()
    if norm == 0:
        return np.zeros((len(mesh.node_ids), 3))
    size = sum(sizes.sum() for sizes in output.sizes(blocks))
    ratios = [equivalent(stress) / norm for stress in stresses]
    excess = [((ratio**power).mean(axis=1, keepdims=True) - 1) / size for ratio in ratios]
    found = norm / power * of_integral(mesh, blocks, excess)
    if all(is_plain_hooke(mesh, *pair) for pair in zip(blocks, stresses)):
        for block, share in zip(blocks, shares):
            stress = hooke_stress(mesh, block)
            weights = share[:, None] * (equivalent(stress) / norm) ** (power - 2) / norm
            found += of_hooke_stress(mesh, block, stress, weights / stress.shape[1])
        return found

    def powers() -> Array:
        means = [((equivalent(one) / norm) ** power).mean(axis=1) for one in output.stresses()]
        return norm / power * np.concatenate(shares) * np.concatenate(means)

    return found + mesh.sum_derivative(powers, [mesh.node_ids[block.nodes] for block in blocks])


def hooke_stress(mesh: MovingMesh, block: Block) -> Array:
    """By cell, point of the block's own rule, and Voigt component."""
    size = mesh.dimension
    gradients, _ = block.gradients(mesh.positions, block.cell.rule)
    displacement = arrays.historical_values(mesh.part, Kratos.DISPLACEMENT)[:, :size]
    slope = np.zeros((*gradients.shape[:2], 3, 3))
    slope[..., :size, :size] = slope_of(displacement, block, gradients)
    lame, shear = lame_constants(block, mesh.part)
    stress = shear * (slope + slope.swapaxes(2, 3))[..., [0, 1, 2, 0, 1, 0], [0, 1, 2, 1, 2, 2]]
    swelling_axes = 2 if law_name(block.group) == PLANE_STRESS else 3
    stress[..., :swelling_axes] += lame * np.trace(slope, axis1=2, axis2=3)[..., None]
    return stress


def is_plain_hooke(mesh: MovingMesh, block: Block, stress: Array) -> bool:
    """Kratos numbers a cell's points in its own order, so their sums are compared."""
    if not follows_hooke(block.group):
        return False
    own, theirs = (equivalent(one).sum(axis=1) for one in (hooke_stress(mesh, block), stress))
    return bool(np.abs(own - theirs).max() <= 1e-7 * theirs.max())


def explicit_derivative(output: Output, seed: Value) -> Array:
    own = output.shape_gradient(seed)
    if own is not None:
        return own
    mesh = moving_mesh(output.design)
    if isinstance(output, Mass):
        return seed * of_mass(mesh, output)
    if isinstance(output, MeanTemperature):
        return seed * of_mean_temperature(mesh, output)
    if isinstance(output, Compliance):
        return seed * of_compliance(mesh, output)
    if isinstance(output, SmoothMaxStress):
        return seed * of_stress(mesh, output)
    raise no_adjoint(f"{output.name} has no derivative by the shape")
