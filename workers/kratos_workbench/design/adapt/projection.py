"""Gmsh's process, which must not share one with Kratos."""

from __future__ import annotations

import os
import site
import sys

from ...json_files import read_json


def main() -> None:
    packages = os.environ.get("KRATOS_WORKBENCH_PACKAGES")
    sys.path += site.getsitepackages([packages]) if packages else []
    from ...tools.cad_project import project

    project(print, **read_json(sys.argv[1]))


if __name__ == "__main__":
    main()
