"""What leaves a session for its case: output files, and the places of moved nodes."""

from __future__ import annotations

import numpy as np

from ..kratos_types import Json
from .live_model import LiveModel


def write_output(live: LiveModel) -> Json:
    """Whether or not the output's own interval has passed."""
    live.written_files = []
    processes = live.stage._GetListOfProcesses()
    for process in processes:
        process.ExecuteBeforeOutputStep()
    for output in live.stage._GetListOfOutputProcesses():
        output.PrintOutput()
    for process in processes:
        process.ExecuteAfterOutputStep()
    return {"files": live.written_files}


def node_positions(live: LiveModel) -> Json:
    nodes = live.part(None).Nodes
    return {
        "ids": np.array([node.Id for node in nodes]),
        "positions": np.array([(node.X0, node.Y0, node.Z0) for node in nodes]),
    }
