"""Publishes the result and checkpoint indexes from a job's events, outside the solver's time."""

from __future__ import annotations

import contextlib
import json
import os
import threading
import time
from pathlib import Path

from .json_files import write_json_atomically
from .kratos_types import Json

INDEX_FILE = "result-index.json"
CHECKPOINT_INDEX_FILE = "checkpoint-index.json"
SHORTEST_PAUSE_SECONDS = 0.5
# The index is rewritten whole, so the pause grows with it and its share of the time stays flat.
PAUSE_PER_WORK = 100


class ResultIndex:
    def __init__(self, manifest: Json) -> None:
        self.job_id = manifest["job_id"]
        self.events_file = Path(manifest["events_file"])
        self.offset = 0
        folders = (manifest["execution_case_dir"], manifest["results_dir"])
        self.records: dict[str, list[Json]] = {folder: [] for folder in folders}
        self.case_dir = manifest["execution_case_dir"]
        self.checkpoints: list[Json] = []

    def publish(self) -> None:
        for folder, records in self.records.items():
            index = {"version": 1, "job_id": self.job_id, "records": records}
            # A full disk must not keep the supervisor from recording the job's end.
            with contextlib.suppress(OSError):
                write_json_atomically(Path(folder, INDEX_FILE), index)
        with contextlib.suppress(OSError):
            self.publish_checkpoints()

    def publish_checkpoints(self) -> None:
        file = Path(self.case_dir, CHECKPOINT_INDEX_FILE)
        # One that an earlier run left is emptied. A case without checkpoints gets none.
        if self.checkpoints or file.exists():
            index = {"version": 1, "job_id": self.job_id, "records": self.checkpoints}
            write_json_atomically(file, index)

    def publish_until(self, ended: threading.Event) -> None:
        pause = SHORTEST_PAUSE_SECONDS
        is_last = False
        while not is_last:
            is_last = ended.wait(pause)
            started = time.process_time()
            if self.read_new_records():
                self.publish()
            pause = max(SHORTEST_PAUSE_SECONDS, PAUSE_PER_WORK * (time.process_time() - started))

    def read_new_records(self) -> bool:
        with self.events_file.open("rb") as events:
            events.seek(self.offset)
            whole_lines, line_end, _ = events.read().rpartition(b"\n")
        self.offset += len(whole_lines) + len(line_end)
        found = False
        for line in whole_lines.splitlines():
            event = json.loads(line)
            lists = {"result": self.records, "checkpoint": {self.case_dir: self.checkpoints}}
            for folder, records in lists.get(event.pop("type"), {}).items():
                found = True
                file = Path(os.path.relpath(event["file"], folder)).as_posix()
                records.append({**event, "file": file})
        return found
