"""A worker's private connection to the service, out of reach of whatever Kratos prints."""

from __future__ import annotations

import json
import math
import socket
import struct
from typing import Any, Iterator

import numpy as np

from .kratos_types import Json


def mark_non_finite(value: Any) -> Any:
    """JSON has no NaN or infinity."""
    if isinstance(value, float) and not math.isfinite(value):
        return {"$number": json.dumps(value)}
    if isinstance(value, dict):
        return {key: mark_non_finite(member) for key, member in value.items()}
    return [mark_non_finite(item) for item in value] if isinstance(value, list) else value


def encode(message: Json) -> list[bytes | memoryview]:
    """The lengths of a JSON header and of the arrays that it refers to, then those two."""
    payload: list[memoryview] = []

    def refer_to(array: Any) -> Json:
        is_bytes = array.dtype == np.uint8
        offset = sum(map(len, payload))
        values = np.ascontiguousarray(array, np.uint8 if is_bytes else np.float64)
        payload.append(values.reshape(-1).view(np.uint8).data)
        return {
            "$array": "uint8" if is_bytes else "float64",
            "offset": offset,
            "bytes": len(payload[-1]),
            "components": array.shape[1] if array.ndim > 1 else 1,
        }

    header = json.dumps(mark_non_finite(message), default=refer_to).encode()
    # Doubles can then be used where they arrive.
    header += b" " * (-len(header) % 8)
    return [struct.pack("<II", len(header), sum(map(len, payload))) + header, *payload]


class Channel:
    def __init__(self, address: Json) -> None:
        self.socket = socket.create_connection(("127.0.0.1", address["port"]))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(address["secret"].encode())

    def send(self, message: Json) -> None:
        for chunk in encode(message):
            self.socket.sendall(chunk)

    def receive(self) -> Iterator[Json]:
        """One JSON object a line, until the service hangs up."""
        return map(json.loads, self.socket.makefile("rb"))
