import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildCantilever } from '../support/reference-cases';
import { connectAgent, startService, tempFolder } from '../support/service';
import { axis, MATERIAL, moduli, sweep, TIP, tips } from '../support/studies';

const WAIT = { wait_seconds: 120, max_concurrency: 2 };
const PARAMETERS = 'ProjectParameters.json';
const UNIT_TIP = -4.272e-4;

let service, agent, cantilever;

beforeAll(async () => {
  service = await startService();
  agent = await connectAgent(service.home);
  cantilever = await buildCantilever(agent);
});

afterAll(async () => {
  await agent.close();
  await service.stop();
});

const stored = () =>
  ['jobs', 'studies'].flatMap((name) => readdirSync(path.join(service.home, name)));

function expectRatios(study, ratios) {
  expect(study.state, study.summary).toBe('succeeded');
  const found = tips(study);
  expect(found.map((tip) => tip / found[0])).toEqual(ratios.map((one) => expect.closeTo(one, 6)));
}

test('doubling E halves the deflection, in ordinary jobs that no edit of the case reaches', async () => {
  const case_dir = await buildCantilever(agent);
  const { study_id } = await agent.call(
    'study_start',
    sweep(case_dir, [moduli([105e9, 210e9, 420e9])]),
  );
  writeFileSync(path.join(case_dir, 'mesh.mdpa'), 'spoilt');
  const study = await agent.call('study_status', { study_id, wait_seconds: 120 });
  expectRatios(study, [1, 0.5, 0.25]);
  expect(tips(study)[1]).toBeCloseTo(UNIT_TIP, 7);

  const { job_id } = study.variants[2];
  expect(await agent.call('job_status', { job_id })).toMatchObject({
    outcome: 'converged',
    isolated: true,
    stale: false,
    extra: { study_id },
  });
  const probe = await agent.call('results_probe', {
    job_id,
    variable: TIP.variable,
    point: TIP.point,
  });
  expect(probe.value[1]).toBe(tips(study)[2]);
  expect(tips({ variants: study.variants.slice(1, 2) })).toEqual(
    tips(await agent.call('study_results', { study_id, offset: 1, limit: 1 })),
  );
  expect((await agent.call('job_list', { case_dir })).count).toBe(3);
  expect((await agent.call('job_list', { case_dir, variants: false })).count).toBe(0);
  expect((await agent.call('study_list', { case_dir })).studies).toMatchObject([{ study_id }]);
  const rerun = await agent.call('job_rerun', { job_id, wait_seconds: 60 });
  expect(rerun.outcome).toBe('converged');
  expect((await agent.refusal('study_resume', { study_id })).type).toBe('NotInterrupted');

  await agent.call('study_delete', { study_id });
  expect(stored()).toEqual([rerun.job_id]);
  expect((await agent.refusal('job_status', { job_id })).type).toBe('JobNotFound');
});

test('a product runs its last axis fastest, and CSV keeps text as text', async () => {
  const names = axis('/problem_data/problem_name', ['=1+1', 'a, "b"'], PARAMETERS);
  const responses = [TIP, { ...TIP, name: 'state', variable: 'NO_SUCH' }];
  const request = sweep(cantilever, [moduli([1e11, 2e11]), names], { ...WAIT, responses });
  const { study_id, state, variants } = await agent.call('study_start', request);
  expect(state).toBe('completed_with_errors');
  expect(variants[0].responses.state.error).toContain('NO_SUCH');
  const csv_file = path.join(tempFolder(), 'study.csv');
  await agent.call('study_results', { study_id, csv_file, limit: 1 });
  const [head, ...rows] = readFileSync(csv_file, 'utf8').trim().split('\n');
  expect(head).toBe(
    'index,job_id,state,outcome,YOUNG_MODULUS,problem_name,tip,tip_remark,state_2,state_remark',
  );
  const found = tips({ variants });
  expect(rows).toEqual([
    expect.stringContaining(`,100000000000,'=1+1,${found[0]},`),
    expect.stringContaining(`,100000000000,"a, ""b""",${found[0]},`),
    expect.stringContaining(`,200000000000,'=1+1,${found[2]},`),
    expect.stringContaining(`,200000000000,"a, ""b""",${found[2]},`),
  ]);
});

