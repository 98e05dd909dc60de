"""A smooth maximum of von Mises stress: its p-norm, averaged over the part's size."""

from __future__ import annotations

import contextlib

import KratosMultiphysics as Kratos
import numpy as np

from ..output import arrays
from ..output.arrays import Adaptors, Array
from ..output.cells import CellGroup
from ..output.element_fields import SOLID, stresses_at_points
from ..output.extrapolation import RULES
from ..output.plane_strain import law_name
from ..output.stresses import CAUCHY, equivalent, gauss_fields
from ..output.variables import stresses_of
from .outputs import MeshOutput
from .tangent import coloured_jacobian, state_steps
from .terms import Input, Value, no_adjoint

HOOKE = ("LinearElastic3DLaw", "ElasticIsotropic3D", "LinearElasticPlaneStrain2DLaw")
PLANE_STRESS = "LinearElasticPlaneStress2DLaw"
VOIGT = [[0, 3, 5], [3, 1, 4], [5, 4, 2]]
# Differences strain the elements by this share of the strain that they have.
STRAIN_SHARE = 1e-5


def follows_hooke(group: CellGroup) -> bool:
    is_small = group.registered_name.startswith("SmallDisplacementElement")
    is_constant = not any(
        group.properties.HasAccessor(known)
        for known in (Kratos.YOUNG_MODULUS, Kratos.POISSON_RATIO)
    )
    return is_small and is_constant and law_name(group) in (*HOOKE, PLANE_STRESS)


def shape_slopes(group: CellGroup, point_count: int) -> Array:
    """By element, integration point, node in Kratos' order and direction."""
    geometries, first = Adaptors.GeometriesTensorAdaptor, Kratos.ElementsArray()
    first.append(next(iter(group.elements)))
    rule = next(
        rule
        for rule in RULES
        if arrays.collect(geometries(first, geometries.ShapeFunctions, rule)).shape[1]
        == point_count
    )
    return arrays.collect(geometries(group.elements, geometries.ShapeFunctionDerivatives, rule))


