from math import cos, cosh, e, exp, pi, sin

import pytest
from estimate_cases import assign, on_conditions, process, solved

from kratos_workbench.design.estimate import estimate_errors
from kratos_workbench.design.estimate.shapes import Shape
from kratos_workbench.session.lookup import Refusal

SOLID = {"YOUNG_MODULUS": 2.6, "POISSON_RATIO": 0.3, "DENSITY": 2.0, "THICKNESS": 0.5}
HEAT = {"CONDUCTIVITY": 2.0, "DENSITY": 1.0, "SPECIFIC_HEAT": 1.0}
TRIANGLE, TETRAHEDRON = Shape("Triangle", 3), Shape("Tetrahedra", 4)
COMPLIANCE = {"work": {"kind": "compliance"}}
ITERATING = {
    "analysis_type": "non_linear",
    "move_mesh_flag": True,
    "residual_relative_tolerance": 1e-9,
    "residual_absolute_tolerance": 1e-14,
    "max_iteration": 50,
}
MEAN = {"mean": {"kind": "mean_temperature"}}


def at(variable, *point):
    return {"kind": "point", "variable": variable, "point": list(point)}


def held(part, shape):
    return [assign(part, f"DISPLACEMENT_{axis}", 0.0, True) for axis in "XYZ"[: shape.dimension]]


def assert_effective(design, exact):
    for name, found in estimate_errors(design, list(exact)).items():
        effectivity = found.estimate / (exact[name] - found.value)
        print(f"EFFECTIVITY {name} {effectivity:.4f} of {exact[name] - found.value:.2e}")
        assert 0.8 < effectivity < 1.25
        assert not found.diverges


@pytest.mark.parametrize(
    ("family", "size", "divisions"),
    [
        ("Triangle", 3, 8),
        ("Triangle", 6, 6),
        ("Quadrilateral", 4, 8),
        ("Quadrilateral", 8, 4),
        ("Quadrilateral", 9, 4),
        ("Tetrahedra", 4, 6),
        ("Tetrahedra", 10, 3),
        ("Hexahedra", 8, 4),
        ("Hexahedra", 20, 3),
        ("Hexahedra", 27, 2),
    ],
)
def test_a_harmonic_displacement_under_formula_supports_and_tractions(
    tmp_path, family, size, divisions
):
    """u = grad(exp(x) sin y) has no divergence, so with a shear modulus of 1, stress = 2 grad u."""
    shape = Shape(family, size)
    load, depth = ("LINE_LOAD", 0.5) if shape.dimension == 2 else ("SURFACE_LOAD", 1)
    processes = [
        assign("xmin", "DISPLACEMENT_X", "sin(Y)", True),
        assign("xmin", "DISPLACEMENT_Y", "cos(Y)", True),
    ]
    if shape.dimension == 3:
        processes.append(assign("xmin", "DISPLACEMENT_Z", 0.0, True))
    s, c = (f"{2 * depth}*exp(x)*{wave}(y)" for wave in ("sin", "cos"))
    tractions = {"xmax": [s, c], "ymax": [c, f"-1*{s}"], "ymin": [f"-1*{c}", s]}
    processes += [on_conditions(part, load, [*value, 0.0]) for part, value in tractions.items()]
    outputs = {"tip": at("DISPLACEMENT_Y", 1, 1, 1 if shape.dimension == 3 else 0), **COMPLIANCE}
    outputs["stress"] = {"kind": "smooth_max_stress", "exponent": 8}
    design = solved(tmp_path, shape, divisions, {"domain": SOLID}, processes, outputs)
    stress = 2 * 3**0.5 * ((e**8 - 1) / 8) ** (1 / 8)
    exact = {"tip": e * cos(1), "work": 2 * depth * e**2, "stress": stress}
    assert_effective(design, exact)


@pytest.mark.parametrize(
    "shape", [Shape("Triangle", 6), Shape("Quadrilateral", 9), Shape("Hexahedra", 20)], ids=str
)
def test_extrapolation_of_an_error_of_fourth_order(tmp_path, shape):
    """A bar under a body force of 2 sin(pi x), held at both ends."""
    bar = {**SOLID, "POISSON_RATIO": 0.0, "YOUNG_MODULUS": 1.0, "THICKNESS": 1.0}
    weight = assign("domain", "VOLUME_ACCELERATION_X", "sin(pi*X)")
    processes = [*held("xmin", shape), *held("xmax", shape), weight]
    design = solved(tmp_path, shape, 3, {"domain": bar}, processes, COMPLIANCE)
    assert_effective(design, {"work": 2 / pi**2})


