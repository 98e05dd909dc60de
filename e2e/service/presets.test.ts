import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe, runBareKratos, useService } from '../support/fixtures';
import { expectValid, expectWithin, measure, solveCleanly } from '../support/presets';
import { CANTILEVER_TIP, editJson } from '../support/reference-cases';
import { readJson, REPOSITORY, tempFolder } from '../support/service';
import { slowIf } from '../support/slow';

const workbench = useService();
const FOLDER = path.join(REPOSITORY, 'templates/presets');
const PRESETS = readdirSync(FOLDER).flatMap((file) => Object.keys(readJson(FOLDER, file)));
const LONG = [
  'solid-beam',
  'dynamic-cantilever',
  'channel-flow',
  'lid-driven-cavity',
  'potential-flow',
  'naca0012',
  'fsi-channel',
];
// It is coarse on purpose, and rightly warned of.
const WARNINGS = { 'loaded-cantilever': /too stiff in bending/ };
const ROWS = PRESETS.map((preset) => [preset, slowIf(LONG.includes(preset))]);

const tipOf = (job) => probe(workbench.agent, job, 'DISPLACEMENT_Y', CANTILEVER_TIP.point);

function casesInHome() {
  const folder = path.join(workbench.service.home, 'cases');
  return existsSync(folder) ? readdirSync(folder) : [];
}

test.each(ROWS)('%s is valid, has its size, and meets its reference%s', async (preset) => {
  const { agent } = workbench;
  const { presets } = await agent.call('list_presets');
  const { size, reference } = presets.find(({ name }) => name === preset);
  const report = await expectValid(agent, { preset }, WARNINGS[preset]);
  const { nodes, elements, dofs } = size;
  expect(report.size).toMatchObject({ nodes, elements, dofs });
  const job = await solveCleanly(agent, { preset }, WARNINGS[preset]);
  expectWithin(await measure(agent, job, reference.probe), reference.value, reference.tolerance);
});

describe('reference cases', () => {
  test('the thermal bar is at 50 degrees in its middle', async () => {
    const job = await solveCleanly(workbench.agent, { preset: 'thermal-bar' });
    expect(await probe(workbench.agent, job, 'TEMPERATURE', [0.5, 0.05, 0])).toBeCloseTo(50, 9);
  });

  test('the plastic cube carries 210 MN, and then 250 MN', async () => {
    const job = await solveCleanly(workbench.agent, { preset: 'plasticity-cube' });
    for (const [index, force] of [2.1e8, 2.5e8, 2.5e8, 2.5e8, 2.5e8].entries()) {
      const at = (node_id) =>
        probe(workbench.agent, job, 'REACTION_X', { node_id, step: index + 1 });
      const reactions = await Promise.all([2, 4, 6, 8].map(at));
      expectWithin(
        reactions.reduce((sum, one) => sum + one),
        force,
        1e-6,
      );
    }
  });

  test("the thick cylinder's outer wall moves as Lamé says", async () => {
    const job = await solveCleanly(workbench.agent, { preset: 'thick-cylinder' });
    expectWithin(await probe(workbench.agent, job, 'DISPLACEMENT_X', [2, 0, 0]), 5.778e-6, 0.01);
  });

  test.each([
    ['hexahedra', false, 0.88],
    ['tetrahedra', true, 0.52],
  ])('a coarse 3D beam of %s is too stiff', async (_cells, triangles, share) => {
    const { agent } = workbench;
    const grid = { divisions: [10, 2, 2], height: 0.2, width: 0.2 };
    const overrides = { ...grid, load: '5 MPa', end_time: 1 };
    const { case_dir } = await agent.call('create_project', { preset: 'solid-beam', overrides });
    await agent.call('mdpa_create_structured_mesh', {
      path: path.join(case_dir, 'mesh.mdpa'),
      kind: 'box',
      size: [1, 0.2, 0.2],
      divisions: grid.divisions,
      triangles,
    });
    const job = await agent.call('run_simulation', { case_dir, wait_seconds: 100 });
    const ends = [0, 0.1, 0.2].flatMap((y) => [0, 0.1, 0.2].map((z) => [1, y, z]));
    const tips = await Promise.all(ends.map((end) => probe(agent, job, 'DISPLACEMENT_Y', end)));
    expect(tips.reduce((sum, one) => sum + one) / 9 / -2.381e-3).toBeCloseTo(share, 2);
  });

  test('a coarse cavity whose lid owns the corners has a weak vortex', async () => {
    const { agent } = workbench;
    const overrides = { divisions: [10, 10], time_step: 1, end_time: 30 };
    const preset = 'lid-driven-cavity';
    const { case_dir } = await agent.call('create_project', { preset, overrides });
    editJson(case_dir, ({ processes }) => processes.boundary_conditions_process_list.reverse());
    const job = await agent.call('run_simulation', { case_dir, wait_seconds: 100 });
    expect(await probe(agent, job, 'VELOCITY_X', [0.5, 0.4, 0])).toBeCloseTo(-0.1155, 4);
  });
});

