import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { cantileverFolder, countJobs, gridStage, MODULUS, runToEnd } from '../support/pipelines';
import { stageOf, statusesOf, steps, TIP, valuesOf } from '../support/pipelines';
import { whenSolving, writePipeline } from '../support/pipelines';
import { connectAgent, eventually, runCli, startService, tempFolder } from '../support/service';
import { startSlurm } from '../support/slurm';

async function serviceWithAgent(options = {}) {
  const service = await startService(options);
  onTestFinished(() => service.stop());
  return { ...service, agent: await connectAgent(service.home) };
}

const sweepOf = (values, rest = {}) => ({
  kind: 'sweep',
  specification: { kind: 'parameter', axes: [{ ...MODULUS, values }] },
  responses: [TIP],
  ...rest,
});

it('gives the same numbers locally and on Slurm', async () => {
  const slurm = await startSlurm();
  onTestFinished(() => slurm.stop());
  const { agent } = await serviceWithAgent({ env: slurm.env });
  const local = await runToEnd(agent, 'material-choice');
  expect(await slurm.command('squeue', '--noheader', '--states=all')).toBe('');
  const request = { executor: 'slurm', slurm: { partition: 'debug', time: '5' } };
  const remote = await runToEnd(agent, 'material-choice', { ...request, use_cache: false });

  for (const run of [local, remote]) expect(run.summary).toBe('Succeeded: 4 computed, 0 cached.');
  expect(valuesOf(remote, 'materials')).toEqual(valuesOf(local, 'materials'));
  expect(stageOf(remote, 'limits').output).toEqual(stageOf(local, 'limits').output);
  for (const { job_id } of stageOf(remote, 'materials').output.rows) {
    const job = await agent.call('job_status', { job_id });
    expect(job.slurm.state).toBe('COMPLETED');
  }
  const submitted = async () =>
    (await slurm.command('squeue', '--noheader', '--states=all')).split('\n').length;
  expect(await submitted()).toBe(3);

  const stages = { solve: { kind: 'solve', responses: [TIP] } };
  const file = writePipeline(await cantileverFolder(agent), stages, request);
  expect((await runToEnd(agent, file)).status).toBe('succeeded');
  expect(await submitted()).toBe(4);
});

it.each(['SIGKILL', 'SIGTERM'])('adopts its job and study after %s', async (signal) => {
  const before = await serviceWithAgent();
  const pipeline = writePipeline(await cantileverFolder(before.agent), {
    mesh: gridStage(),
    solve: { kind: 'solve', mesh: 'mesh', set: steps(400), responses: [TIP] },
    sweep: sweepOf([1e11, 2e11], { mesh: 'mesh', set: steps(200), max_concurrency: 1 }),
    report: { kind: 'report', needs: ['solve', 'sweep'] },
  });
  const { id } = await before.agent.call('run_pipeline', { pipeline });
  const { job_id } = await whenSolving(before.agent, id, 'solve');
  const { study_id, status } = await whenSolving(before.agent, id, 'sweep');
  expect(status).toBe('running');
  await before.stop(signal);

  const { agent, home } = await serviceWithAgent({ home: before.home });
  const run = await agent.call('get_pipeline_run', { run_id: id, wait_seconds: 200 });
  expect(run.summary).toBe('Succeeded: 4 computed, 0 cached.');
  expect([stageOf(run, 'solve').job_id, stageOf(run, 'sweep').study_id]).toEqual([
    job_id,
    study_id,
  ]);
  expect((await runToEnd(agent, pipeline)).summary).toBe('Succeeded: 0 computed, 4 cached.');
  expect(countJobs(home)).toBe(3);
});

it('cancels a sweep with its study', async () => {
  const { agent } = await serviceWithAgent();
  const stages = { sweep: sweepOf([1e11, 2e11], { set: steps(1e6) }) };
  const pipeline = writePipeline(await cantileverFolder(agent), stages);
  const { id } = await agent.call('run_pipeline', { pipeline });
  const { study_id } = await whenSolving(agent, id, 'sweep');
  expect((await agent.call('cancel_pipeline_run', { run_id: id })).status).toBe('cancelled');
  expect((await agent.call('study_status', { study_id })).state).toBe('cancelled');
});