@pytest.mark.parametrize("shape", [TRIANGLE, TETRAHEDRON, Shape("Hexahedra", 8)], ids=str)
def test_weight_and_pressure_on_two_materials_after_a_change(tmp_path, shape):
    """Without lateral contraction this is a bar, whose quadratic displacement is met exactly."""
    bar = {**SOLID, "POISSON_RATIO": 0.0, "YOUNG_MODULUS": 1.0, "THICKNESS": 1.0}
    pull = 1.0 if shape.dimension == 2 else -1.0
    processes = [
        *held("xmin", shape),
        assign("far", "VOLUME_ACCELERATION_X", 3.0),
        on_conditions("xmax", "POSITIVE_FACE_PRESSURE", pull),
    ]
    outputs = {
        "inner": at("DISPLACEMENT_X", 0.6, 0.3, 0),
        "force": {"kind": "reaction", "variable": "REACTION_X", "model_part": "Model.xmin"},
    }
    inputs = {"E": {"kind": "material", "variable": "YOUNG_MODULUS", "model_part": "Model.far"}}
    design = solved(tmp_path, shape, 4, {"near": bar, "far": bar}, processes, outputs, inputs)
    design.evaluate({"E": 5.0})
    found = estimate_errors(design)
    assert found["inner"].corrected == pytest.approx(4 * 0.5 + (0.4 - 3 * 0.1**2) / 5, rel=1e-6)
    assert found["force"].corrected == pytest.approx(-4, rel=1e-6)
    assert found["force"].value != pytest.approx(-4, rel=0.01)


@pytest.mark.parametrize(
    ("shape", "richer"),
    [(TRIANGLE, Shape("Triangle", 6)), (Shape("Hexahedra", 8), Shape("Hexahedra", 20))],
    ids=str,
)
def test_the_corrected_value_is_that_of_kratos_on_quadratic_elements(tmp_path, shape, richer):
    load = "LINE_LOAD" if shape.dimension == 2 else "SURFACE_LOAD"
    # The two supports meet at a corner, across which an edge of a triangle may cut.
    processes = [*held("xmin", shape), *held("ymax", shape)]
    processes.append(on_conditions("xmax", load, [0.0, 1.0, 0.0]))
    arguments = (7 if shape.dimension == 2 else 5, {"domain": SOLID}, processes, COMPLIANCE)
    design = solved(tmp_path, shape, *arguments)
    found = estimate_errors(design)["work"]
    quadratic = solved(tmp_path, richer, *arguments).output_values()["work"]
    assert found.corrected == pytest.approx(quadratic, rel=1e-6)
    assert 0.999 < found.indicator.sum() / found.estimate < 1.5
    assert design.fields["ERROR_INDICATOR_work"][1].shape == found.element_ids.shape


@pytest.mark.parametrize("shape", [TRIANGLE, TETRAHEDRON], ids=str)
def test_conduction_with_a_source_a_flux_and_convection(tmp_path, shape):
    """T = 1 + sin(x) cos(pi y), with the film that this asks for at x = 1."""
    film = {"add_ambient_convection": True, "convection_coefficient": 3.0}
    processes = [
        assign("xmin", "TEMPERATURE", 1.0, True),
        assign("domain", "HEAT_FLUX", "2*(1+pi^2)*sin(x)*cos(pi*y)"),
        assign("xmax", "FACE_HEAT_FLUX", "(2*cos(1)+3*sin(1))*cos(pi*y)"),
        process(
            "apply_thermal_face",
            "xmax",
            ".ConvectionDiffusionApplication",
            ambient_temperature=1.0,
            **film,
        ),
    ]
    outputs = {"corner": at("TEMPERATURE", 1, 0, 0), "inner": at("TEMPERATURE", 0.7, 0.2, 0)}
    design = solved(tmp_path, shape, 8, {"domain": HEAT}, processes, outputs)
    assert_effective(design, {"corner": 1 + sin(1), "inner": 1 + sin(0.7) * cos(0.2 * pi)})


@pytest.mark.parametrize("shape", [TRIANGLE, TETRAHEDRON], ids=str)
def test_conduction_from_a_prescribed_formula(tmp_path, shape):
    """T = cos(pi y) cosh(pi (1 - x)) / cosh(pi), and a source adds exp(1) x + 1 - exp(x)."""
    processes = [
        assign("xmin", "TEMPERATURE", "cos(pi*y)", True),
        assign("domain", "HEAT_FLUX", "2*exp(x)"),
    ]
    outputs = {"edge": at("TEMPERATURE", 0.5, 0, 0), **MEAN}
    design = solved(tmp_path, shape, 8, {"domain": HEAT}, processes, outputs)
    edge = cosh(pi / 2) / cosh(pi) + e / 2 + 1 - exp(0.5)
    assert_effective(design, {"edge": edge, "mean": 2 - e / 2})


