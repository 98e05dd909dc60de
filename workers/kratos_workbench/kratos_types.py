"""Names for Kratos' objects, which carry no usable type information."""

from typing import Any, Dict

Json = Dict[str, Any]

Container = Any
Element = Any
ModelPart = Any
Solver = Any
Stage = Any
Variable = Any
