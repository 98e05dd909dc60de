from __future__ import annotations

import json
import os
from pathlib import Path

from .kratos_types import Json


def read_json(path: str | Path) -> Json:
    document: Json = json.loads(Path(path).read_bytes())
    return document


def temporary_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}")


def reserve_room(path: Path, size: int) -> None:
    """Lets this process' next write of the file succeed on a disk that has filled up since."""
    temporary_of(path).write_bytes(b" " * size)


def write_json_atomically(path: Path, document: Json) -> None:
    temporary = temporary_of(path)
    try:
        with temporary.open("r+b" if temporary.exists() else "wb") as file:
            file.write(json.dumps(document).encode())
            file.truncate()
    except OSError:
        temporary.unlink(missing_ok=True)
        raise
    os.replace(temporary, path)
