"""What the window draws, straight from the solver's memory."""

from __future__ import annotations

import numpy as np

from ..kratos_types import Json
from ..output.source import FieldSource
from ..output.vtu import encode_vtu
from .live_model import LiveModel


def source_named(live: LiveModel, model_part: str | None) -> FieldSource:
    return live.source_of(live.part(model_part))


def geometry(live: LiveModel, model_part: str | None = None) -> Json:
    """The mesh with every field, as the bytes of a result file."""
    source = source_named(live, model_part)
    grid, positions = source.geometry()
    chunks = encode_vtu(grid, positions, source.point_data(), source.cell_data(grid))
    return {"revision": source.grid_revision, "vtu": np.frombuffer(b"".join(chunks), np.uint8)}


def fields(live: LiveModel, variables: list[str], model_part: str | None = None) -> Json:
    source = source_named(live, model_part)
    grid, _ = source.geometry()
    by_association = {
        "point": source.point_data(variables),
        "cell": source.cell_data(grid, variables),
    }
    found = [
        {"name": name, "association": association, "values": values}
        for association, data in by_association.items()
        for name, values in data.items()
    ]
    return {"revision": source.grid_revision, "fields": found}
