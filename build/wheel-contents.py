"""Writes the table of which published wheel has which names.

Run it with an interpreter that has every wheel of PUBLISHED_APPLICATIONS at the pinned version:
    python build/wheel-contents.py
"""

from __future__ import annotations

import json
import multiprocessing
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "src-main/kratos/catalog/wheel-contents.json"
sys.path.insert(0, str(ROOT / "workers"))

from kratos_workbench import operations  # noqa: E402


def contents(application: str) -> dict[str, str]:
    errors = operations.import_applications([application])["errors"]
    if errors:
        print(f"Only the processes of {application} are listed: {errors}", file=sys.stderr)
    names = {
        kind: [found["name"] for found in listed if found["application"] == application]
        for kind, listed in operations.components([]).items()
    }
    package = f"KratosMultiphysics.{application}."
    modules = operations.process_modules()["modules"]
    names["processes"] = [name[len(package) :] for name in modules if name.startswith(package)]
    return {kind: " ".join(listed) for kind, listed in names.items() if listed}


if __name__ == "__main__":
    applications = operations.applications()
    # A process for each, since some applications cannot be loaded together.
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        table = dict(zip(applications, pool.map(contents, applications, chunksize=1)))
    TABLE.write_text(json.dumps(table, indent=2) + "\n")
