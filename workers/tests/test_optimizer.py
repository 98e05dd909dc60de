import numpy as np
import pytest

from kratos_workbench.session import optimizer


def minimise(functions, start, lower, upper, limits):
    """Answers as the service does, with complex-step gradients."""
    wish = optimizer.start(
        None, start=start, lower=lower, upper=upper, limits=limits, tolerance=1e-8
    )
    while wish["wants"] != "nothing":
        x = np.array(wish["x"])
        if wish["wants"] == "values":
            answer = functions(x)
        else:
            answer = np.imag([functions(x + 1e-30j * axis) for axis in np.eye(len(x))]).T / 1e-30
        wish = optimizer.answer(None, answer)
    return wish


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_hock_schittkowski_71(scale):
    def functions(x):
        return [scale * (x[0] * x[3] * x[:3].sum() + x[2]), x.prod(), (x**2).sum()]

    end = minimise(functions, [1, 5, 5, 1], [1] * 4, [5] * 4, [[25, None], [40, 40]])
    assert end["converged"]
    assert end["x"] == pytest.approx([1, 4.7429994, 3.8211503, 1.3794082], rel=1e-3)


def test_a_steep_start_does_not_end_it_early():
    end = minimise(lambda x: [x[0] ** -3 + 3 * x[0]], [1e-3], [1e-3], [10], [])
    assert end["converged"]
    assert end["x"] == pytest.approx([1], rel=1e-3)


@pytest.mark.parametrize("least", [0, 300])
def test_a_minimum_inside_the_bounds(least):
    def rosenbrock(x):
        return [least + 100 * (x[1] - x[0] ** 2) ** 2 + (1 - x[0]) ** 2]

    end = minimise(rosenbrock, [-1.2, 1], [-2, -2], [2, 2], [])
    assert end["converged"]
    assert end["x"] == pytest.approx([1, 1], rel=1e-2)


def test_it_steps_back_from_where_the_solver_fails():
    end = minimise(
        lambda x: None if x[0].real < 0.5 else [x[0], 1 / x[0]], [5], [0.1], [9], [[None, 1]]
    )
    assert end["converged"]
    assert end["x"] == pytest.approx([1], rel=1e-5)


def test_the_edge_of_failure_is_no_optimum():
    end = minimise(lambda x: None if x[0].real < 0.5 else [x[0]], [5], [0.1], [9], [])
    assert not end["converged"]
