import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe, runBareKratos, runToEnd, useService } from '../support/fixtures';
import {
  COPPER,
  fix,
  grid,
  load,
  part,
  scalar,
  STEEL,
  stock,
  writeCase,
} from '../support/physics-cases';
import {
  box,
  strip,
  weight,
  squares,
  tie,
  hinged,
  halfTied,
  expiring,
  beam,
  truss,
  thermal,
  flux,
  face,
  fluxOnConditions,
  wall,
  inlet,
  flow,
  outOfPlane,
  late,
  weightless,
  twice,
} from '../support/physics-samples';

import { tempFolder } from '../support/service';

const workbench = useService();

async function problemsOf(case_dir) {
  return (await workbench.agent.call('validate_case', { case_dir })).problems;
}

/** Each row: what is special, the case, and a pattern for each problem that it has. */
function expectProblems(rows) {
  test.each(rows)('%s', async (_, changes, ...patterns) => {
    const problems = await problemsOf(writeCase(changes));
    const told = problems.map(
      ({ severity, type, message, hint }) => `${severity} ${type}: ${message} ${hint}`,
    );
    expect(told).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
    for (const problem of problems)
      expect(problem).toMatchObject({ line: expect.any(Number), pointer: expect.any(String) });
  });
}

describe('uniqueness', () => {
  const pinned = strip(part('pin', { Nodes: [1] }));
  const nodalData = ['X', 'Y'].map(
    (axis) => `Begin NodalData DISPLACEMENT_${axis}\n1 1 0.0\n6 1 0.0\nEnd NodalData\n`,
  );
  const own = {
    python_module: 'timer_process',
    kratos_module: 'KratosMultiphysics',
    Parameters: {},
  };
  expectProblems([
    ['a clamped strip', {}],
    [
      'a pin',
      { mesh: pinned, processes: [fix('pin'), load('right')] },
      /^error RigidBodyMotion.*: rotation about z is free/,
    ],
    [
      'a pin and a roller',
      { mesh: pinned, processes: [fix('pin'), fix('right', [null, 0, null]), load('top')] },
    ],
    [
      'an unconstrained component',
      {
        processes: [
          fix('left', [0, 0, 0], { constrained: [false, true, true] }),
          load('right'),
          own,
        ],
      },
      /^error.*translation in x and rotation about z are free/,
    ],
    ['supports in the mesh', { mesh: strip(nodalData.join('')), processes: [load('right')] }],
    ['a support that ends early', expiring, /^error RigidBodyMotion.*at t = 2/],
    ['a free body in dynamics', { solver: { solver_type: 'Dynamic' }, processes: [load('right')] }],
    [
      'a cube held along an edge',
      { ...box, processes: [fix('edge'), weight()] },
      /^error.*: rotation about x is free/,
    ],
    [
      'a cube held along a diagonal',
      { ...box, processes: [fix('diagonal'), weight()] },
      /^error.*oblique axis/,
    ],
    [
      'a second body',
      { mesh: squares(), processes: [fix('left'), weight()] },
      /^error RigidBodyMotion.*with element 2/,
    ],
    ['bodies that meet at a node', hinged, /^error Mechanism.*with element 2/],
    [
      'a three-hinged arch',
      { ...hinged, processes: [...hinged.processes, fix('far', [0, null, null])] },
    ],
    ['a clamped beam', beam],
    [
      'a beam that can spin',
      { ...beam, processes: [fix('ends'), weight()] },
      /^error.*: rotation about x is free/,
    ],
    [
      'a beam without rotations',
      { ...beam, solver: { domain_size: 3 } },
      /^error MissingRotationDofs/,
    ],
    ['a flat truss', truss([0, -1, 0]), /^warning NoStiffness.*motion in z/],
    ['a flat truss loaded across', truss([0, 0, 1]), /^error NoStiffness/],
    [
      'conduction with only a flux',
      thermal({ processes: [flux] }),
      /^error NoTemperatureReference/,
    ],
    [
      'conduction with convection',
      thermal({ processes: [flux, face({ add_ambient_convection: true })] }),
    ],
    [
      'convection left off',
      thermal({ processes: [flux, face({})] }),
      /^warning IgnoredLoad.*add_ambient_convection/,
      /^error NoTemperature/,
    ],
    ['a channel', flow(inlet, wall('top'), wall('bottom'), scalar('right', 'PRESSURE', 0))],
    [
      'a channel with no outlet',
      flow(inlet, wall('top'), wall('bottom'), wall('right')),
      /^error NetInflow/,
      /^error NoPressureReference/,
    ],
    [
      'a channel with a wall forgotten',
      flow(inlet, wall('top'), scalar('right', 'PRESSURE', 0)),
      /^warning OpenBoundary: 7 nodes/,
    ],
  ]);

  test('a tie holds a body only in the directions that it has', async () => {
    const errorsOf = async (changes) =>
      (await problemsOf(writeCase(changes))).filter(({ severity }) => severity === 'error');
    expect(await errorsOf({ ...halfTied, mesh: squares(tie('X', 1) + tie('Y', 3)) })).toEqual([]);
    expect(await errorsOf(halfTied)).toMatchObject([
      { type: 'Mechanism', mesh_ids: { kind: 'elements', ids: [2] } },
    ]);
  });
});