it('neither caches nor passes on work that did not converge', async () => {
  const { home } = await serviceWithAgent();
  const set = [
    { file: 'ProjectParameters.json', pointer: '/solver_settings/max_iteration', value: 1 },
  ];
  const stages = {
    solve: { kind: 'solve', set, responses: [TIP] },
    sweep: sweepOf([1e11, 2e11], { set }),
    gate: { kind: 'gate', checks: [{ stage: 'solve', response: 'tip', max: 1e9 }] },
  };
  const source = { preset: 'large-deflection', overrides: { divisions: [20, 2] } };
  const file = writePipeline(tempFolder(), stages, { case: source });
  for (const jobs of [3, 6]) {
    const { status, stdout } = await runCli(home, ['pipeline', file, '--json']);
    const statuses = statusesOf(JSON.parse(stdout));
    expect(statuses).toEqual({ solve: 'failed', sweep: 'failed', gate: 'skipped' });
    expect([status, countJobs(home)]).toEqual([3, jobs]);
  }
});

it('names what ended a variant, and does not call that unconverged', async () => {
  const slurm = await startSlurm();
  onTestFinished(() => slurm.stop());
  const { agent } = await serviceWithAgent({ env: slurm.env });
  const stages = { sweep: sweepOf([1e11], { set: steps(1e6), executor: 'slurm' }) };
  const pipeline = writePipeline(await cantileverFolder(agent), stages);
  const { id } = await agent.call('run_pipeline', { pipeline });
  const node = await eventually(() =>
    slurm.command('squeue', '--noheader', '--states=running', '--format=%N'),
  );
  await slurm.command('scontrol', 'update', `nodename=${node}`, 'state=down', 'reason=test');
  const run = await agent.call('get_pipeline_run', { run_id: id, wait_seconds: 200 });
  expect(stageOf(run, 'sweep').error.type).toBe('SlurmNodeFailure');
});

it('proves mesh independence in a copy of that example', async () => {
  const { agent } = await serviceWithAgent();
  const { file } = await agent.call('create_pipeline', { example: 'mesh-independence' });
  const run = await runToEnd(agent, file);
  expect(run.summary).toBe('Succeeded: 5 computed, 0 cached.');
  const exact = (250 * Math.sinh(Math.PI / 2)) / Math.sinh(Math.PI);
  expect(Math.abs(valuesOf(run, 'design')[0].centre / exact - 1)).toBeLessThan(0.005);
});

it('meshes a script each time, and solves again only if the mesh differs', async () => {
  const { agent } = await serviceWithAgent();
  const folder = tempFolder();
  const script = [
    'Include "size.geo";',
    'Point(1) = {0, 0, 0, h}; Point(2) = {1, 0, 0, h};',
    'Point(3) = {1, 0.2, 0, h}; Point(4) = {0, 0.2, 0, h};',
    'Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 1};',
    'Curve Loop(1) = {1:4}; Plane Surface(1) = {1};',
    'Physical Curve("left") = {4}; Physical Curve("right") = {2}; Physical Surface("domain") = {1};',
  ];
  writeFileSync(path.join(folder, 'beam.geo'), `${script.join('\n')}\n`);
  const gmsh = { kind: 'file', cad_file: 'beam.geo', dim: 2, order: 2, physics: 'structural' };
  const stages = {
    mesh: { kind: 'mesh', gmsh },
    solve: { kind: 'solve', mesh: 'mesh', responses: [TIP] },
  };
  const file = writePipeline(folder, stages, { case: { preset: 'cantilever' } });
  for (const [size, solve] of [
    [0.05, 'succeeded'],
    [0.05, 'cached'],
    [0.025, 'succeeded'],
  ]) {
    writeFileSync(path.join(folder, 'size.geo'), `h = ${size};\n`);
    const run = await runToEnd(agent, file, { run_script: true });
    expect(statusesOf(run), run.summary).toEqual({ mesh: 'succeeded', solve });
    expect(Math.abs(valuesOf(run, 'solve')[0].tip / -4.4819e-4 - 1)).toBeLessThan(0.02);
  }
});
