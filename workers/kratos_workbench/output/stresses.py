"""Values at the integration points of one group of elements."""

from __future__ import annotations

from typing import Any

import numpy as np

from .arrays import Array, gauss_values
from .cells import CellGroup
from .variables import variable

CAUCHY, VON_MISES = "CAUCHY_STRESS_VECTOR", "VON_MISES_STRESS"


def von_mises(stress: Array) -> Array:
    """The normal stress that a plane vector lacks is taken as zero."""
    is_plane = stress.shape[-1] == 3
    xx, yy = stress[..., 0], stress[..., 1]
    zz = 0.0 if is_plane else stress[..., 2]
    shear = np.square(stress[..., 2 if is_plane else 3 :]).sum(axis=-1)
    return np.sqrt(0.5 * ((xx - yy) ** 2 + (yy - zz) ** 2 + (zz - xx) ** 2) + 3 * shear)


def equivalent(stresses: Array) -> Array:
    """The von Mises stress of a tensor, or of itself, which extrapolation may take below zero."""
    return von_mises(stresses) if stresses.shape[-1] > 1 else np.maximum(stresses[..., 0], 0)


def full_tensor(stress: Array, across: Array) -> Array:
    """XX, YY, ZZ, XY, YZ and XZ. A plane vector gets the stress across its plane."""
    if stress.shape[-1] == 6:
        return stress
    tensor = np.zeros((*stress.shape[:-1], 6))
    tensor[..., [0, 1, 3]] = stress[..., [0, 1, -1]]
    tensor[..., 2] = stress[..., 2] if stress.shape[-1] == 4 else across
    return tensor


def gauss_fields(group: CellGroup, names: list[str], process_info: Any) -> dict[str, Array]:
    """Those of the named variables that the elements give."""
    found: dict[str, Array] = {}
    # In small displacements both come from one stress, so the costly pass is made only once.
    is_small = group.registered_name.startswith("SmallDisplacementElement")
    for name in sorted(names, key=lambda name: name != CAUCHY):
        if name == VON_MISES and is_small and CAUCHY in found and found[CAUCHY].shape[-1] in (3, 6):
            values = von_mises(found[CAUCHY])
        else:
            values = gauss_values(group.elements, variable(name), process_info)
        if values is not None:
            found[name] = values
    return {name: found[name] for name in names if name in found}