describe('loads', () => {
  const pressure = stock('assign_scalar_variable_to_conditions', 'skin', {
    variable_name: 'POSITIVE_FACE_PRESSURE',
    value: 1e6,
  });
  const skin = `Begin Conditions LineLoadCondition2D2N\n21 1 1 2\n22 1 3 2\nEnd Conditions\n${part('skin', { Nodes: [1, 2, 3], Conditions: [21, 22] })}`;
  expectProblems([
    ['none', { processes: [fix('left')] }, /^warning NoLoad/],
    [
      'on a part without conditions',
      { processes: [fix('left'), load('domain')] },
      /^error IgnoredLoad.*LineLoadCondition2D2N/,
    ],
    ['on a support', { processes: [fix('left'), load('left')] }, /^warning LoadOnSupport/],
    ['out of plane', outOfPlane, /^error IgnoredLoad.*plane/],
    ['after the end', late, /^error IgnoredLoad.*interval/],
    ['weight without density', weightless, /^error IgnoredLoad.*DENSITY/],
    [
      'of another physics',
      { processes: [fix('left'), flux] },
      /^error IgnoredLoad.*structural solver/,
    ],
    ['on conditions that two parts share', twice, /^warning ReplacedLoad.*Model.again/],
    ['a flux on conditions', fluxOnConditions, /^error IgnoredLoad.*from nodes/],
    [
      'a pressure on mixed faces',
      { mesh: strip(skin), processes: [fix('left'), pressure] },
      /^warning InwardFaces.*1 of 2/,
    ],
  ]);
});

describe('materials and elements', () => {
  const steel = (changes, units) => ({ values: { ...STEEL, ...changes }, units });
  const triangles = (divisions) => ({
    mesh: grid({ triangles: true, divisions, elementName: 'SmallDisplacementElement2D3N' }),
  });
  const half = grid(
    { triangles: true, elementName: 'Element2D3N' },
    part('half', { Nodes: [1, 2, 6, 7], Elements: [1, 2] }),
  );
  expectProblems([
    [
      'elements left out',
      thermal({ mesh: half, materialPart: 'half' }),
      /^error MissingMaterial:.*element 3/,
    ],
    [
      'no Poisson ratio',
      steel({ POISSON_RATIO: undefined }),
      /^error MissingMaterialValue.*POISSON_RATIO/,
    ],
    [
      'an impossible Poisson ratio',
      steel({ POISSON_RATIO: 0.5 }),
      /^error ImpossibleMaterialValue/,
    ],
    [
      'plane stress without thickness',
      { law: 'LinearElasticPlaneStress2DLaw' },
      /^warning.*THICKNESS/,
    ],
    [
      'a beam without a section',
      { ...beam, values: { ...beam.values, I22: undefined } },
      /^error.*no I22/,
    ],
    [
      'dynamics without density',
      { ...steel({ DENSITY: undefined }), solver: { solver_type: 'Dynamic' } },
      /^error.*no DENSITY/,
    ],
    ['MPa among SI', steel({ YOUNG_MODULUS: 210_000 }), /^warning SuspectUnit.*MPa.*2\.1e11/],
    ['Pa among millimetres', steel({ DENSITY: 7.85e-9 }), /^warning SuspectUnit.*210000/],
    [
      'kg/m³ among millimetres',
      steel({ YOUNG_MODULUS: 210_000 }, 'mm-N-t-s'),
      /^warning SuspectUnit: DENSITY.*7\.85e-9/,
    ],
    ['steel in millimetres', steel({ YOUNG_MODULUS: 210_000, DENSITY: 7.85e-9 }, 'mm-N-t-s')],
    ['rubber', steel({ YOUNG_MODULUS: 5e5, DENSITY: 1100 }, 'SI')],
    [
      'a plane law in a solid',
      { ...box, law: 'LinearElasticPlaneStrain2DLaw', processes: [fix('domain', ['x', 0, 0])] },
      /^error WrongLawDimension/,
    ],
    [
      'a solid in two dimensions',
      { ...box, solver: {}, processes: [fix('domain', ['x', 0, 0])] },
      /^error WrongDomainSize/,
    ],
    [
      'a nonlinear element',
      { mesh: grid({ elementName: 'TotalLagrangianElement2D4N' }) },
      /^warning NonlinearInLinear/,
    ],
    [
      'coarse triangles in bending',
      triangles([10, 2]),
      /^warning StiffInBending.*linear_to_quadratic/,
    ],
    ['fine triangles in bending', triangles([80, 16])],
    [
      'quadrilaterals in steady conduction',
      thermal({ mesh: grid({ elementName: 'Element2D4N' }) }),
      /^error UnsupportedCells/,
    ],
    [
      'the transient element with no capacity',
      thermal({
        values: { ...COPPER, DENSITY: 0 },
        solver: { element_replace_settings: undefined },
      }),
    ],
  ]);

  test.each([
    ['integers', thermal({ hasIntegers: true })],
    ['the transient element', thermal({ solver: { element_replace_settings: undefined } })],
    ['a modulus in GPa', steel({ YOUNG_MODULUS: 210 })],
  ])('the fixes mend %s', async (_, changes) => {
    const case_dir = writeCase(changes);
    const edits = (await problemsOf(case_dir)).flatMap(({ fixes }) => fixes[0].edits);
    await workbench.agent.call('project_apply_edits', { edits });
    expect(await problemsOf(case_dir)).toEqual([]);
  });
});

