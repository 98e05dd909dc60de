import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkpointedCase, expectSameEnd, resume, runIsolated } from '../support/resuming';
import { connectAgent, readJson, startService, tempFolder } from '../support/service';

let service, agent;

beforeAll(async () => {
  service = await startService();
  agent = await connectAgent(service.home, 'Test agent', '?toolsets=all');
});

afterAll(() => service.stop());

const set = ({ parameters_file }, pointer, value) =>
  agent.call('project_set_setting', { parameters_file, pointer, value });
const refusalOf = async (tool, args) => (await agent.refusal(tool, args)).type;
const heatCase = (settings = {}) =>
  checkpointedCase(agent, 'transient-conduction', { end_time: 4 }, settings);
const everyFile = (folder) => readdirSync(folder, { recursive: true }).sort();

test('a dynamic structure resumes to the same end, with loads that come and go', async () => {
  const source = await checkpointedCase(agent, 'dynamic-cantilever', { end_time: 0.002 });
  for (const [model_part, interval] of [
    ['Structure.top', [0.0003, 0.0013]],
    ['Structure.bottom', [0.0011, 'End']],
  ]) {
    const load = { kind: 'line_load', modulus: 1e5, direction: [1, 1, 0], model_part, interval };
    await agent.call('add_boundary_condition', {
      parameters_file: source.parameters_file,
      ...load,
    });
  }
  const whole = await runIsolated(agent, source);
  const resumed = await resume(agent, whole, '3');
  expectSameEnd(resumed, whole);
  expect(resumed.extra).toMatchObject({ resume_of: whole.job_id, resume_checkpoint: { step: 3 } });
  expect(resumed.progress).toMatchObject({ current_step: 9, num_steps_seen: 6 });
});

test('a flow resumes to the same end', async () => {
  const source = await checkpointedCase(agent, 'channel-flow', { end_time: 0.3125 });
  const whole = await runIsolated(agent, source);
  const latest = { job_id: whole.job_id, checkpoint: 'latest', wait_seconds: 200 };
  expectSameEnd(await agent.call('job_resume', latest), whole);
});

test('heat conduction goes on past its end, and that job resumes and reruns too', async () => {
  const source = await heatCase();
  const whole = await runIsolated(agent, source);
  await set(source, '/problem_data/end_time', 1.5);
  const short = await runIsolated(agent, source);
  const ended = { job_id: short.job_id, checkpoint: '3' };
  expect((await agent.refusal('job_resume', ended)).hint).toMatch(/later end_time/);

  const [{ path: file }] = (await agent.call('job_checkpoints', { job_id: short.job_id }))
    .checkpoints;
  const longer = await resume(agent, short, file, { end_time: 4 });
  expectSameEnd(longer, whole);
  const [{ text }] = readJson(longer.case_dir, '../inputs.json').files;
  expect(JSON.parse(text).problem_data.end_time).toBe(4);
  await agent.call('job_delete', { job_id: short.job_id });
  expectSameEnd(await resume(agent, longer, '6'), whole);
  expectSameEnd(await agent.call('job_rerun', { job_id: longer.job_id, wait_seconds: 60 }), whole);
});

test("the index has the model's time and step, and keeps what retention deleted", async () => {
  const source = await heatCase();
  const settings = { ...source, frequency: 0.9, max_files_to_keep: 2 };
  await agent.call('configure_checkpoints', settings);
  expect(readJson(source.parameters_file).output_processes.restart_output).toHaveLength(1);
  const { job_id, case_dir } = await runIsolated(agent, source);
  const { checkpoints } = await agent.call('job_checkpoints', { job_id });
  expect(checkpoints.map((one) => [one.label, one.time, one.step, one.available])).toEqual([
    ['1.0', 1, 2, false],
    ['2.0', 2, 4, false],
    ['3.0', 3, 6, true],
    ['4.0', 4, 8, true],
  ]);
  const { path: file, available: _available, ...record } = checkpoints[2];
  expect(record.sha256).toBe(createHash('sha256').update(readFileSync(file)).digest('hex'));
  expect(readJson(case_dir, 'checkpoint-index.json').records[2]).toEqual(record);

  appendFileSync(file, 'x');
  for (const checkpoint of ['1.0', '3.0']) {
    expect(await refusalOf('job_resume', { job_id, checkpoint })).toBe('CheckpointUnavailable');
  }
  expect(await refusalOf('job_resume', { job_id, checkpoint: '7' })).toBe('NotFound');
});

const COUNTING_PROCESS = `
import KratosMultiphysics as Kratos

class Counter(Kratos.Process):
    def __init__(self, part):
        super().__init__()
        self.part, self.steps = part, 0

    def ExecuteInitializeSolutionStep(self):
        self.steps += 1
        for node in self.part.Nodes:
            node.SetSolutionStepValue(Kratos.HEAT_FLUX, 1e6 * self.steps)

def Factory(settings, model):
    return Counter(model["ThermalModelPart"])
`;

