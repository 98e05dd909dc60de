"""Gmsh's process, which must not share one with Kratos."""

from __future__ import annotations

import sys

from ...json_files import read_json
from ...processes import add_installed_packages


def main() -> None:
    add_installed_packages()
    from ...tools.cad_project import project

    project(print, **read_json(sys.argv[1]))


if __name__ == "__main__":
    main()
