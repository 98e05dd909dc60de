import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { cantileverFolder, contentsOf, countJobs, gridStage, MODULUS } from '../support/pipelines';
import { runToEnd, stageOf, statusesOf, steps, TIP, valuesOf } from '../support/pipelines';
import { whenSolving, writePipeline } from '../support/pipelines';
import { connectAgent, runCli, startService, tempFolder } from '../support/service';

let service;
let agent;

beforeAll(async () => {
  service = await startService({ args: ['--root', path.dirname(tempFolder())] });
  agent = await connectAgent(service.home);
});

afterAll(async () => {
  await agent.close();
  await service.stop();
});

const gated = (max) => ({
  mesh: gridStage(),
  solve: { kind: 'solve', mesh: 'mesh', responses: [TIP] },
  gate: { kind: 'gate', checks: [{ stage: 'solve', response: 'tip', of: 'abs', max }] },
  report: { kind: 'report', needs: ['gate'], title: '<b>Beam</b>' },
});

it('runs an example by name, and again with no solver', async () => {
  const first = await runToEnd(agent, 'material-choice');
  expect(first.summary).toBe('Succeeded: 4 computed, 0 cached.');
  const [steel, , aluminium] = valuesOf(first, 'materials');
  expect(aluminium.deflection / steel.deflection).toBeCloseTo(3, 8);

  const jobs = countJobs(service.home);
  const second = await runToEnd(agent, 'material-choice');
  expect(second.summary).toBe('Succeeded: 0 computed, 4 cached.');
  expect(countJobs(service.home)).toBe(jobs);
  expect(valuesOf(second, 'materials')).toEqual(valuesOf(first, 'materials'));

  expect(await agent.call('get_pipeline_run', { run_id: second.id })).toEqual(second);
  const place = { run_id: second.id, stage: 'materials' };
  const { artifacts } = await agent.call('get_pipeline_artifact', place);
  expect(artifacts.map(({ name }) => name)).toEqual(['results.csv', 'results.json']);
  const table = await agent.call('get_pipeline_artifact', { ...place, name: 'results.csv' });
  expect(table.content).toContain(`70000000000,${aluminium.deflection}`);
  const outside = await agent.refusal('get_pipeline_artifact', { ...place, name: '../1-mesh' });
  expect(outside.type).toBe('ArtifactNotFound');
  const { runs } = await agent.call('list_pipeline_runs', { pipeline: 'material-choice' });
  expect(runs.map(({ id }) => id)).toEqual([second.id, first.id]);
});

it('recomputes only what changed, and leaves the case alone', async () => {
  const folder = await cantileverFolder(agent);
  const file = writePipeline(folder, gated(1e-3));
  const before = contentsOf(folder);
  const first = await runToEnd(agent, file);
  expect(first.status).toBe('succeeded');
  expect(contentsOf(folder)).toEqual(before);

  writePipeline(folder, gated(1e-4));
  for (const _attempt of [1, 2]) {
    const strict = await runToEnd(agent, file);
    expect(Object.values(statusesOf(strict))).toEqual(['cached', 'cached', 'failed', 'skipped']);
    expect(strict.summary).toMatch(/magnitude of tip in solve is 4\.\d+e-4, but must be ≤ 1e-4/);
  }

  writePipeline(folder, gated(1e-3));
  const materials = path.join(folder, 'Materials.json');
  const softer = JSON.parse(readFileSync(materials, 'utf8'));
  softer.properties[0].Material.Variables.YOUNG_MODULUS /= 2;
  writeFileSync(materials, JSON.stringify(softer));
  const edited = await runToEnd(agent, file);
  expect(edited.summary).toBe('Succeeded: 3 computed, 1 cached.');
  expect(valuesOf(edited, 'solve')[0].tip / valuesOf(first, 'solve')[0].tip).toBeCloseTo(2, 8);

  // A mesh that comes out the same leaves what follows it cached.
  appendFileSync(path.join(stageOf(first, 'mesh').folder, 'mesh.mdpa'), '// edited\n');
  expect(statusesOf(await runToEnd(agent, file))).toMatchObject({
    mesh: 'succeeded',
    solve: 'cached',
  });
  await agent.call('job_delete', { job_id: stageOf(edited, 'solve').job_id });
  expect(statusesOf(await runToEnd(agent, file)).solve).toBe('succeeded');
});

