"""A worker's private connection to the service, out of reach of whatever Kratos prints."""

from __future__ import annotations

import json
import socket

from .kratos_types import Json


class Channel:
    def __init__(self, address: Json) -> None:
        self.socket = socket.create_connection(("127.0.0.1", address["port"]))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(address["secret"].encode())

    def send(self, message: Json) -> None:
        self.socket.sendall(json.dumps(message).encode() + b"\n")