describe('bare Kratos does as the problems say', () => {
  const largest = async (changes, variable = 'DISPLACEMENT_Y') =>
    Math.max(...Object.values(await runBareKratos(writeCase(changes), variable)).map(Math.abs));

  test.each([
    ['a load out of plane', outOfPlane, 'DISPLACEMENT_Z'],
    ['a load after the end', late, 'DISPLACEMENT_Y'],
    ['weight without density', weightless, 'DISPLACEMENT_Y'],
    ['a flux on conditions', fluxOnConditions, 'TEMPERATURE'],
  ])('%s does nothing', async (_, changes, variable) => {
    expect(await largest(changes, variable)).toBe(0);
  });

  test.each([
    ['a hinge', hinged],
    ['a support that ends early', expiring],
  ])('%s gives nonsense', async (_, changes) => {
    expect(await largest(changes)).toBeGreaterThan(1);
  });

  test('the second of two loads replaces the first', async () => {
    expect(await largest(twice)).toBeCloseTo(2.5312e-4, 8);
  });
});

test('the size counts rotations', async () => {
  const { size } = await workbench.agent.call('validate_case', { case_dir: writeCase(beam) });
  expect(size).toMatchObject({ nodes: 3, elements: 2, dofs: 18, linear_solver: 'sparse_lu' });
});

test('a pressure in a linear case in millimetres is warned of, and its fix gives the right answer', async () => {
  const { agent } = workbench;
  const case_dir = tempFolder();
  await agent.call('create_project', {
    directory: case_dir,
    template: 'structural_static',
    units: 'mm-N-t-s',
    overrides: { domain_size: 3, poisson_ratio: 0 },
  });
  const mesh = { kind: 'box', size: [100, 100, 100], divisions: [2, 2, 2] };
  await agent.call('mdpa_create_structured_mesh', {
    path: path.join(case_dir, 'mesh.mdpa'),
    ...mesh,
  });
  await agent.call('add_boundary_condition', {
    parameters_file: path.join(case_dir, 'ProjectParameters.json'),
    kind: 'pressure_load',
    model_part: 'Structure.xmax',
    value: 1,
  });
  const { problems } = await agent.call('validate_case', { case_dir });
  const { fixes } = problems.find(({ type }) => type === 'PressureStiffness');
  await agent.call('project_apply_edits', { edits: fixes[0].edits });
  const job = await runToEnd(agent, case_dir);
  expect(job.warnings).toEqual([]);
  expect((await probe(agent, job, 'DISPLACEMENT_X', [100, 0, 0])) / (-100 / 2.1e5)).toBeCloseTo(
    1,
    4,
  );
});
