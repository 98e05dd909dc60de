import path from 'node:path';
import { expect, test } from 'vitest';
import { probe, runToEnd, startSession, useService } from '../support/fixtures';
import { editJson } from '../support/reference-cases';
import { tempFolder } from '../support/service';

const PLANE_SIDES = [
  ['left', 'right'],
  ['bottom', 'top'],
];
const SOLID_SIDES = ['x', 'y', 'z'].map((axis) => [`${axis}min`, `${axis}max`]);

const workbench = useService();
const call = (tool, args) => workbench.agent.call(tool, args);
const read = (job, variable, where) => probe(workbench.agent, job, variable, where);
const extremes = ({ job_id, session_id }, variable, more = {}) =>
  call('results_extremes', { job_id, session_id, variable, ...more });
const runPreset = (preset, more = {}) =>
  call('run_simulation', { preset, wait_seconds: 100, ...more });

function expectWithin(found, exact, share) {
  expect(Math.abs(found / exact - 1)).toBeLessThan(share);
}

function editMaterial(case_dir, law, variables) {
  const edit = ({ properties: [{ Material }] }) => {
    if (law) Material.constitutive_law.name = law;
    Object.assign(Material.Variables, variables);
  };
  return editJson(case_dir, edit, 'Materials.json');
}

test("the stress at a hole is within 2 % of Kirsch's, in a job and in a session", async () => {
  const job = await runPreset('plate-with-hole');
  // The hole takes 1/40 of the width, which raises the factor of 3 by less than 0.1 %.
  const hoop = await extremes(job, 'NODAL_CAUCHY_STRESS_VECTOR_XX');
  expectWithin(hoop.max.value, 3e6, 0.02);
  expect(hoop.max.coordinates.map((x) => +x.toFixed(9))).toEqual([0, 0.025, 0]);
  expectWithin(await read(job, 'NODAL_MAX_PRINCIPAL_STRESS', [0, 0.025, 0]), 3e6, 0.02);
  const averaged = await extremes(job, 'NODAL_VON_MISES_STRESS', { parts: ['right'] });
  expectWithin(averaged.max.value, 3e6, 0.02);
  expect(averaged.parts[0].part).toBe('Structure.right');
  expectWithin(averaged.parts[0].max.value, 1e6, 0.01);
  const [mean, peak] = await Promise.all(
    ['VON_MISES_STRESS', 'PEAK_VON_MISES_STRESS'].map((name) => extremes(job, name)),
  );
  expect(mean.association).toBe('cell');
  expect(mean.max.value).toBeLessThan(averaged.max.value);
  expectWithin(peak.max.value, 3e6, 0.02);
  expect(peak.max.element_id).toBe(mean.max.element_id);

  const unsafe = { job_id: job.job_id, variable: 'SAFETY_FACTOR' };
  expect((await workbench.agent.refusal('results_extremes', unsafe)).hint).toMatch(/yield_stress/);
  const safety = await extremes(job, 'SAFETY_FACTOR', { yield_stress: 2.4e8 });
  expectWithin(safety.min.value, 2.4e8 / averaged.max.value, 1e-12);

  const session = await startSession(workbench.agent, job.case_dir);
  await session.finish();
  const live = await extremes(session, 'NODAL_VON_MISES_STRESS', { parts: ['right'] });
  expectWithin(live.parts[0].max.value, averaged.parts[0].max.value, 1e-9);
});

async function presetCase(preset, overrides) {
  return (await runPreset(preset, { overrides })).case_dir;
}