it('cancels the running stage, and keeps the finished ones', async () => {
  const stages = { ...gated(1), mesh: gridStage([10, 2]) };
  const endless = { ...stages, solve: { ...stages.solve, set: steps(1e6) } };
  const folder = await cantileverFolder(agent);
  const { id } = await agent.call('run_pipeline', { pipeline: writePipeline(folder, endless) });
  const { job_id } = await whenSolving(agent, id, 'solve');
  const cancelled = await agent.call('cancel_pipeline_run', { run_id: id });
  expect(cancelled.status).toBe('cancelled');
  expect((await agent.call('job_status', { job_id })).state).toBe('cancelled');
  expect(await agent.call('cancel_pipeline_run', { run_id: id })).toEqual(cancelled);
  const again = await runToEnd(agent, writePipeline(folder, stages));
  expect(statusesOf(again)).toMatchObject({ mesh: 'cached', solve: 'succeeded' });
});

it('lists, copies and refuses pipelines before anything runs', async () => {
  const directory = tempFolder();
  const { file } = await agent.call('create_pipeline', { example: 'material-choice', directory });
  expect(readFileSync(file, 'utf8')).toMatch(/"dir": "\."[^]*\/\/ The model is sound/);
  const { schema } = await agent.call('get_pipeline_schema', {});
  const beside = readFileSync(path.join(directory, 'pipeline.schema.json'), 'utf8');
  expect(JSON.parse(beside)).toEqual(schema);

  const broken = writePipeline(directory, { a: { kind: 'solve', needs: ['a'] } });
  const { pipelines } = await agent.call('list_pipelines', { directory });
  expect(pipelines.find((one) => one.file === broken).error.message).toContain('a → a');
  expect(pipelines.find((one) => one.file === file).stages).toHaveLength(4);

  const refusalOf = (stage) =>
    agent.refusal('run_pipeline', { pipeline: writePipeline(directory, { a: stage }) });
  const misspelt = { ...MODULUS, pointer: '/propertys', value: 1 };
  expect((await refusalOf({ kind: 'solve', set: [misspelt] })).message).toContain('/propertys');
  const outside = { kind: 'solve', case: { dir: '../../elsewhere' } };
  expect((await refusalOf(outside)).type).toBe('PathOutsideRoot');
  const script = { kind: 'mesh', gmsh: { kind: 'file', cad_file: 'part.geo' } };
  expect((await refusalOf(script)).type).toBe('ScriptNotAllowed');
});

it('tells its outcome by the exit status of the command line', async () => {
  const [folder, output] = [await cantileverFolder(agent), tempFolder()];
  const exitOf = (stages, ...flags) =>
    runCli(service.home, ['pipeline', writePipeline(folder, stages), ...flags]);
  expect(await exitOf(gated(1), '--output', output)).toMatchObject({ status: 0 });
  const page = readFileSync(path.join(output, 'report', 'report.html'), 'utf8');
  expect(page).toContain('&lt;b&gt;Beam');
  writeFileSync(path.join(output, 'report', 'notes.txt'), 'mine');
  const stopped = await exitOf(gated(0), '--output', output);
  expect(readdirSync(path.join(output, 'report'))).toEqual(['notes.txt']);
  expect([stopped.status, stopped.stderr]).toEqual([5, expect.stringMatching(/skipped +report/)]);
  const unmeasured = { kind: 'solve', responses: [{ ...TIP, variable: 'TEMPERATURE' }] };
  const failed = await exitOf({ unmeasured }, '--json');
  expect([failed.status, JSON.parse(failed.stdout).stages[0].error.type]).toEqual([
    1,
    'ResponseFailed',
  ]);
});
