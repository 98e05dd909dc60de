"""Shares the machine's cores among jobs, first come first served, with no process in charge.

A job holds a lock on a numbered ticket from its arrival to its end. It may run once its cores and
those of all earlier tickets fit. Tickets that still wait count too, so nothing overtakes them.
"""

from __future__ import annotations

import contextlib
import time
from pathlib import Path
from typing import NamedTuple

from .file_locks import try_lock

GATE_PAUSE_SECONDS = 0.002


class Ticket(NamedTuple):
    number: int
    cores: int
    job_id: str

    def file_in(self, folder: Path) -> Path:
        return folder / f"{self.number}_{self.cores}_{self.job_id}.ticket"


def tickets_in(folder: Path) -> list[Ticket]:
    names = (file.stem.split("_", 2) for file in folder.glob("[0-9]*_[0-9]*_*.ticket"))
    return sorted(Ticket(int(number), int(cores), job_id) for number, cores, job_id in names)


class PlaceInQueue:
    def __init__(self, folder: Path, job_id: str, cores: int, machine_cores: int) -> None:
        self.folder = folder
        self.machine_cores = machine_cores
        folder.mkdir(exist_ok=True)
        with (folder / "gate").open("ab") as gate:
            while not try_lock(gate):
                time.sleep(GATE_PAUSE_SECONDS)
            last = max((ticket.number for ticket in tickets_in(folder)), default=0)
            # A job that is wider than the machine takes all of it.
            self.ticket = Ticket(last + 1, min(cores, machine_cores), job_id)
            self.held = self.ticket.file_in(folder).open("ab")
            try_lock(self.held)

    def jobs_in_the_way(self) -> list[str]:
        """All that came earlier, or none if there is room beside them."""
        earlier = [ticket for ticket in tickets_in(self.folder) if ticket < self.ticket]
        free = self.machine_cores - self.ticket.cores
        ahead = []
        for ticket in earlier:
            if self.is_held(ticket):
                ahead.append(ticket.job_id)
                free -= ticket.cores
            else:
                self.discard(ticket)
        return ahead if free < 0 else []

    def close(self) -> None:
        self.held.close()
        self.discard(self.ticket)

    def is_held(self, ticket: Ticket) -> bool:
        try:
            with ticket.file_in(self.folder).open("rb") as file:
                return not try_lock(file)
        # Windows refuses to open a file that is being deleted.
        except (FileNotFoundError, PermissionError):
            return False

    def discard(self, ticket: Ticket) -> None:
        with contextlib.suppress(OSError):
            ticket.file_in(self.folder).unlink()
