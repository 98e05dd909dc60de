import numpy as np
import pytest
from estimate_cases import assign, solved

from kratos_workbench.design import linear_solve
from kratos_workbench.design.estimate.shapes import Shape

SOLID = {"YOUNG_MODULUS": 2e11, "POISSON_RATIO": 0.3, "DENSITY": 8e3}
HEAT = {"CONDUCTIVITY": 2.0, "DENSITY": 1.0, "SPECIFIC_HEAT": 1.0}
CLAMP = [assign("xmin", f"DISPLACEMENT_{axis}", 0.0, True) for axis in "XYZ"]
COLD_END = [assign("xmin", "TEMPERATURE", 1.0, True)]


@pytest.mark.parametrize(("material", "supports"), [(SOLID, CLAMP), (HEAT, COLD_END)])
def test_multigrid_agrees_with_a_factorisation(tmp_path, monkeypatch, material, supports):
    design = solved(tmp_path, Shape("Tetrahedra", 4), 8, {"domain": material}, supports, {})
    problem = design.problem
    right_side = 1e-20 * np.random.default_rng(0).standard_normal(problem.size)
    factorised = problem.solve_transposed(right_side)
    assert problem.factors().cholesky

    monkeypatch.setattr(linear_solve, "MULTIGRID_WORK", 0)
    problem.solver = None
    iterated = problem.solve_transposed(right_side)
    assert problem.factors().multigrid
    assert np.linalg.norm(iterated - factorised) < 1e-7 * np.linalg.norm(factorised)
