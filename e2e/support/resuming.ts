import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { readJson, tempFolder } from './service';

/** A preset's case that saves a checkpoint every third step. */
export async function checkpointedCase(agent, preset, overrides = {}, settings = {}) {
  const directory = tempFolder();
  const { case_dir } = await agent.call('create_project', { preset, overrides, directory });
  const every = { frequency: 3, control_type: 'step', ...settings };
  const { parameters_file } = await agent.call('configure_checkpoints', { case_dir, ...every });
  return { case_dir, parameters_file };
}

export function runIsolated(agent, source) {
  return agent.call('run_simulation', { ...source, isolate: true, wait_seconds: 200 });
}

export function resume(agent, { job_id }, checkpoint, more = {}) {
  return agent.call('job_resume', { job_id, checkpoint, wait_seconds: 200, ...more });
}

/** All that a job's last result holds: a digest of each array's bytes, and the model's facts. */
function lastResult({ extra }) {
  const { records } = readJson(extra.results_dir, 'result-index.json');
  const { file, step, time } = records.findLast(({ source }) => source === 'workbench');
  const bytes = readFileSync(path.join(extra.results_dir, file));
  const start = bytes.indexOf('"raw">\n_') + '"raw">\n_'.length;
  const header = bytes.toString('utf8', 0, start);
  const arrays = [...header.matchAll(/Name="(\w+)".*offset="(\d+)"/g)].map(([, name, offset]) => {
    const at = start + Number(offset);
    const data = bytes.subarray(at + 8, at + 8 + Number(bytes.readBigUInt64LE(at)));
    return `${name} ${createHash('sha1').update(data).digest('hex')}`;
  });
  const facts = readJson(extra.results_dir, /model_facts="(.*?)"/.exec(header)[1]);
  facts.parts.sort((first, second) => first.name.localeCompare(second.name));
  return { step, time, arrays: arrays.sort(), facts };
}

/** To the last bit, in every field: unknowns, stresses, reactions and loads. */
export function expectSameEnd(job, reference) {
  expect(job.outcome, job.log_tail ?? job.summary).toBe('converged');
  expect(job.warnings).toEqual(reference.warnings);
  expect(lastResult(job)).toEqual(lastResult(reference));
}
