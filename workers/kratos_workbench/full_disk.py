"""Notices a full disk. Kratos' own writers go on without a word, and leave files cut short."""

from __future__ import annotations

import errno
import tempfile
from pathlib import Path

from .kratos_types import Json

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# More than a file system keeps beside a file's name.
PROBE = bytes(4096)

DISK_FULL = {
    "type": "DiskFull",
    "message": "The disk is full, or a quota or a limit on file size was reached.",
    "hint": "The results that are listed are whole. Free some space, as job_delete does, and run"
    " it again.",
}


def is_lack_of_room(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in NO_ROOM


def is_full(folder: str | Path) -> bool:
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(PROBE)
    except OSError as error:
        return is_lack_of_room(error)
    return False


def discard_if_cut_short(file: Path) -> None:
    if is_full(file.parent):
        file.unlink()
        raise OSError(errno.ENOSPC, "No space left on device", str(file))


def marker(manifest: Json) -> Path:
    """An empty file, which a full disk still takes, by which the solver tells its supervisor."""
    return Path(manifest["events_file"]).with_name("disk-full")


def ran_out_of_room(manifest: Json) -> bool:
    folders = (marker(manifest).parent, manifest["execution_case_dir"])
    return marker(manifest).exists() or any(map(is_full, folders))
