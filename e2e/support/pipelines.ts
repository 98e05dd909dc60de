import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { eventually, tempFolder } from './service';

export const TIP = { name: 'tip', variable: 'DISPLACEMENT_Y', point: [1, 0.1] };
export const MODULUS = {
  file: 'Materials.json',
  pointer: '/properties/0/Material/Variables/YOUNG_MODULUS',
};

export const gridStage = (divisions = [20, 4]) => ({
  kind: 'mesh',
  structured: { kind: 'rectangle', size: [1, 0.2], divisions },
});

/** The change that makes the cantilever take this many steps. */
export const steps = (value) => [
  { file: 'ProjectParameters.json', pointer: '/problem_data/end_time', value },
];

export async function cantileverFolder(agent) {
  const directory = tempFolder();
  await agent.call('create_example', { example: 'cantilever', directory });
  return directory;
}

export function writePipeline(folder, stages, rest = {}) {
  const file = path.join(folder, 'beam.pipeline.json');
  writeFileSync(file, JSON.stringify({ version: 1, ...rest, stages }, null, 2));
  return file;
}

export function runToEnd(agent, pipeline, options = {}) {
  return agent.call('run_pipeline', { pipeline, wait_seconds: 200, ...options });
}

export const stageOf = (run, name) => run.stages.find((stage) => stage.name === name);
export const statusesOf = (run) =>
  Object.fromEntries(run.stages.map(({ name, status }) => [name, status]));
export const valuesOf = (run, name) => stageOf(run, name).output.rows.map(({ values }) => values);
export const countJobs = (home) => readdirSync(path.join(home, 'jobs')).length;

export function contentsOf(folder) {
  return readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), 'utf8')]);
}

/** The stage, once it has its job or study. */
export function whenSolving(agent, run_id, name) {
  return eventually(async () => {
    const stage = stageOf(await agent.call('get_pipeline_run', { run_id }), name);
    return (stage.job_id ?? stage.study_id) && stage;
  });
}
