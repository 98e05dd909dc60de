"""What reading and writing through meshio share."""

from __future__ import annotations

import contextlib
import importlib
import io
from typing import Any, Iterator

import meshio
from meshio import _common, _mesh

from .task import Refusal

# Dimension and number of nodes in Kratos, which has no face centres on a prism or pyramid.
CELLS = {
    "vertex": (0, 1),
    "line": (1, 2),
    "line3": (1, 3),
    "triangle": (2, 3),
    "triangle6": (2, 6),
    "quad": (2, 4),
    "quad8": (2, 8),
    "quad9": (2, 9),
    "tetra": (3, 4),
    "tetra10": (3, 10),
    "hexahedron": (3, 8),
    "hexahedron20": (3, 20),
    "hexahedron27": (3, 27),
    "wedge": (3, 6),
    "wedge15": (3, 15),
    "wedge18": (3, 15),
    "pyramid": (3, 5),
    "pyramid13": (3, 13),
    "pyramid14": (3, 13),
}

# The corners of the same solid turned inside out, which is how MED numbers them.
MIRRORED = {
    "tetra": [0, 2, 1, 3],
    "hexahedron": [0, 3, 2, 1, 4, 7, 6, 5],
    "wedge": [0, 2, 1, 3, 5, 4],
    "pyramid": [0, 3, 2, 1, 4],
}

# meshio's readers know these cells, but its own tables do not.
_mesh.topological_dimension.update(wedge15=3, pyramid13=3)
_common.num_nodes_per_cell.update(wedge15=15, pyramid13=13)
importlib.import_module("meshio.med._med").med_to_meshio_type.update(
    QU9="quad9", H27="hexahedron27", P18="wedge18"
)


def mirror_corners(block: Any) -> None:
    corners = MIRRORED.get(block.type.rstrip("0123456789"), [])
    block.data[:, : len(corners)] = block.data[:, corners]


def reader_of(file_format: str) -> Any:
    """`meshio.read` would end the process on a bad file, without the reason."""
    return meshio._helpers.reader_map[file_format]


@contextlib.contextmanager
def refusing(kind: str, problem: str, hint: str) -> Iterator[io.StringIO]:
    """Turns any failure of meshio into a refusal, and collects the warnings that it prints."""
    try:
        with contextlib.redirect_stderr(io.StringIO()) as printed:
            yield printed
    except (ModuleNotFoundError, Refusal):
        raise
    except (Exception, SystemExit) as error:
        reason = f"{type(error).__name__}: {error}"[:300].rstrip(": ")
        raise Refusal(kind, f"{problem} ({reason}).", hint) from error
