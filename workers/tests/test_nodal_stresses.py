import itertools

import KratosMultiphysics as Kratos
import KratosMultiphysics.StructuralMechanicsApplication as Structural
import numpy as np
import pytest

from kratos_workbench.output.arrays import ids
from kratos_workbench.output.cells import cell_groups
from kratos_workbench.output.element_fields import fields_by_group, join_element_fields
from kratos_workbench.output.vtu import Grid

SQUARE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
CUBE = [*SQUARE, *((x, y, 1) for x, y, _ in SQUARE)]
TETRAHEDRON = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
# The corners, and those between which each further node lies.
SHAPES = {
    "2D6N": (TETRAHEDRON[:3], "01 12 20"),
    "2D8N": (SQUARE, "01 12 23 30"),
    "2D9N": (SQUARE, "01 12 23 30 02"),
    "3D10N": (TETRAHEDRON, "01 12 20 03 13 23"),
    "3D20N": (CUBE, "01 12 23 30 04 15 26 37 45 56 67 74"),
    "3D27N": (CUBE, "01 12 23 30 04 15 26 37 45 56 67 74 02 05 16 27 34 46 06"),
}


def nodal_fields(shape, points, elements, displacement):
    """Each element has a material of its own, with the Young's modulus that it is listed under."""
    model = Kratos.Model()
    part = model.CreateModelPart("Main")
    part.AddNodalSolutionStepVariable(Kratos.DISPLACEMENT)
    for number, point in enumerate(points, start=1):
        node = part.CreateNewNode(number, *map(float, point))
        node.SetSolutionStepValue(Kratos.DISPLACEMENT_X, displacement(node.X))
    law = (
        Structural.LinearElasticPlaneStress2DLaw if "2D" in shape else Structural.LinearElastic3DLaw
    )
    for number, (young, nodes) in enumerate(elements.items(), start=1):
        material = part.CreateNewProperties(number)
        material[Kratos.YOUNG_MODULUS] = float(young)
        material[Kratos.POISSON_RATIO] = 0.0
        material[Kratos.YIELD_STRESS] = float(young**2)
        material[Kratos.CONSTITUTIVE_LAW] = law()
        element = part.CreateNewElement(f"SmallDisplacementElement{shape}", number, nodes, material)
        element.Initialize(part.ProcessInfo)
    grid = Grid(ids(part.Nodes), cell_groups(part))
    return join_element_fields(grid, fields_by_group(grid, part, [], False, None), None)[0]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_linear_stress_reaches_every_node_of_a_quadratic_element_exactly(shape):
    corners, between = SHAPES[shape]
    middles = (np.mean([corners[int(i)] for i in pair], axis=0) for pair in between.split())
    points = np.array([*corners, *middles])
    nodes = list(range(1, len(points) + 1))

    fields = nodal_fields(shape, points, {10: nodes}, lambda x: x * x / 2)

    assert fields["NODAL_CAUCHY_STRESS_VECTOR"][:, 0] == pytest.approx(10 * points[:, 0], abs=1e-9)


def test_a_node_between_materials_gets_the_worse_value_and_no_mean():
    points = [(x, y, 0) for y, x in itertools.product(range(3), range(2))]

    fields = nodal_fields("2D4N", points, {10: [1, 2, 4, 3], 30: [3, 4, 6, 5]}, lambda x: x)

    assert fields["NODAL_VON_MISES_STRESS"] == pytest.approx([10, 10, 30, 30, 30, 30])
    assert fields["NODAL_CAUCHY_STRESS_VECTOR"][:, 0] == pytest.approx([10, 10, 30, 30, 30, 30])
    assert fields["SAFETY_FACTOR"] == pytest.approx([10, 10, 10, 10, 30, 30])
