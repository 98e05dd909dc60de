from __future__ import annotations

import json
import os
from pathlib import Path

from .kratos_types import Json


def read_json(path: str | Path) -> Json:
    document: Json = json.loads(Path(path).read_bytes())
    return document


def write_json_atomically(path: Path, document: Json) -> None:
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    temporary.write_text(json.dumps(document), encoding="utf-8")
    os.replace(temporary, path)
