import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startSession, useService } from '../support/fixtures';
import { convertCells } from '../support/gradient-cases';
import { expectWithin } from '../support/presets';
import { editJson } from '../support/reference-cases';
import { tempFolder } from '../support/service';
import { slowIf } from '../support/slow';

const workbench = useService();
const FULL = { full_arrays: true };
const STRUCTURAL = { compliance: { kind: 'compliance' }, mass: { kind: 'mass' } };
const WITH_STRESS = { ...STRUCTURAL, stress: { kind: 'smooth_max_stress' } };
const held = (model_part, variable = 'REACTION_Y') => ({ kind: 'reaction', variable, model_part });

async function open({ preset, overrides = {}, surface, outputs, prepare }) {
  const { agent } = workbench;
  const case_dir = tempFolder();
  await agent.call('create_project', { preset, overrides, directory: case_dir });
  await prepare?.(case_dir);
  const inputs = surface ? { x_surface: { kind: 'x_surface', model_part: surface } } : {};
  if (outputs) await agent.call('case_declare', { case_dir, inputs, outputs });
  return startSession(agent, case_dir);
}

const adding = (condition) => (case_dir) =>
  workbench.agent.call('add_boundary_condition', {
    parameters_file: path.join(case_dir, 'ProjectParameters.json'),
    ...condition,
  });
const WEIGHT = { kind: 'self_weight', model_part: 'Structure.domain' };
const withWeight = adding(WEIGHT);

const block = (...modes) => ({
  preset: 'solid-beam',
  overrides: { divisions: [6, 2, 2] },
  surface: 'Structure.ymax',
  outputs: WITH_STRESS,
  async prepare(case_dir) {
    await convertCells(workbench.agent, case_dir, modes);
    await withWeight(case_dir);
  },
});

const CASES = {
  'triangles under a load and their weight': {
    preset: 'loaded-cantilever',
    overrides: { divisions: [12, 3] },
    surface: 'Structure.top',
    outputs: {},
    prepare: withWeight,
  },
  'a heat sink': { preset: 'heat-sink' },
  'a truss': { preset: 'truss', surface: 'Structure.hook', outputs: STRUCTURAL },
  'a plate with a hole': { preset: 'plate-with-hole', overrides: { divisions: [8, 8] } },
  'a ring under pressure': {
    preset: 'thick-cylinder',
    surface: 'Structure.inner',
    outputs: { ...WITH_STRESS, held: held('Structure.start') },
  },
  hexahedra: block(),
  tetrahedra: block('hex_to_tet'),
  'quadratic tetrahedra': block('hex_to_tet', 'linear_to_quadratic'),
  'quadratic hexahedra': block('linear_to_quadratic'),
  'quadratic quadrilaterals': {
    preset: 'plate-with-hole',
    overrides: { divisions: [4, 4] },
    prepare: (case_dir) => convertCells(workbench.agent, case_dir, ['linear_to_quadratic']),
  },
  'quadratic triangles': {
    preset: 'loaded-cantilever',
    overrides: { divisions: [12, 3] },
    prepare: (case_dir) => convertCells(workbench.agent, case_dir, ['linear_to_quadratic']),
  },
  'a frame': { preset: 'portal-frame', surface: 'Structure.corner', outputs: STRUCTURAL },
  'a shell': {
    preset: 'scordelis-lo-roof',
    overrides: { divisions: [5, 5] },
    // Where cells are warped by less than a difference step, the two agree only to 4e-5.
    amplitude: 0.02,
    surface: 'Structure.top',
    outputs: STRUCTURAL,
  },
  'a large deflection': {
    preset: 'large-deflection',
    overrides: { divisions: [30, 2] },
    surface: 'Structure.bottom',
    outputs: WITH_STRESS,
  },
};
const ROWS = Object.keys(CASES).map((name, index) => [name, slowIf(index > 2)]);

test.each(ROWS)('the shape gradient of %s equals differences%s', async (name) => {
  const { amplitude = 1e-4 } = CASES[name];
  const session = await open(CASES[name]);
  const { coordinates } = await session.call('surface', FULL);
  const x_surface = coordinates.map((place) =>
    place.map((_, axis) => amplitude * Math.cos(9 * place[0] + axis)),
  );
  expect((await session.call('evaluate', { inputs: { x_surface } })).converged).toBe(true);
  const { check } = await session.call('gradients', { wrt: ['x_surface'], check: true });
  expect(check.passed, JSON.stringify(check.errors)).toBe(true);
});

