"""What the window draws, straight from the solver's memory."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..kratos_types import Json
from ..output.frames import fields_with, write_frame
from ..output.source import FieldSource
from ..output.vtu import encode_vtu
from .live_model import LiveModel


def source_named(live: LiveModel, model_part: str | None) -> FieldSource:
    return live.source_of(live.part(model_part))


def geometry(live: LiveModel, model_part: str | None = None) -> Json:
    """The mesh with every field, as the bytes of a result file."""
    source = source_named(live, model_part)
    grid, positions = source.geometry()
    chunks = encode_vtu(grid, positions, *fields_with(source, live.design_fields))
    return {"revision": source.grid_revision, "vtu": np.frombuffer(b"".join(chunks), np.uint8)}


def snapshot(live: LiveModel, file: str, model_part: str | None = None) -> Json:
    """The present state as a result file, with the model's facts beside it."""
    source = source_named(live, model_part)
    write_frame(source, Path(file), live.design_fields)
    return {}


def fields(live: LiveModel, variables: list[str], model_part: str | None = None) -> Json:
    source = source_named(live, model_part)
    found = [
        {"name": name, "association": association, "values": values}
        for association, data in zip(
            ("point", "cell"), fields_with(source, live.design_fields, variables)
        )
        for name, values in data.items()
    ]
    return {"revision": source.grid_revision, "fields": found}
