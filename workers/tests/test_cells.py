import KratosMultiphysics as Kratos
import numpy as np
import pytest

from kratos_workbench.output.cells import cell_groups

CUBE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
WEDGE = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (0, 1, 1)]


def ring(first, size):
    return [(first + index, first + (index + 1) % size) for index in range(size)]


@pytest.mark.parametrize(("name", "corners"), [("Element3D20N", CUBE), ("Element3D15N", WEDGE)])
def test_mid_edge_nodes_are_written_in_the_order_of_vtk(name, corners):
    size = len(corners) // 2
    bottom, top = ring(0, size), ring(size, size)
    verticals = [(index, index + size) for index in range(size)]

    def points(edges):
        return [*corners, *(tuple(np.mean([corners[a], corners[b]], axis=0)) for a, b in edges)]

    model = Kratos.Model()
    part = model.CreateModelPart("Main")
    in_kratos = points(bottom + verticals + top)
    for number, point in enumerate(in_kratos, start=1):
        part.CreateNewNode(number, *map(float, point))
    part.CreateNewElement(name, 1, list(range(1, len(in_kratos) + 1)), part.CreateNewProperties(0))

    [group] = cell_groups(part)

    assert [in_kratos[node - 1] for node in group.node_ids[0]] == points(bottom + top + verticals)


def test_a_mixed_mesh_keeps_every_element_with_its_own_shape():
    model = Kratos.Model()
    part = model.CreateModelPart("Main")
    for number, point in enumerate(CUBE[:4], start=1):
        part.CreateNewNode(number, *map(float, point))
    properties = part.CreateNewProperties(0)
    part.CreateNewElement("Element2D3N", 5, [1, 2, 3], properties)
    part.CreateNewElement("Element2D4N", 7, [1, 2, 3, 4], properties)
    part.CreateNewElement("Element2D3N", 9, [1, 3, 4], properties)

    groups = [(group.vtk_type, group.ids.tolist()) for group in cell_groups(part)]

    assert groups == [(5, [5, 9]), (9, [7])]
