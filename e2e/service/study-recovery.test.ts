import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, isRunning } from '../support/service';
import {
  buildTalliedCantilever,
  moduli,
  startRestartable,
  sweep,
  tallied,
  tips,
} from '../support/studies';
import { expectNoStrayProcess, surviveKills } from '../support/study-faults';

let app;

beforeAll(async () => {
  app = await startRestartable();
});

afterAll(async () => {
  await app.quit();
  await expectNoStrayProcess(app.home);
});

/** Three variants, of which the first is held in its solver until `open` is called. */
async function startHeld() {
  const { case_dir, tally, gate } = await buildTalliedCantilever(app.agent);
  writeFileSync(gate, '');
  const study = await app.call('study_start', sweep(case_dir, [moduli([1e11, 2e11, 4e11])]));
  await eventually(() => tallied(tally).length === 1);
  const ids = study.variants.map(({ job_id }) => job_id);
  return { ...study, ids, tally, open: () => rmSync(gate) };
}

async function interrupt({ study_id, coordinator_pid }) {
  process.kill(coordinator_pid, 'SIGKILL');
  const study = await app.call('study_status', { study_id, wait_seconds: 30 });
  expect(study.state).toBe('interrupted');
}

test('a study goes on when the app quits, without the variant that was cancelled', async () => {
  const { study_id, coordinator_pid, ids, tally, open } = await startHeld();
  expect((await app.call('job_cancel', { job_id: ids[1] })).state).toBe('cancelled');
  await app.quit();
  open();
  await eventually(() => !isRunning(coordinator_pid));
  await app.start();
  const study = await app.call('study_results', { study_id });
  expect(study.state).toBe('completed_with_errors');
  expect(tips(study)[2] / tips(study)[0]).toBeCloseTo(0.25, 9);
  expect(tallied(tally)).toEqual([ids[0], ids[2]].sort());
});

test('resuming verifies the frozen inputs, and adopts the variant that runs', async () => {
  const held = await startHeld();
  const { study_id, study_dir, ids, tally } = held;
  await interrupt(held);
  const mesh = path.join(study_dir, 'base/mesh.mdpa');
  for (const file of [mesh, path.join(app.home, 'jobs', ids[2], 'snapshot/Materials.json')]) {
    const text = readFileSync(file, 'utf8');
    writeFileSync(file, `${text} `);
    const refusal = await app.agent.refusal('study_resume', { study_id });
    expect(refusal).toMatchObject({ type: 'InputsChanged', details: { file } });
    writeFileSync(file, text);
  }
  const resumed = await app.call('study_resume', { study_id });
  expect(resumed.variants.map(({ state }) => state)).toEqual(['running', 'queued', 'queued']);
  held.open();
  const study = await app.call('study_status', { study_id, wait_seconds: 60 });
  expect(study.state).toBe('succeeded');
  expect(tallied(tally)).toEqual(ids.toSorted());
});

test.each(['running', 'interrupted'])('cancelling a %s study ends every variant', async (state) => {
  const held = await startHeld();
  const { study_id, ids, tally } = held;
  if (state === 'interrupted') await interrupt(held);
  expect((await app.agent.refusal('study_delete', { study_id })).type).toBe('StudyNotEnded');
  const study = await app.call('study_cancel', { study_id });
  expect(study).toMatchObject({ state: 'cancelled', counts: { cancelled: 3 } });
  expect(study.variants.map(({ job }) => job.state)).toEqual(ids.map(() => 'cancelled'));
  expect(isRunning(study.variants[0].job.pid)).toBe(false);
  expect(tallied(tally)).toEqual([ids[0]]);
});

test('every variant ends once though the service, the coordinator and a supervisor are killed', () =>
  surviveKills(app, { seed: 1, variants: 10, kills: 3 }));