describe('a preset in place of a folder', () => {
  test('takes overrides with units', async () => {
    const overrides = { young_modulus: '105 GPa', load: '2 kN/mm', length: '100 cm' };
    const job = await solveCleanly(workbench.agent, { preset: 'cantilever', overrides });
    expectWithin(await tipOf(job), 4 * CANTILEVER_TIP.deflection, 1e-4);
  });

  test('leaves nothing behind when it is validated or refused', async () => {
    const { agent } = workbench;
    const before = [casesInHome(), await agent.call('history_list')];
    await expectValid(agent, { preset: 'truss' });
    const misspelt = { preset: 'truss', overrides: { lod: 1 } };
    expect((await agent.refusal('run_simulation', misspelt)).hint).toContain('load');
    const flat = { preset: 'cantilever', overrides: { divisions: [4] } };
    expect((await agent.refusal('create_project', flat)).message).toContain('divisions');
    expect([casesInHome(), await agent.call('history_list')]).toEqual(before);
  });

  test('is created in one edit, which one undo takes back', async () => {
    const directory = tempFolder();
    await workbench.agent.call('create_project', { preset: 'thick-cylinder', directory });
    expect(readdirSync(directory)).toHaveLength(4);
    await workbench.agent.call('history_undo');
    expect(readdirSync(directory)).toEqual([]);
  });

  test('gets a folder of its own for each run', async () => {
    const run = () => solveCleanly(workbench.agent, { preset: 'truss' });
    const [first, second] = await Promise.all([run(), run()]);
    expect(first.case_dir).not.toBe(second.case_dir);
  });

  test('starts a session', async () => {
    const { agent } = workbench;
    const { session_id, nodes } = await agent.call('session_start', { preset: 'cantilever' });
    await agent.call('session_close', { session_id, finalize: false });
    expect(nodes).toBe(105);
  });

  test.each([
    ['validate_case', { preset: 'truss', case_dir: REPOSITORY }],
    ['run_simulation', { overrides: { load: 1 } }],
    ['create_project', { preset: 'truss', template: 'structural_truss' }],
    ['create_project', { preset: 'truss', units: 'mm-N-t-s' }],
    ['create_project', {}],
  ])('%s refuses %j', async (tool, given) => {
    expect((await workbench.agent.refusal(tool, given)).type).toBe('ValidationError');
  });
});

test('a case given as documents and a stored mesh is validated and run', async () => {
  const { agent } = workbench;
  const { case_dir } = await agent.call('create_project', { preset: 'cantilever' });
  await agent.call('upload_mesh', { name: 'strip.mdpa', path: path.join(case_dir, 'mesh.mdpa') });
  const parameters = readJson(case_dir, 'ProjectParameters.json');
  const given = { parameters, materials: readJson(case_dir, 'Materials.json'), mesh: 'strip.mdpa' };
  await expectValid(agent, { case: given });
  expectWithin(
    await tipOf(await solveCleanly(agent, { case: given })),
    CANTILEVER_TIP.deflection,
    1e-4,
  );

  parameters.solver_settings.model_import_settings.input_filename = '../mesh';
  expect((await agent.refusal('validate_case', { case: given })).message).toContain(
    'input_filename',
  );
});

test('a buckling case runs without the workbench', async () => {
  const request = { template: 'structural_buckling', create_demo_mesh: true };
  const { case_dir } = await workbench.agent.call('create_project', request);
  expect((await runBareKratos(case_dir, 'DISPLACEMENT_X'))[22]).toBeLessThan(0);
});

test('create_project_parameters gives and writes the parameters, in the units asked for', async () => {
  const output_file = path.join(tempFolder(), 'Flow.json');
  const { parameters, written_to } = await workbench.agent.call('create_project_parameters', {
    template: 'fluid_transient',
    output_file,
    overrides: { time_step: '5 ms' },
    units: 'mm-N-t-s',
  });
  expect(readJson(written_to)).toEqual(parameters);
  expect(parameters.solver_settings.time_stepping.time_step).toBe(0.005);
  const [inlet] = parameters.processes.boundary_conditions_process_list;
  expect(inlet.Parameters.value).toEqual([1000, 0, 0]);
});

test.each([
  [{ young_modulus: '5 kN' }, 'pressure'],
  [{ young_modulus: 210_000, thickness: '5 mm' }, 'unit system'],
  [{ domain_size: 2 }, 'no 2D form'],
])('a shell with %j is refused', async (overrides, cause) => {
  const request = { template: 'structural_shell', overrides };
  expect((await workbench.agent.refusal('create_project', request)).message).toContain(cause);
});

test('a buckling case whose load is constant is not valid', async () => {
  const request = { preset: 'euler-column', overrides: { reference_load: 1e6 } };
  const { problems } = await workbench.agent.call('validate_case', request);
  expect(problems.map(({ type }) => type)).toEqual(['ConstantBucklingLoad']);
});