test('a resumed job fails if the checkpoint lacked some state', async () => {
  const source = await heatCase();
  writeFileSync(path.join(source.case_dir, 'counter.py'), COUNTING_PROCESS);
  await set(source, '/processes/own', [{ python_module: 'counter', Parameters: {} }]);
  const { outcome, error } = await resume(agent, await runIsolated(agent, source), '3');
  expect([outcome, error.type]).toEqual(['failed', 'ResumeMismatch']);
  expect(error.message).toMatch(/^At step 4, TEMPERATURE differs/);
});

test('a step that did not converge is not forgotten after a checkpoint', async () => {
  const source = await checkpointedCase(agent, 'plasticity-cube');
  await set(source, '/solver_settings/max_iteration', 1);
  const whole = await runIsolated(agent, source);
  const [first] = whole.unconverged_steps;
  const resumed = await resume(agent, whole, '3');
  expect(resumed.outcome).toBe('not_converged');
  expect(resumed.warnings.join()).toContain(`Step ${first}, before the checkpoint`);
  const { records } = readJson(resumed.case_dir, 'result-index.json');
  expect(records[0].first_unconverged_step).toBe(first);
});

test('checkpoints are refused where they cannot restore the case', async () => {
  for (const preset of ['two-load-stages', 'heated-bar']) {
    const { case_dir } = await agent.call('create_project', { preset, directory: tempFolder() });
    const settings = { case_dir, frequency: 1 };
    expect(await refusalOf('configure_checkpoints', settings)).toBe('UnsupportedCase');
  }
  const source = await heatCase();
  for (const bad of [{ frequency: 1.5, control_type: 'step' }, { max_files_to_keep: 0 }]) {
    const settings = { ...source, frequency: 1, ...bad };
    expect(await refusalOf('configure_checkpoints', settings)).toBe('ValidationError');
  }
});

test('external inputs go into the copy, and a rerun needs neither them nor the case', async () => {
  const source = await heatCase();
  const plain = await runIsolated(agent, source);
  const name = readdirSync(source.case_dir).find((file) => file.endsWith('.mdpa'));
  const mesh = path.join(tempFolder(), 'élan 2.mdpa');
  renameSync(path.join(source.case_dir, name), mesh);
  await set(source, '/solver_settings/model_import_settings/input_filename', 'meshes/bar');

  const run = (place, isolate = true) => ({
    ...source,
    isolate,
    external_inputs: { [mesh]: place },
  });
  for (const place of ['../a', 'a/../../b', '..\\a', '/a', 'C:\\a', '.', 'Materials.json']) {
    expect((await agent.refusal('run_simulation', run(place))).message).toMatch(/^external_inputs/);
  }
  expect((await agent.refusal('run_simulation', run('a', false))).hint).toMatch(/isolate/);
  const job = await runIsolated(agent, run('meshes/bar.mdpa'));
  expectSameEnd(job, plain);
  expect(job.stale).toBe(false);
  expect(readJson(job.extra.manifest).external_inputs).toEqual({ [mesh]: 'meshes/bar.mdpa' });

  const { job_id } = job;
  writeFileSync(mesh, '');
  await set(source, '/problem_data/end_time', 1);
  const again = await agent.call('job_rerun', { job_id, wait_seconds: 60 });
  expectSameEnd(again, plain);
  expect(again).toMatchObject({ stale: true, extra: { rerun_of: job_id } });
  expect(again.changed_inputs).toHaveLength(2);

  appendFileSync(path.join(job.extra.snapshot_dir, 'meshes/bar.mdpa'), '\n');
  expect(await refusalOf('job_rerun', { job_id })).toBe('InputsChanged');
  const otherBuild = { ...readJson(again.extra.manifest), kratos_fingerprint: 'another' };
  writeFileSync(again.extra.manifest, JSON.stringify(otherBuild));
  expect(await refusalOf('job_rerun', { job_id: again.job_id })).toBe('BuildChanged');
});

test("deleting frees what disk use showed, and leaves the case's folder alone", async () => {
  const source = await heatCase();
  const inPlace = await agent.call('run_simulation', { ...source, wait_seconds: 60 });
  expect(await refusalOf('job_rerun', { job_id: inPlace.job_id })).toBe('NotIsolated');
  const { job_id, case_dir, extra } = await runIsolated(agent, source);
  expect(everyFile(extra.snapshot_dir).join()).not.toMatch(/\.rest|index/);
  symlinkSync(source.case_dir, path.join(case_dir, 'link'));
  const files = everyFile(source.case_dir);

  const before = await agent.call('job_disk_use');
  const [use] = (await agent.call('job_disk_use', { job_id })).jobs;
  const { checkpoints } = await agent.call('job_checkpoints', { job_id });
  expect(use.checkpoint_bytes).toBe(checkpoints[0].size + checkpoints[1].size);
  expect(await agent.call('job_delete', { job_id })).toMatchObject({ freed_bytes: use.bytes });
  expect((await agent.call('job_disk_use')).total_bytes).toBe(before.total_bytes - use.bytes);
  expect(existsSync(path.dirname(case_dir))).toBe(false);
  expect(await refusalOf('job_status', { job_id })).toBe('JobNotFound');

  const { kept } = await agent.call('job_delete', { job_id: inPlace.job_id });
  expect(kept).toEqual([inPlace.extra.results_dir]);
  expect(everyFile(source.case_dir)).toEqual(files);
});
