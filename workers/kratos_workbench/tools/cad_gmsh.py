"""Gmsh, with errors that a user can act on."""

from __future__ import annotations

from contextlib import contextmanager
from typing import Iterator

from .task import Refusal

try:
    import gmsh as gmsh
except OSError as error:
    raise Refusal(
        "MissingLibrary",
        f"Gmsh needs a system library that is not installed: {error}",
        "On Debian or Ubuntu: sudo apt install libglu1-mesa libgl1 libxrender1 libxcursor1 "
        "libxft2 libxinerama1 libgomp1. On Fedora: sudo dnf install mesa-libGLU libXrender "
        "libXcursor libXft libXinerama libgomp.",
    ) from error


def start_gmsh() -> None:
    gmsh.initialize(readConfigFiles=False)


def tags_of(dimension: int) -> list[int]:
    return [tag for _, tag in gmsh.model.getEntities(dimension)]


def extent() -> float:
    box = gmsh.model.getBoundingBox(-1, -1)
    return float(max(box[axis + 3] - box[axis] for axis in range(3)))


@contextmanager
def refusing(kind: str, problem: str, hint: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Gmsh raises the base class; any other is a fault of ours.
        if type(error) is not Exception:
            raise
        raise Refusal(kind, f"{problem}. Gmsh says: {error}", hint) from error