class SmoothMaxStress(MeshOutput):
    def prepare(self) -> None:
        self.require_unknown("DISPLACEMENT")
        self.exponent = self.declaration.get("exponent", 8)
        self.peak_ratio = 1.0
        self.blocks = self.element_blocks()
        wanted = arrays.ids(self.part.Elements)
        self.inside = [np.isin(block.group.ids, wanted) for block in self.blocks]
        for block in self.blocks:
            name = block.group.registered_name
            if not any("STRESS" in known for known in stresses_of(name)):
                hint = "Name a model_part of solids, trusses or shells that have one."
                raise self.refusal(f"{name} gives no von Mises stress.", hint)

    def stresses(self) -> list[Array]:
        """For each block: by cell, integration point and component."""
        problem, found = self.design.cached_problem, []
        if problem is None and not self.design.obstacle():
            problem = self.problem
        with problem.as_solved() if problem else contextlib.nullcontext():
            for block, inside in zip(self.blocks, self.inside):
                name = block.group.registered_name
                names = [CAUCHY] if SOLID.search(name) else stresses_of(name)
                gauss = gauss_fields(block.group, names, self.whole.ProcessInfo)
                stresses = stresses_at_points(block.group, gauss, self.whole)
                if stresses is None:
                    raise self.refusal(f"{name} gave no stress.", "Name another model_part.")
                found.append(stresses[inside])
        return found

    def shares(self) -> list[Array]:
        sizes = [points.sum(axis=1) for points in self.sizes(self.blocks)]
        total = sum(cells.sum() for cells in sizes)
        return [cells / total for cells in sizes]

    def powers(self, stresses: list[Array], unit: float) -> Array:
        """What each cell adds to the mean of (stress / unit)^p."""
        return np.concatenate(
            [
                share * ((equivalent(stress) / unit) ** self.exponent).mean(axis=1)
                for stress, share in zip(stresses, self.shares())
            ]
        )

    def norm(self, stresses: list[Array]) -> float:
        peak = float(max(equivalent(stress).max() for stress in stresses))
        if peak == 0:
            self.peak_ratio = 1.0
            return 0.0
        self.peak_ratio = float(self.powers(stresses, peak).sum() ** (-1 / self.exponent))
        return peak / self.peak_ratio

    def value(self) -> Value:
        return self.norm(self.stresses())

    def depends_on(self, term: Input) -> bool:
        if term.is_on_conditions:
            return False
        is_hooke = all(follows_hooke(block.group) for block in self.blocks)
        return not (is_hooke and term.declaration.get("variable") in ("THICKNESS", "DENSITY"))

    def state_gradient(self, seed: Value = 1.0) -> Array:
        if any("Corotational" in block.group.registered_name for block in self.blocks):
            raise no_adjoint("the stress of a corotational shell depends on the iterations to it")
        stresses = self.stresses()
        norm = self.norm(stresses)
        if norm == 0:
            return np.zeros(self.problem.size)
        if not all(follows_hooke(block.group) for block in self.blocks):
            return seed * self.differenced_gradient(norm)
        groups = [block.group for block in self.blocks]
        with self.problem.as_solved():
            slopes = [shape_slopes(group, at.shape[1]) for group, at in zip(groups, stresses)]
        if not all(self.are_true_slopes(*pair) for pair in zip(groups, slopes)):
            return seed * self.differenced_gradient(norm)
        pieces = zip(groups, self.inside, slopes, stresses, self.shares())
        return seed * sum(
            self.hooke_gradient(group, inside, slope, stress, share, norm)
            for group, inside, slope, stress, share in pieces
        )

    def places(self, group: CellGroup) -> Array:
        node_ids = arrays.collect(Adaptors.ConnectivityIdsTensorAdaptor(group.elements))
        return np.searchsorted(self.node_ids, node_ids)

    def are_true_slopes(self, group: CellGroup, slopes: Array) -> bool:
        """Kratos gives those of the moved mesh, and rubbish for eight-node quadrilaterals."""
        size = slopes.shape[-1]
        positions = self.problem.positions[self.places(group), :size]
        with np.errstate(all="ignore"):
            of_position = slopes.swapaxes(2, 3) @ positions[:, None]
        return np.allclose(of_position, np.eye(size), rtol=0, atol=1e-8)

    def hooke_gradient(
        self,
        group: CellGroup,
        inside: Array,
        slopes: Array,
        stress: Array,
        share: Array,
        norm: float,
    ) -> Array:
        young, poisson = (group.properties[v] for v in (Kratos.YOUNG_MODULUS, Kratos.POISSON_RATIO))
        deviator = stress.copy()
        deviator[..., :3] -= stress[..., :3].mean(axis=2, keepdims=True)
        weight = (
            share[:, None] / stress.shape[1] * (equivalent(stress) / norm) ** (self.exponent - 2)
        )
        by_stress = 1.5 / norm * weight[..., None] * deviator
        by_strain = young / (1 + poisson) * by_stress
        if law_name(group) == PLANE_STRESS:
            in_plane = by_stress[..., :2].sum(axis=2, keepdims=True)
            by_strain[..., :2] += young * poisson / (1 - poisson**2) * in_plane
        size = slopes.shape[-1]
        by_node = (slopes[inside] @ by_strain[..., VOIGT][..., :size, :size]).sum(axis=1)
        places, gradient = self.places(group)[inside], np.zeros(self.problem.size)
        for axis in range(size):
            rows = self.problem.rows(f"DISPLACEMENT_{'XYZ'[axis]}")[places]
            gradient += np.bincount(rows.ravel(), by_node[..., axis].ravel(), len(gradient))
        return gradient

    def differenced_gradient(self, norm: float) -> Array:
        from .shape.colouring import incidence

        problem = self.problem
        count, owners = len(self.node_ids), np.searchsorted(self.node_ids, problem.row_nodes)
        nodes_of_rows = incidence([owners[:, None]], count)
        pattern = incidence([block.nodes for block in self.blocks], count) @ nodes_of_rows.T
        stiffest = max(block.group.properties[Kratos.YOUNG_MODULUS] for block in self.blocks)
        steps = state_steps(problem, STRAIN_SHARE * (norm / stiffest if stiffest else 0.1))
        jacobian = coloured_jacobian(
            problem, lambda: self.powers(self.stresses(), norm), pattern, steps
        )
        return norm / self.exponent * np.asarray(jacobian.sum(axis=0)).ravel()

    def warnings(self) -> list[str]:
        if self.peak_ratio < 1.1:
            return []
        return [
            f"{self.name} is a smoothed value: the largest stress at an integration point is"
            f" {self.peak_ratio:.3g} times as high. Do not check strength against it."
        ]
