"""Section forces of beams and shells, by element."""

from __future__ import annotations

import re
from typing import Any

from .arrays import Array, gauss_values
from .cells import CellGroup
from .variables import variable

BEAM = re.compile("^Cr(Linear)?BeamElement")
# The other shells give none, or forces that do not balance the load.
SHELL = re.compile("^ShellThinElement|^LegacyThickShell")
BEAM_NAMES = [f"BEAM_{name}_{end}" for name in ("FORCE", "MOMENT") for end in ("START", "END")]
SHELL_NAMES = ["SHELL_FORCE_GLOBAL", "SHELL_MOMENT_GLOBAL"]
VOIGT_ROWS, VOIGT_COLUMNS = [0, 1, 2, 0, 1, 0], [0, 1, 2, 1, 2, 2]


def beam_ends(group: CellGroup, gauss: dict[str, Array]) -> dict[str, Array]:
    """Kratos gives them at a quarter, half and three quarters of the length, on a straight line."""
    if not BEAM.search(group.registered_name):
        return {}
    ends = {}
    for name in ("FORCE", "MOMENT"):
        if name in gauss:
            # A plane beam's moment has the opposite sign to that of the same beam in space.
            sign = -1 if name == "MOMENT" and "2D" in group.registered_name else 1
            first, last = sign * gauss[name][:, 0], sign * gauss[name][:, -1]
            ends[f"BEAM_{name}_START"] = 1.5 * first - 0.5 * last
            ends[f"BEAM_{name}_END"] = 1.5 * last - 0.5 * first
    return ends


def shell_sections(group: CellGroup, names: list[str], process_info: Any) -> dict[str, Array]:
    """In global axes, since an element's own follow the order of its nodes."""
    found = {}
    for name in names if SHELL.search(group.registered_name) else []:
        tensors = gauss_values(group.elements, variable(name), process_info)
        if tensors is not None:
            found[name] = tensors.mean(axis=1)[:, VOIGT_ROWS, VOIGT_COLUMNS]
    return found