/** A unit square or cube on rollers, under tractions on its far sides. */
async function block(size, tractions) {
  const directory = tempFolder();
  const overrides = { domain_size: size.length };
  await call('create_project', { directory, template: 'structural_static', overrides });
  const divisions = size.map(() => 2);
  const file = path.join(directory, 'mesh.mdpa');
  const kind = size.length === 2 ? 'rectangle' : 'box';
  await call('mdpa_create_structured_mesh', { path: file, kind, size, divisions });
  editJson(directory, ({ processes }) => {
    Object.assign(processes, { constraints_process_list: [], loads_process_list: [] });
  });
  const sides = size.length === 2 ? PLANE_SIDES : SOLID_SIDES;
  const parameters_file = path.join(directory, 'ProjectParameters.json');
  await call('file_read', { path: parameters_file });
  const add = (part, condition) =>
    call('add_boundary_condition', {
      parameters_file,
      model_part: `Structure.${part}`,
      ...condition,
    });
  for (const [axis, [near, far]] of sides.entries()) {
    const along = (on, off) => [0, 1, 2].map((k) => (k === axis ? on : off));
    await add(near, { kind: 'fix_displacement', value: along(0, null) });
    const load = size.length === 2 ? 'line_load' : 'surface_load';
    const modulus = tractions[axis];
    if (modulus) await add(far, { kind: load, modulus, direction: along(1, 0) });
  }
  return { directory, add };
}

async function expectEverywhere(source, variable, exact) {
  const { min, max } = await extremes(source, variable);
  for (const { value } of [min, max]) expectWithin(value, exact, 1e-6);
}

test('a block under three tractions has them as its principal stresses', async () => {
  const { directory } = await block([1, 1, 1], [20, -50, 100]);
  const job = await runToEnd(workbench.agent, editMaterial(directory, null, { YIELD_STRESS: 260 }));
  for (const where of ['', 'NODAL_']) {
    await expectEverywhere(job, `${where}MAX_PRINCIPAL_STRESS`, 100);
    await expectEverywhere(job, `${where}MID_PRINCIPAL_STRESS`, 20);
    await expectEverywhere(job, `${where}MIN_PRINCIPAL_STRESS`, -50);
    await expectEverywhere(job, `${where}VON_MISES_STRESS`, 130);
  }
  await expectEverywhere(job, 'SAFETY_FACTOR', 2);
});

test('plane strain counts the stress across its plane, in jobs and in sessions', async () => {
  const { directory } = await block([1, 1], [100, 100]);
  const job = await runToEnd(workbench.agent, directory);
  await expectEverywhere(job, 'MIN_PRINCIPAL_STRESS', 60);
  await expectEverywhere(job, 'VON_MISES_STRESS', 40);
  await expectEverywhere(job, 'NODAL_VON_MISES_STRESS', 40);

  const session = await startSession(workbench.agent, directory);
  const variables = ['MIN_PRINCIPAL_STRESS', 'NODAL_MAX_PRINCIPAL_STRESS'];
  await session.call('frame', { variables });
  await session.finish();
  const { fields } = await session.call('frame', { variables });
  expect(fields.map(({ magnitude_range: [low] }) => +low.toFixed(4))).toEqual([60, 100]);
  const { values } = await session.call('inspect_element', { element_id: 1 });
  expectWithin(values.VON_MISES_STRESS[0], 40, 1e-6);
});

test('a heated body in plane strain, free in its plane, is pressed across it', async () => {
  const { directory } = await block([1, 1], [0, 0]);
  editJson(directory, ({ solver_settings }) => {
    solver_settings.auxiliary_variables_list = ['TEMPERATURE'];
  });
  editJson(directory, ({ processes }) =>
    processes.loads_process_list.push({
      python_module: 'assign_scalar_variable_process',
      kratos_module: 'KratosMultiphysics',
      Parameters: {
        model_part_name: 'Structure',
        variable_name: 'TEMPERATURE',
        value: 120,
        constrained: false,
      },
    }),
  );
  const heat = { THERMAL_EXPANSION_COEFFICIENT: 1e-5, REFERENCE_TEMPERATURE: 20 };
  const job = await runToEnd(
    workbench.agent,
    editMaterial(directory, 'ThermalLinearPlaneStrain', heat),
  );
  await expectEverywhere(job, 'OUT_OF_PLANE_STRESS', -2.1e8);
  await expectEverywhere(job, 'NODAL_VON_MISES_STRESS', 2.1e8);
});

