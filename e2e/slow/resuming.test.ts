import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { checkpointedCase, expectSameEnd, resume, runIsolated } from '../support/resuming';
import { connectAgent, eventually, readJson, startService, tempFolder } from '../support/service';
import { useSlurmWorkbench } from '../support/slurm-workbench';

let service, agent;

beforeAll(async () => {
  service = await startService();
  agent = await connectAgent(service.home, 'Test agent', '?toolsets=all');
});

afterAll(() => service.stop());

const FIVE_STEPS = { end_time: 5, time_step: 1 };

async function expectResumes(source) {
  const whole = await runIsolated(agent, source);
  expectSameEnd(await resume(agent, whole, '3'), whole);
}

test.each([
  ['large-deflection', {}],
  ['thermal-stress', FIVE_STEPS],
  ['solid-beam', FIVE_STEPS],
])('%s resumes to the same end', async (preset, overrides) => {
  await expectResumes(await checkpointedCase(agent, preset, overrides));
});

test.each([
  ['portal-frame', 'linear'],
  ['portal-frame', 'non_linear'],
  ['truss', 'non_linear'],
  ['scordelis-lo-roof', 'linear'],
])('%s, %s and under a growing load, resumes to the same end', async (preset, value) => {
  const source = await checkpointedCase(agent, preset, FIVE_STEPS);
  const { parameters_file } = source;
  const { modulus } = readJson(parameters_file).processes.loads_process_list[0].Parameters;
  const set = (pointer, to) =>
    agent.call('project_set_setting', { parameters_file, pointer, value: to });
  await set('/solver_settings/analysis_type', value);
  if (modulus) await set('/processes/loads_process_list/0/Parameters/modulus', `${modulus}*t/5`);
  await expectResumes(source);
});

test('a plastic body unloads from the strain that it had at the checkpoint', async () => {
  const source = await checkpointedCase(agent, 'plasticity-cube');
  const { parameters_file } = source;
  const text = JSON.stringify(readJson(parameters_file).processes);
  const value = JSON.parse(text.replace(/\bt\b/g, '(3-abs(t-3))'));
  expect(JSON.stringify(value)).not.toBe(text);
  await agent.call('project_set_setting', { parameters_file, pointer: '/processes', value });
  await expectResumes(source);
});

test('a tied part stays tied', async () => {
  const source = await checkpointedCase(agent, 'dynamic-cantilever', { end_time: 0.002 });
  const tie = { kind: 'tie', model_part: 'Structure.right', components: ['x'] };
  await agent.call('add_boundary_condition', { parameters_file: source.parameters_file, ...tie });
  await expectResumes(source);
});

test('a case whose mesh a modeler reads resumes', async () => {
  const source = await checkpointedCase(agent, 'dynamic-cantilever', { end_time: 0.002 });
  const { parameters_file } = source;
  const { input_filename } = readJson(parameters_file).solver_settings.model_import_settings;
  const name = 'Modelers.KratosMultiphysics.ImportMDPAModeler';
  for (const [pointer, value] of [
    ['/modelers', [{ name, parameters: { input_filename, model_part_name: 'Structure' } }]],
    ['/solver_settings/model_import_settings', { input_type: 'use_input_model_part' }],
  ]) {
    await agent.call('project_set_setting', { parameters_file, pointer, value });
  }
  await expectResumes(source);
});

test('the fractional step solver resumes to the same end', async () => {
  const { case_dir } = await agent.call('create_project', {
    template: 'fluid_fractional_step',
    create_demo_mesh: true,
    overrides: { time_step: 0.0625, end_time: 0.5 },
    directory: tempFolder(),
  });
  await agent.call('configure_checkpoints', { case_dir, frequency: 3, control_type: 'step' });
  await expectResumes({ case_dir });
});

test('a job that was killed goes on from its latest checkpoint', async () => {
  const source = await checkpointedCase(agent, 'dynamic-cantilever');
  const { job_id } = await agent.call('run_simulation', { ...source, isolate: true });
  await eventually(async () => (await agent.call('job_checkpoints', { job_id })).count > 0);
  expect((await agent.refusal('job_resume', { job_id, checkpoint: '3' })).type).toBe('JobInUse');
  expect((await agent.refusal('job_delete', { job_id })).type).toBe('JobInUse');
  process.kill(-(await agent.call('job_status', { job_id })).pid, 'SIGKILL');
  const killed = await agent.call('job_status', { job_id, wait_seconds: 60 });
  expect(killed.state).toBe('failed');
  expectSameEnd(await resume(agent, killed, 'latest'), await runIsolated(agent, source));
});

test('a cooling body keeps its convection, and is not set back to its first temperature', async () => {
  const source = await checkpointedCase(agent, 'transient-conduction', { end_time: 4 });
  const { parameters_file } = source;
  const air = { value: 500, ambient_temperature: 20, model_part: 'ThermalModelPart.top' };
  await agent.call('add_boundary_condition', { parameters_file, kind: 'convection', ...air });
  const start = { kind: 'initial_temperature', value: 50, model_part: 'ThermalModelPart' };
  await agent.call('add_boundary_condition', { parameters_file, ...start });
  await expectResumes(source);
});

test('a table from outside the case is kept with the job', async () => {
  const source = await checkpointedCase(agent, 'transient-conduction', { end_time: 4 });
  const filename = path.join(tempFolder(), 'load.csv');
  writeFileSync(filename, '0,0\n4,80\n');
  await agent.call('project_set_setting', {
    parameters_file: source.parameters_file,
    pointer: '/processes/constraints_process_list/1/Parameters/value',
    value: { name: 'csv_table', filename, delimiter: ',', skiprows: 0 },
  });
  const whole = await runIsolated(agent, source);
  rmSync(filename);
  expectSameEnd(await resume(agent, whole, '3'), whole);
});

test("a study's variant is not deleted, but runs again as a job of its own", async () => {
  const source = await checkpointedCase(agent, 'transient-conduction', { end_time: 4 });
  const axes = [{ file: 'ProjectParameters.json', pointer: '/problem_data/end_time', values: [3] }];
  const { variants } = await agent.call('study_start', {
    case_dir: source.case_dir,
    specification: { kind: 'parameter', axes },
    responses: [{ name: 'middle', variable: 'TEMPERATURE', point: [0.08, 0, 0] }],
  });
  const [{ job_id }] = variants;
  const variant = await agent.call('job_status', { job_id, wait_seconds: 200 });
  expect((await agent.refusal('job_delete', { job_id })).message).toMatch(/variant of study/);
  const again = await agent.call('job_rerun', { job_id, wait_seconds: 200 });
  expectSameEnd(again, variant);
  expect((await agent.call('job_delete', { job_id: again.job_id })).freed_bytes).toBeGreaterThan(0);
});

describe('on Slurm', () => {
  const workbench = useSlurmWorkbench();

  test('a rerun and a resumed run go to the cluster as the first one did', async () => {
    const { agent: remote, sbatch } = workbench;
    const source = await checkpointedCase(remote, 'transient-conduction', { end_time: 4 });
    const whole = await runIsolated(remote, { ...source, executor: 'slurm', slurm: { time: '7' } });
    const again = await remote.call('job_rerun', { job_id: whole.job_id, wait_seconds: 200 });
    expectSameEnd(again, whole);
    expectSameEnd(await resume(remote, whole, '3'), whole);
    const submissions = sbatch.calls().filter((call) => !call.includes('--test-only'));
    expect(submissions).toEqual(Array(3).fill(expect.stringContaining('--time=7')));
  });
});
