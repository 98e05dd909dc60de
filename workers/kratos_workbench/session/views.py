"""What the window draws, straight from the solver's memory."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..kratos_types import Json
from ..output.frames import write_frame
from ..output.source import FieldSource
from ..output.vtu import encode_vtu
from .live_model import LiveModel


def source_named(live: LiveModel, model_part: str | None) -> FieldSource:
    return live.source_of(live.part(model_part))


def all_fields(
    live: LiveModel, source: FieldSource, only: list[str] | None = None
) -> tuple[Json, Json]:
    """Point data and cell data, with the design's sensitivities and error indicators."""
    data = dict(zip(("point", "cell"), source.fields(only)))
    for name, (association, values) in live.design_fields.items():
        if only is None or name in only:
            data[association][name] = values
    return data["point"], data["cell"]


def geometry(live: LiveModel, model_part: str | None = None) -> Json:
    """The mesh with every field, as the bytes of a result file."""
    source = source_named(live, model_part)
    grid, positions = source.geometry()
    chunks = encode_vtu(grid, positions, *all_fields(live, source))
    return {"revision": source.grid_revision, "vtu": np.frombuffer(b"".join(chunks), np.uint8)}


def snapshot(live: LiveModel, file: str, model_part: str | None = None) -> Json:
    """The present state as a result file, with the model's facts beside it."""
    source = source_named(live, model_part)
    write_frame(source, Path(file), all_fields(live, source))
    return {}


def fields(live: LiveModel, variables: list[str], model_part: str | None = None) -> Json:
    source = source_named(live, model_part)
    found = [
        {"name": name, "association": association, "values": values}
        for association, data in zip(("point", "cell"), all_fields(live, source, variables))
        for name, values in data.items()
    ]
    return {"revision": source.grid_revision, "fields": found}