test('moving a side deepens a beam as if it had been meshed so', async () => {
  const session = await open({ preset: 'loaded-cantilever' });
  const { coordinates } = await session.call('surface', FULL);
  const lowered = (depth) => ({ inputs: { x_surface: coordinates.map(() => [0, -depth]) } });
  const { outputs } = await session.call('evaluate', lowered(0.05));
  const deeper = await open({ preset: 'loaded-cantilever', overrides: { height: 0.15 } });
  const expected = (await deeper.call('evaluate')).outputs;
  for (const name of ['mass', 'tip_deflection', 'stress']) {
    expectWithin(outputs[name], expected[name], 1e-8);
  }

  const inverted = await session.call('evaluate', lowered(-0.2));
  expect(inverted.converged).toBe(false);
  expect(inverted.reason).toContain('inside out');
  expect((await session.call('surface', FULL)).displacement[0]).toEqual([0, -0.05]);
  expect((await session.call('evaluate')).outputs).toEqual(outputs);
});

test("a support's forces balance the load, and so do their derivatives", async () => {
  const outputs = { forces: { kind: 'f_surface', model_part: 'Structure.left' } };
  const session = await open({ preset: 'loaded-cantilever', outputs });
  const { forces } = (await session.call('evaluate', FULL)).outputs;
  // The corner node also carries the load on half of the first of 40 edges.
  const share = 1 - 1 / 80;
  expectWithin(
    forces.reduce((sum, [, y]) => sum + y, 0),
    10_000 * share,
    1e-8,
  );
  const seeds = { forces: forces.map(() => [0, 1]) };
  const { derivatives } = await session.call('adjoint', { seeds, wrt: ['load'] });
  expectWithin(derivatives.load, share, 1e-7);
});

test('a load that is a formula of the place has no shape adjoint', async () => {
  const load = { kind: 'line_load', model_part: 'Structure.right', direction: [0, -1, 0] };
  const prepare = adding({ ...load, modulus: '1000*y' });
  const session = await open({ preset: 'loaded-cantilever', prepare });
  await session.call('evaluate');
  const refusal = await session.refusal('gradients', { wrt: ['x_surface'] });
  expect(refusal.hint).toContain('finite_differences');
});

test('corotational shells refuse the adjoint, and are built anew on each shape @slow', async () => {
  const shell = (length) => async (case_dir) => {
    await workbench.agent.call('create_project', {
      template: 'structural_shell',
      directory: case_dir,
    });
    const file = path.join(case_dir, 'mesh.mdpa');
    const grid = { kind: 'rectangle', size: [length, 0.2], divisions: [6, 1], triangles: true };
    await workbench.agent.call('mdpa_create_structured_mesh', { path: file, ...grid });
    const text = readFileSync(file, 'utf8');
    writeFileSync(
      file,
      text.replace(/(?<=Begin Elements )\w+/, 'ShellThinElementCorotational3D3N'),
    );
    await adding({ ...WEIGHT, direction: [0, 0, -1] })(case_dir);
    editJson(case_dir, ({ solver_settings }) => (solver_settings.analysis_type = 'non_linear'));
    await workbench.agent.call('case_declare', {
      case_dir,
      inputs: { x_surface: { kind: 'x_surface', model_part: 'Structure.right' } },
      outputs: { sag: { kind: 'point', variable: 'DISPLACEMENT_Z', point: [length, 0, 0] } },
    });
    return startSession(workbench.agent, case_dir);
  };
  const [stretched, long] = [await shell(1)(tempFolder()), await shell(1.3)(tempFolder())];
  await stretched.call('evaluate');
  const x_surface = [
    [0.3, 0, 0],
    [0.3, 0, 0],
  ];
  const { outputs } = await stretched.call('evaluate', { inputs: { x_surface } });
  const expected = (await long.call('evaluate')).outputs;
  expectWithin(outputs.sag, expected.sag, 1e-6);
  const refusal = await stretched.refusal('gradients', { wrt: ['x_surface'] });
  expect(refusal.message).toContain('does not follow');
});