test('a total force stays a total when it or the thickness is swept', async () => {
  const case_dir = await buildCantilever(agent, { modulus: 0 });
  await agent.call('add_boundary_condition', {
    parameters_file: path.join(case_dir, PARAMETERS),
    kind: 'total_force',
    model_part: 'Structure.right',
    value: [0, -2e5, 0],
  });
  const totals = axis('/conditions/0/request/value/1', [-2e5, '-600 kN'], 'workbench.json');
  const byTotal = await agent.call('study_start', sweep(case_dir, [totals], WAIT));
  expectRatios(byTotal, [1, 3]);
  expect(tips(byTotal)[0]).toBeCloseTo(UNIT_TIP, 7);

  const file = path.join(case_dir, 'Materials.json');
  const materials = JSON.parse(readFileSync(file, 'utf8'));
  materials.properties[0].Material.Variables.THICKNESS = 1;
  writeFileSync(file, JSON.stringify(materials));
  const thickness = axis(`${MATERIAL}/THICKNESS`, [1, 2]);
  expectRatios(await agent.call('study_start', sweep(case_dir, [thickness], WAIT)), [1, 0.5]);
});

test('a Latin hypercube reaches the solver, and zipped axes go in step', async () => {
  const axes = [{ ...moduli(), min: 1e10, max: 1e12, scale: 'log' }];
  const specification = { kind: 'latin_hypercube', axes, samples: 4, seed: 7 };
  const sampled = await agent.call('study_start', {
    ...sweep(cantilever, [], WAIT),
    specification,
  });
  const values = sampled.variants.map(({ overrides }) => overrides[0].value);
  expectRatios(
    sampled,
    values.map((value) => values[0] / value),
  );

  const loads = axis('/processes/loads_process_list/0/Parameters/modulus', [1, 6], PARAMETERS);
  const zipped = sweep(cantilever, [moduli([1e11, 2e11]), loads], { ...WAIT, combination: 'zip' });
  expectRatios(await agent.call('study_start', zipped), [1, 3]);
});

test('null counts as left out, and a faulty response is judged by its own kind', async () => {
  const responses = [{ ...TIP, series: null, max_distance: null }];
  const request = sweep(cantilever, [moduli([210e9])], { ...WAIT, combination: null, responses });
  expect(tips(await agent.call('study_start', request))[0]).toBeCloseTo(UNIT_TIP, 7);
  const faulty = { ...request, responses: [{ name: 'weight', kind: 'integral' }] };
  expect((await agent.refusal('study_start', faulty)).message).toContain('responses.0.quantity');
});

test('a refusal names its cause, and leaves nothing', async () => {
  writeFileSync(path.join(cantilever, 'Unused.json'), '{"a": 1}');
  const before = stored();
  const mesh = '/solver_settings/model_import_settings/input_filename';
  const many = Array.from({ length: 101 }, (_, index) => index + 1);
  const density = (values) => axis(`${MATERIAL}/DENSITY`, values);
  for (const [axes, expected, options] of [
    [
      [moduli([...many.slice(0, 11).map((n) => n * 1e11), -1])],
      /^Variant 11 \(.*YOUNG_MODULUS = -1\)/,
    ],
    [[axis(mesh, ['mesh', 'absent'], PARAMETERS)], /^Variant 1 .*cantilever.*absent/],
    [[axis(mesh, [path.join(cantilever, 'mesh')], PARAMETERS)], /leads out/],
    [[axis(`${MATERIAL}/YOUNGS_MODULUS`, [1])], /no value at/],
    [[moduli([1e11]), axis(MATERIAL, [{}])], /overlap/],
    [[axis('/a', [1], '../Other.json')], /no input/],
    [[axis('/a', [1], 'Unused.json')], /does not read/],
    [[moduli(many), density(many)], /10201 variants/],
    [[moduli([1, 2]), density([1])], /equally many/, { combination: 'zip' }],
    [[moduli([1e11])], /Slurm options/, { slurm: { time: '1' } }],
  ]) {
    const { message } = await agent.refusal('study_start', sweep(cantilever, axes, options));
    expect(message).toMatch(expected);
  }
  expect(stored()).toEqual(before);
});
