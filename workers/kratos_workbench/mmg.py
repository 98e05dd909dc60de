"""One pass of MMG over coloured simplices. Arrays come and go as bare files in a folder."""

from __future__ import annotations

import importlib
import json
from pathlib import Path
from typing import Any

import KratosMultiphysics as Kratos
import numpy as np

from .kratos_types import Json

# The process, the element, the condition, and the nodes of a cell.
KINDS = {
    "planar2d": ("MmgProcess2D", "Element2D3N", "LineCondition2D2N", 3),
    "surface3d": ("MmgProcess3DSurfaces", "Element3D3N", "LineCondition3D2N", 3),
    "volume3d": ("MmgProcess3D", "Element3D4N", "SurfaceCondition3D3N", 4),
}


def indices(file: Path) -> Any:
    return np.fromfile(file, np.uint32)


def add_coloured(root: Any, folder: Path, noun: str, name: str, corners: int) -> None:
    """Kratos gives MMG a colour for each sub model part."""
    rows = (indices(folder / f"{noun}s").reshape(-1, corners) + 1).tolist()
    colours = indices(folder / f"{noun}Colours")
    create = root.CreateNewElement if noun == "cell" else root.CreateNewCondition
    properties = root.GetProperties(0)
    entities = [create(name, row + 1, nodes, properties) for row, nodes in enumerate(rows)]
    for row in indices(folder / f"required{noun.title()}s").tolist():
        entities[row].Set(Kratos.BLOCKED, True)
    for colour in np.unique(colours):
        part = root.CreateSubModelPart(f"{noun}_{colour}")
        add = part.AddElements if noun == "cell" else part.AddConditions
        add((np.flatnonzero(colours == colour) + 1).tolist())


def save_coloured(root: Any, folder: Path, noun: str, index: dict[int, int]) -> None:
    nodes, colours = [], []
    for name in sorted(root.GetSubModelPartNames()):
        if name.startswith(noun):
            part = root.GetSubModelPart(name)
            for entity in part.Elements if noun == "cell" else part.Conditions:
                nodes.extend([index[node.Id] for node in entity.GetNodes()])
                colours.append(int(name.split("_")[1]))
    np.array(nodes, np.uint32).tofile(folder / f"{noun}s")
    np.array(colours, np.uint32).tofile(folder / f"{noun}Colours")


def settings(sizes: Any, feature_angle: float) -> Json:
    return {
        "echo_level": 0,
        "interpolate_nodal_values": False,
        "initialize_entities": False,
        "preserve_flags": False,
        "force_sizes": {
            "force_min": True,
            "minimal_size": float(sizes.min()) / 2,
            "force_max": True,
            "maximal_size": float(sizes.max()) * 2,
        },
        "advanced_parameters": {
            "force_angle_detection_value": True,
            "angle_detection_value": float(feature_angle),
            # Keeps conditions that lie inside a solid.
            "preserve_subdomain_boundaries": True,
            "force_hausdorff_value": True,
            "hausdorff_value": 0.002,
        },
    }


def remesh(folder: str, kind: str, feature_angle: float) -> Json:
    meshing = importlib.import_module("KratosMultiphysics.MeshingApplication")
    process, element, condition, corners = KINDS[kind]
    if not hasattr(meshing, process):
        raise RuntimeError("this build of MeshingApplication has no MMG")
    files = Path(folder)
    points = np.fromfile(files / "coordinates").reshape(-1, 3)
    # Kratos and MMG have absolute tolerances, so they get a mesh of unit size.
    origin, scale = points.min(axis=0), np.ptp(points, axis=0).max()
    sizes = np.fromfile(files / "sizes") / scale

    model = Kratos.Model()
    root = model.CreateModelPart("Main")
    root.CreateNewProperties(0)
    # Kratos passes METRIC_SCALAR to MMG as if it were a tensor, so sizes go as tensors.
    space = 2 if kind == "planar2d" else 3
    metric = getattr(meshing, f"METRIC_TENSOR_{space}D")
    for row, (point, size) in enumerate(zip(((points - origin) / scale).tolist(), sizes.tolist())):
        tensor = Kratos.Vector([size**-2] * space + [0.0] * (2 * space - 3))
        root.CreateNewNode(row + 1, *point).SetValue(metric, tensor)
    for row in indices(files / "requiredNodes").tolist():
        root.GetNode(row + 1).Set(Kratos.BLOCKED, True)
    add_coloured(root, files, "cell", element, corners)
    add_coloured(root, files, "facet", condition, corners - 1)

    parameters = Kratos.Parameters(json.dumps(settings(sizes, feature_angle)))
    try:
        getattr(meshing, process)(root, parameters).Execute()
    except RuntimeError as error:
        raise RuntimeError(str(error).splitlines()[0]) from None

    index = {node.Id: row for row, node in enumerate(root.Nodes)}
    points = np.array([(node.X, node.Y, node.Z) for node in root.Nodes])
    (points * scale + origin).tofile(files / "coordinates")
    save_coloured(root, files, "cell", index)
    save_coloured(root, files, "facet", index)
    return {"nodes": root.NumberOfNodes(), "elements": root.NumberOfElements()}
