"""What the ranks tell each other. All must make the same calls; a serial run is one rank."""

from __future__ import annotations

import base64
import pickle
from typing import Any, TypeVar

import KratosMultiphysics as Kratos

Value = TypeVar("Value")


def communicator() -> Any:
    return Kratos.ParallelEnvironment.GetDefaultDataCommunicator()


def size() -> int:
    return int(communicator().Size()) if Kratos.IsDistributedRun() else 1


def on_any_rank(holds: bool) -> bool:
    return holds if size() == 1 else bool(communicator().MaxAll(int(holds)))


def wait_for_all() -> None:
    if size() > 1:
        communicator().Barrier()


def gather(value: Value) -> list[Value]:
    """Every rank's value on rank 0, and none on the others."""
    if size() == 1:
        return [value]
    world = communicator()
    if world.Rank() > 0:
        world.SendRecvString(base64.b64encode(pickle.dumps(value)).decode(), 0, 0)
        return []
    received = (world.SendRecvString("", rank, rank) for rank in range(1, size()))
    return [value, *(pickle.loads(base64.b64decode(text)) for text in received)]
