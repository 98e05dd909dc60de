"""What a Slurm job runs on its first node: the supervisor, with no service anywhere near."""

from __future__ import annotations

import os
from pathlib import Path

from .supervisor import Supervisor

# A failure stays RUNNING: only Slurm can say whether it was a time-out or a lost node.
SLURM_STATES = {"succeeded": "COMPLETED", "cancelled": "CANCELLED"}


class BatchSupervisor(Supervisor):
    def record(self, **changes: object) -> None:
        slurm = {
            "job_id": os.environ["SLURM_JOB_ID"],
            "state": SLURM_STATES.get(str(changes.get("state")), "RUNNING"),
            "reason": None,
            "nodes": os.environ["SLURM_JOB_NODELIST"],
        }
        # Where the service runs, this node's pid would be some other process.
        super().record(**{**changes, "slurm": slurm, "pid": None, "pid_started": None})


def main(job_dir: str) -> int:
    """The exit status that Slurm is to see."""
    supervisor = BatchSupervisor(Path(job_dir), forks=False)
    if not supervisor.claim():
        return 1
    supervisor.run()
    return 1 if supervisor.meta["state"] == "failed" else 0
