import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { probe, runToEnd, startSession, useService } from '../support/fixtures';
import { editJson } from '../support/reference-cases';
import { tempFolder } from '../support/service';

const workbench = useService();
const [YOUNG, DENSITY, AREA, INERTIA] = [2.1e11, 7850, 1e-2, 1e-5];

/** The static template on a grid of other elements than solids. */
async function build({ law, grid, variables = {}, conditions }) {
  const { agent } = workbench;
  const directory = tempFolder();
  const fixed = `Structure.${grid.kind === 'line' ? 'start' : 'left'}`;
  const overrides = {
    domain_size: 3,
    constitutive_law: law,
    fix_model_part: fixed,
    poisson_ratio: 0,
  };
  await agent.call('create_project', { directory, template: 'structural_static', overrides });
  await agent.call('mdpa_create_structured_mesh', {
    path: path.join(directory, 'mesh.mdpa'),
    ...grid,
  });
  const parameters_file = path.join(directory, 'ProjectParameters.json');
  const clamp = { kind: 'fix_vector', variable: 'ROTATION', model_part: fixed };
  for (const condition of [clamp, ...conditions]) {
    await agent.call('add_boundary_condition', { parameters_file, ...condition });
  }
  editJson(directory, ({ solver_settings }) => (solver_settings.rotation_dofs = true));
  const addVariables = ({ properties }) =>
    Object.assign(properties[0].Material.Variables, variables);
  return editJson(directory, addVariables, 'Materials.json');
}

function beam(conditions) {
  return build({
    law: 'BeamConstitutiveLaw',
    grid: {
      kind: 'line',
      size: [2],
      divisions: [20],
      element_name: 'CrLinearBeamElement3D2N',
      condition_name: 'PointLoadCondition3D1N',
    },
    variables: { CROSS_AREA: AREA, I22: 4 * INERTIA, I33: INERTIA, TORSIONAL_INERTIA: 5 * INERTIA },
    conditions,
  });
}

test("a beam's results hold its section forces", async () => {
  const load = {
    kind: 'point_load',
    model_part: 'Structure.end',
    modulus: 1000,
    direction: [0, -1, 0],
  };
  const job = await runToEnd(workbench.agent, await beam([load]));
  const read = (variable, where) => probe(workbench.agent, job, variable, where);
  expect((await read('DISPLACEMENT_Y', [2, 0, 0])) / (-8000 / (3 * YOUNG * INERTIA))).toBeCloseTo(
    1,
    8,
  );
  expect(Math.abs((await read('FORCE', { element_id: 1 }))[1])).toBeCloseTo(1000, 5);
  expect(Math.abs((await read('MOMENT', { element_id: 1 }))[2])).toBeCloseTo(1000 * 1.95, 5);
  const [root, tip] = [{ element_id: 1 }, { element_id: 20 }];
  expect(await read('BEAM_FORCE_START_SHEAR_Y', root)).toBeCloseTo(-1000, 5);
  expect(await read('BEAM_MOMENT_START_BENDING_Z', root)).toBeCloseTo(-2000, 5);
  expect(await read('BEAM_MOMENT_END_BENDING_Z', root)).toBeCloseTo(-1900, 5);
  expect(await read('BEAM_MOMENT_END_BENDING_Z', tip)).toBeCloseTo(0, 5);
});

test("a beam's first mode has Euler and Bernoulli's frequency, shape and slope", async () => {
  const case_dir = editJson(await beam([]), (parameters) => {
    const { solver_settings } = parameters;
    solver_settings.solver_type = 'eigen_value';
    solver_settings.eigensolver_settings = {
      solver_type: 'eigen_eigensystem',
      number_of_eigenvalues: 2,
    };
    solver_settings.builder_and_solver_settings = { use_block_builder: false };
    delete parameters.output_processes;
  });
  const job = await runToEnd(workbench.agent, case_dir);
  expect(job.summary).toBe('Converged in 1 step.');
  const { results } = await workbench.agent.call('get_job_result', { job_id: job.job_id });
  const exact = (1.8751 ** 2 / (2 * Math.PI * 4)) * Math.sqrt((YOUNG * INERTIA) / (DENSITY * AREA));
  expect(results[0].frequency_hz / exact).toBeCloseTo(1, 2);
  expect(results[1].frequency_hz / exact).toBeCloseTo(2, 1.5);

  const read = (variable, x) =>
    probe(workbench.agent, job, variable, { point: [x, 0, 0], mode: 1 });
  const tip = await read('DISPLACEMENT_Y', 2);
  expect((await read('DISPLACEMENT_Y', 1)) / tip).toBeCloseTo(0.3395, 2);
  expect((await read('ROTATION_Z', 2)) / tip).toBeCloseTo(1.3765 / 2, 2);
});

const SHELLS = ['ShellThinElementCorotational3D4N', 'LegacyThickShellElement3D4N'];

test.each(SHELLS)("a %s's results hold its bending moment and stress", async (shell) => {
  const thickness = 0.01;
  const case_dir = await build({
    law: 'LinearElasticPlaneStress2DLaw',
    grid: { kind: 'rectangle', size: [1, 0.2], divisions: [10, 2] },
    variables: { THICKNESS: thickness },
    conditions: [
      { kind: 'line_load', model_part: 'Structure.right', modulus: 10, direction: [0, 0, -1] },
    ],
  });
  const mesh = path.join(case_dir, 'mesh.mdpa');
  const asShell = readFileSync(mesh, 'utf8')
    .replace('SmallDisplacementElement2D4N', shell)
    .replaceAll('LineLoadCondition2D2N', 'LineLoadCondition3D2N');
  writeFileSync(mesh, asShell);
  const job = await runToEnd(workbench.agent, case_dir);
  const stress = await probe(workbench.agent, job, 'VON_MISES_STRESS', { element_id: 1 });
  expect(stress / ((6 * 10 * 0.95) / thickness ** 2)).toBeCloseTo(1, 2);
  const moment = await probe(workbench.agent, job, 'SHELL_MOMENT_GLOBAL_XX', { element_id: 1 });
  expect(moment / (10 * 0.95)).toBeCloseTo(1, 2);
  // The thick element bends evenly along its length, so its nodes get no more than its mean.
  const arm = shell.includes('Thin') ? 1 : 0.95;
  const atClamp = await probe(workbench.agent, job, 'NODAL_VON_MISES_STRESS', [0, 0.1, 0]);
  expect(atClamp / ((6 * 10 * arm) / thickness ** 2)).toBeCloseTo(1, 2);
});

test.each(['cantilever', 'solid-beam'])(
  "the von Mises stress written for the %s is the mean over an element's points",
  async (example) => {
    const { agent } = workbench;
    const { case_dir } = await agent.call('create_example', { example });
    const written = await probe(agent, await runToEnd(agent, case_dir), 'VON_MISES_STRESS', {
      element_id: 3,
    });
    const session = await startSession(agent, case_dir);
    await session.finish();
    const points = (await session.call('inspect_element', { element_id: 3 })).values
      .VON_MISES_STRESS;
    expect(points.reduce((sum, value) => sum + value) / points.length / written).toBeCloseTo(1, 12);
  },
);
