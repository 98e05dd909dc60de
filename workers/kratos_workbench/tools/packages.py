"""What the service must know before it installs a package."""

from __future__ import annotations

import importlib.util

import numpy as np

from ..kratos_types import Json


def find(_report: object, name: str) -> Json:
    return {"found": importlib.util.find_spec(name) is not None, "numpy": np.__version__}