def test_the_smearing_of_two_conductivities_counts_as_error(tmp_path):
    materials = {"near": HEAT, "far": {**HEAT, "CONDUCTIVITY": 8.0}}
    ends = [assign("xmin", "TEMPERATURE", 0.0, True), assign("xmax", "TEMPERATURE", 1.0, True)]
    flow = {"flow": {"kind": "reaction", "variable": "REACTION_FLUX", "model_part": "Model.xmax"}}
    found = estimate_errors(solved(tmp_path, TRIANGLE, 8, materials, ends, flow))["flow"]
    assert found.corrected == pytest.approx(1 / (0.5 / 2 + 0.5 / 8))
    assert found.value != pytest.approx(found.corrected, rel=0.01)


def test_a_point_load_diverges_only_where_it_acts(tmp_path):
    processes = [*held("xmin", TRIANGLE), on_conditions("tip", "POINT_LOAD", [0.0, 1.0, 0.0])]
    outputs = {"under": at("DISPLACEMENT_Y", 1, 1), "away": at("DISPLACEMENT_Y", 1, 0)}
    design = solved(tmp_path, TRIANGLE, 8, {"domain": SOLID}, processes, {**outputs, **COMPLIANCE})
    found = estimate_errors(design)
    assert [one.diverges for one in found.values()] == [True, False, True]
    assert "a load acts at a point" in found["under"].warnings[0]


@pytest.mark.parametrize(("traction", "diverges"), [([1.0, 0.0], False), ([0.0, 1.0], True)])
def test_a_pin_diverges_only_if_it_carries_load(tmp_path, traction, diverges):
    processes = [
        assign("xmin", "DISPLACEMENT_X", 0.0, True),
        assign("origin", "DISPLACEMENT_Y", 0.0, True),
        on_conditions("xmax", "LINE_LOAD", [*traction, 0.0]),
    ]
    design = solved(tmp_path, TRIANGLE, 4, {"domain": SOLID}, processes, COMPLIANCE)
    assert estimate_errors(design)["work"].diverges == diverges


@pytest.mark.parametrize(
    ("shape", "richer"),
    [(TRIANGLE, Shape("Triangle", 6)), (TETRAHEDRON, Shape("Tetrahedra", 10))],
    ids=str,
)
def test_a_pressure_that_follows_the_deformation_is_no_error_of_the_mesh(tmp_path, shape, richer):
    def pressed(cells, **solver):
        processes = [*held("xmin", shape), on_conditions("ymax", "POSITIVE_FACE_PRESSURE", 2e-3)]
        outputs = {**COMPLIANCE, "tip": at("DISPLACEMENT_X", 1, 1, 0)}
        return solved(tmp_path, cells, 4, {"domain": SOLID}, processes, outputs, **solver)

    expected = pressed(richer, **ITERATING).output_values()
    linear = pressed(richer).output_values()
    for name, found in estimate_errors(pressed(shape, **ITERATING)).items():
        assert abs(found.corrected - expected[name]) < abs(linear[name] - expected[name]) / 2


def test_large_following_loads_and_initial_strains_are_refused(tmp_path):
    processes = [*held("xmin", TRIANGLE), on_conditions("xmax", "POSITIVE_FACE_PRESSURE", 0.3)]
    arguments = (tmp_path, TRIANGLE, 2, {"domain": SOLID}, processes, COMPLIANCE)
    with pytest.raises(Refusal, match="follow the deformation"):
        estimate_errors(solved(*arguments, **ITERATING))
    strain = {"dimension": 2, "imposed_strain": [0.01, 0.0, 0.0]}
    processes.append(process("set_initial_state", "domain", **strain))
    with pytest.raises(Refusal, match="initial strain"):
        estimate_errors(solved(*arguments))


def test_a_formula_on_a_mesh_that_moved(tmp_path):
    """A bar that is made 1.25 long, and then deforms visibly. Its end load is not uniform."""
    bar = {**SOLID, "POISSON_RATIO": 0.0, "YOUNG_MODULUS": 10.0, "THICKNESS": 1.0}
    processes = [*held("xmin", TRIANGLE), on_conditions("xmax", "LINE_LOAD", ["x*y^2", 0.0, 0.0])]
    inputs = {
        "end": {"kind": "x_surface", "model_part": "Model.xmax"},
    }
    force = {"force": {"kind": "reaction", "variable": "REACTION_X", "model_part": "Model.xmin"}}
    design = solved(
        tmp_path, TRIANGLE, 4, {"domain": bar}, processes, force, inputs, move_mesh_flag=True
    )
    design.evaluate({"end": [[0.25, 0.0]] * 5})
    found = estimate_errors(design)["force"]
    assert found.corrected == pytest.approx(-1.25 / 3, rel=1e-6)
    assert found.value == pytest.approx(-1.25 * (1 / 3 - 1 / 192), rel=1e-6)