test('a plane-strain law that hides the stress across the plane is flagged', async () => {
  const { directory } = await block([1, 1], [100, 100]);
  editMaterial(directory, 'SmallStrainIsotropicPlasticityPlaneStrainVonMisesVonMises', {
    YIELD_STRESS: 2.5e8,
    FRACTURE_ENERGY: 1e9,
    HARDENING_CURVE: 3,
  });
  const job = await runToEnd(workbench.agent, directory);
  const flagged = [expect.stringMatching(/across the plane/)];
  expect((await extremes(job, 'SAFETY_FACTOR')).warnings).toEqual(flagged);
  const at = { job_id: job.job_id, variable: 'VON_MISES_STRESS', element_id: 1 };
  expect((await call('results_probe', at)).warnings).toEqual(flagged);
  expect((await extremes(job, 'DISPLACEMENT')).warnings).toEqual([]);
});

test("the applied force holds a body's whole weight, that on its supports too", async () => {
  const { directory, add } = await block([1, 1, 1], [0, 0, 0]);
  await add('domain', { kind: 'self_weight', modulus: 10, direction: [0, 0, -1] });
  editJson(directory, ({ problem_data }) => (problem_data.end_time = 3));
  const job = await runToEnd(workbench.agent, directory);
  const variable = 'APPLIED_FORCE_Z';
  const { statistics } = await call('results_summary', { job_id: job.job_id, variable });
  expectWithin(27 * statistics[variable].mean, -78500, 1e-12);
  const [first, last] = await Promise.all(
    [1, 3].map((step) => extremes(job, 'DISPLACEMENT', { step })),
  );
  expectWithin(last.max.value, first.max.value, 1e-6);
});

test('extremes over all steps tell their step, and bad choices are refused', async () => {
  const job = await runPreset('solid-beam', { overrides: { divisions: [10, 2, 2] } });
  const first = await extremes(job, 'DISPLACEMENT', { step: 1 });
  const all = await extremes(job, 'DISPLACEMENT', { all_steps: true, parts: ['xmax'] });
  expect(all).toMatchObject({ is_magnitude: true, steps_searched: 5, max: { step: 5, time: 5 } });
  expectWithin(all.max.value, 5 * first.max.value, 1e-3);
  expect(all.parts[0].min).toMatchObject({ step: 1, coordinates: [1, 0.05, expect.any(Number)] });
  const refusal = (more) =>
    workbench.agent.refusal('results_extremes', {
      job_id: job.job_id,
      variable: 'DISPLACEMENT',
      ...more,
    });
  expect((await refusal({ parts: ['xmaks'] })).hint).toMatch(/Structure\.xmax/);
  expect((await refusal({ all_steps: true, step: 1 })).type).toBe('InvalidArguments');
  expect((await refusal({ association: 'cell' })).message).toMatch(/point data/);
});

test('a uniform flow has the CFL number u·Δt/Δx', async () => {
  const case_dir = await presetCase('channel-flow', { divisions: [10, 4], end_time: 0.0625 });
  editJson(case_dir, ({ processes, problem_data }) => {
    problem_data.end_time = 0.25;
    processes.boundary_conditions_process_list.push({
      python_module: 'assign_vector_variable_process',
      kratos_module: 'KratosMultiphysics',
      Parameters: {
        model_part_name: 'FluidModelPart',
        variable_name: 'VELOCITY',
        value: [2, 0, 0],
      },
    });
  });
  await expectEverywhere(await runToEnd(workbench.agent, case_dir), 'CFL', (2 * 0.0625) / 0.1);
});

test("a truss' joint has the stress of its worst bar", async () => {
  const job = await runPreset('truss');
  const { max } = await extremes(job, 'PK2_STRESS_VECTOR');
  expectWithin(await read(job, 'NODAL_VON_MISES_STRESS', [1, 0, 0]), max.value, 1e-12);
});

test("a plane frame's column has at its foot the opposite of the reactions", async () => {
  const job = await runPreset('portal-frame');
  const [foot, column] = [[0, 0, 0], { element_id: 1 }];
  const [axial, moment] = await Promise.all(
    ['BEAM_FORCE_START_AXIAL', 'BEAM_MOMENT_START_BENDING_Z'].map((name) =>
      read(job, name, column),
    ),
  );
  expectWithin(-axial, await read(job, 'REACTION_Y', foot), 1e-6);
  expectWithin(-moment, await read(job, 'REACTION_MOMENT_Z', foot), 1e-6);
});
