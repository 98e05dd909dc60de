"""Unit squares and cubes of any cell, solved by Kratos."""

import itertools
import json

import KratosMultiphysics as Kratos
import numpy as np
from KratosMultiphysics.ConvectionDiffusionApplication.convection_diffusion_analysis import (
    ConvectionDiffusionAnalysis,
)
from KratosMultiphysics.StructuralMechanicsApplication.structural_mechanics_analysis import (
    StructuralMechanicsAnalysis,
)

from kratos_workbench.design.design import Design
from kratos_workbench.design.estimate.shapes import FACETS, Shape
from kratos_workbench.design.shape.reference_cells import digit_groups

# Corners of the grid cell, numbered as a hexahedron's.
FILLINGS = {
    "Triangle": "012 023",
    "Quadrilateral": "0123",
    "Tetrahedra": "0126 0236 0376 0746 0456 0516",
    "Hexahedra": "01234567",
}


def facet_shape(shape, corners):
    family = {2: "Line", 3: "Triangle", 4: "Quadrilateral"}[corners]
    sizes = {2: 3, 3: 6, 4: 9 if shape.size == 27 else 8}
    return Shape(family, sizes[corners] if shape.is_quadratic else corners)


def grid_mesh(shape, divisions, is_thermal):
    """Has the parts domain, near and far (of x = 0.5), xmin to zmax, origin and tip."""
    dimension, numbers, blocks, parts = shape.dimension, {}, {}, {}

    def add(kind, name, points, owners):
        keys = [tuple(np.round(point, 12) + 0.0) for point in points]
        nodes = [numbers.setdefault(key, len(numbers) + 1) for key in keys]
        number = 1 + sum(len(rows) for (other, _), rows in blocks.items() if other == kind)
        blocks.setdefault((kind, name), []).append([number, 0, *nodes])
        for owner in owners:
            parts.setdefault(owner, {}).setdefault("Nodes", set()).update(nodes)
            parts[owner].setdefault(kind, set()).add(number)

    box = Shape("Hexahedra", 8).nodes[:, :dimension]
    element = "Element" if is_thermal else "SmallDisplacementElement"
    load = (
        "ThermalFace" if is_thermal else f"{'Line' if dimension == 2 else 'Surface'}LoadCondition"
    )
    for start in itertools.product(range(divisions), repeat=dimension):
        for filling in digit_groups(FILLINGS[shape.family]):
            corners = (box[filling] + start) / divisions
            half = "near" if corners[:, 0].mean() < 0.5 else "far"
            points = shape.linear.values(shape.nodes) @ corners
            add("Elements", f"{element}{dimension}D{shape.size}N", points, ["domain", half])
            for facet, axis, side in itertools.product(
                digit_groups(FACETS[shape.family]), range(dimension), (0, 1)
            ):
                face = corners[facet]
                if (face[:, axis] == side).all():
                    edges = face[1:3] - face[0]
                    normal = np.cross(*edges) if dimension == 3 else edges[0, ::-1] * (1, -1)
                    face = face if (normal[axis] > 0) == side else face[::-1]
                    kind = facet_shape(shape, len(facet))
                    points = kind.linear.values(kind.nodes) @ face
                    name = f"{'xyz'[axis]}{('min', 'max')[side]}"
                    add("Conditions", f"{load}{dimension}D{kind.size}N", points, [name])
    if not is_thermal:
        for name, at in (("origin", 0.0), ("tip", 1.0)):
            add("Conditions", f"PointLoadCondition{dimension}D1N", [[at] * dimension], [name])

    lines = ["Begin Properties 0", "End Properties", "Begin Nodes"]
    lines += [" ".join(map(str, [n, *point, 0][:4])) for point, n in numbers.items()]
    lines.append("End Nodes")
    for (kind, name), rows in blocks.items():
        lines += [f"Begin {kind} {name}", *(" ".join(map(str, row)) for row in rows), f"End {kind}"]
    for name, members in parts.items():
        lines.append(f"Begin SubModelPart {name}")
        for kind, ids in members.items():
            lines += [
                f"Begin SubModelPart{kind}",
                *map(str, sorted(ids)),
                f"End SubModelPart{kind}",
            ]
        lines.append("End SubModelPart")
    return "\n".join(lines) + "\n"


def process(module, part, application="", **settings):
    return {
        "python_module": f"{module}_process",
        "kratos_module": f"KratosMultiphysics{application}",
        "Parameters": {"model_part_name": f"Model.{part}", **settings},
    }


def assign(part, name, value, constrained=False):
    settings = {"variable_name": name, "value": value, "constrained": constrained}
    return process("assign_scalar_variable", part, **settings)


def on_conditions(part, name, value):
    kind = "vector" if isinstance(value, list) else "scalar"
    return process(f"assign_{kind}_variable_to_conditions", part, variable_name=name, value=value)


def solved(folder, shape, divisions, materials, processes, outputs, inputs=None, **solver):
    is_thermal = "CONDUCTIVITY" in next(iter(materials.values()))
    (folder / "mesh.mdpa").write_text(grid_mesh(shape, divisions, is_thermal))
    law = "LinearElastic3DLaw" if shape.dimension == 3 else "LinearElasticPlaneStress2DLaw"
    laws = {} if is_thermal else {"constitutive_law": {"name": law}}
    properties = [
        {
            "model_part_name": f"Model.{part}",
            "properties_id": number,
            "Material": {**laws, "Variables": values, "Tables": {}},
        }
        for number, (part, values) in enumerate(materials.items(), 1)
    ]
    (folder / "Materials.json").write_text(json.dumps({"properties": properties}))
    settings = {
        "solver_type": "stationary" if is_thermal else "Static",
        "analysis_type": "linear",
        "model_part_name": "Model",
        "domain_size": shape.dimension,
        "model_import_settings": {"input_type": "mdpa", "input_filename": str(folder / "mesh")},
        "material_import_settings": {"materials_filename": str(folder / "Materials.json")},
        "time_stepping": {"time_step": 1.0},
        "compute_reactions": True,
        **({} if is_thermal else {"move_mesh_flag": False}),
        "linear_solver_settings": {"solver_type": "LinearSolversApplication.sparse_lu"},
        **solver,
    }
    if is_thermal:
        names = {"element_name": "LaplacianElement", "condition_name": "ThermalFace"}
        settings["element_replace_settings"] = names
    times = {"start_time": 0.0, "end_time": 1.0}
    parameters = {
        "problem_data": {
            "problem_name": "box",
            "parallel_type": "OpenMP",
            "echo_level": 0,
            **times,
        },
        "solver_settings": settings,
        "processes": {"all": processes},
    }
    analysis = ConvectionDiffusionAnalysis if is_thermal else StructuralMechanicsAnalysis
    stage = analysis(Kratos.Model(), Kratos.Parameters(json.dumps(parameters)))
    stage.Initialize()
    design = Design(stage, {"inputs": inputs or {}, "outputs": outputs})
    assert design.evaluate({})["converged"]
    return design
