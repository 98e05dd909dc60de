import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, isRunning, readJson, tempFolder } from '../support/service';
import { startSlurm } from '../support/slurm';
import {
  buildTalliedCantilever,
  moduli,
  startRestartable,
  sweep,
  tallied,
  tips,
} from '../support/studies';
import { expectNoStrayProcess, surviveKills } from '../support/study-faults';

const SEEDS = Array.from({ length: 10 }, (_, index) => index + 2);

async function startApp(options = {}) {
  const app = await startRestartable(options);
  onTestFinished(async () => {
    await app.quit();
    await expectNoStrayProcess(app.home);
  });
  return app;
}

async function startHeld(app, options = {}) {
  const { case_dir, tally, gate } = await buildTalliedCantilever(app.agent);
  writeFileSync(gate, '');
  const request = sweep(case_dir, [moduli([1e11, 2e11, 4e11])], options);
  const study = await app.call('study_start', request);
  await eventually(() => tallied(tally).length === 1);
  const ids = study.variants.map(({ job_id }) => job_id);
  return { ...study, request, ids, tally, open: () => rmSync(gate) };
}

async function killWithApp(app, { coordinator_pid }) {
  await app.quit('SIGKILL');
  process.kill(coordinator_pid, 'SIGKILL');
  await eventually(() => !isRunning(coordinator_pid));
}

test.each(SEEDS)('every variant ends once under the kills of seed %i', async (seed) => {
  await surviveKills(await startApp(), { seed, variants: 40, kills: 9 });
});

test("a process that has the coordinator's pid is not taken for it, and is left alone", async () => {
  const app = await startApp();
  const held = await startHeld(app);
  const { study_id, study_dir } = held;
  await killWithApp(app, held);
  const claim = path.join(study_dir, 'coordinator.lock/1');
  writeFileSync(claim, JSON.stringify({ ...readJson(claim), pid: process.pid }));
  await app.start();
  expect((await app.call('study_status', { study_id })).state).toBe('interrupted');
  held.open();
  expect((await app.call('study_resume', { study_id, wait_seconds: 120 })).state).toBe('succeeded');
  expect(tallied(held.tally)).toEqual(held.ids.toSorted());
});

test('another Kratos build is refused, and a cancel outlives those who were to carry it out', async () => {
  const app = await startApp();
  const held = await startHeld(app);
  const { study_id, study_dir } = held;
  await killWithApp(app, held);
  const plan = path.join(study_dir, 'study.json');
  writeFileSync(plan, JSON.stringify({ ...readJson(plan), kratos_fingerprint: 'another' }));
  await app.start();
  expect((await app.agent.refusal('study_resume', { study_id })).type).toBe('BuildChanged');

  await app.quit();
  writeFileSync(path.join(study_dir, 'cancel'), '');
  await app.start();
  const study = await app.call('study_status', { study_id, wait_seconds: 60 });
  expect(study).toMatchObject({ state: 'cancelled', counts: { cancelled: 3 } });
});

test('a service that is killed while it checks the variants leaves nothing', async () => {
  const app = await startApp();
  const { case_dir, tally } = await buildTalliedCantilever(app.agent);
  const values = Array.from({ length: 2000 }, (_, index) => 1e11 + index);
  app.call('study_start', sweep(case_dir, [moduli(values)])).catch(() => {});
  const listed = (name) => readdirSync(path.join(app.home, name));
  await eventually(() => listed('jobs').length > 20);
  await app.quit('SIGKILL');
  await app.start();
  expect([...listed('jobs'), ...listed('studies'), ...tallied(tally)]).toEqual([]);
  expect((await app.call('job_list', {})).count).toBe(0);
});

test('a full disk interrupts a study by name, and loses none of the waiting variants', async () => {
  const home = tempFolder('home');
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=20m', 'tmpfs', home]);
  onTestFinished(() => void execFileSync('umount', ['--lazy', home]));
  const app = await startApp({ home });
  const { study_id, request, ids, tally, open } = await startHeld(app);
  const filler = path.join(home, 'filler');
  const { bavail, bsize } = statfsSync(home);
  writeFileSync(filler, Buffer.alloc(bavail * bsize));
  open();

  const stopped = await app.call('study_status', { study_id, wait_seconds: 60 });
  expect(stopped).toMatchObject({ state: 'interrupted', counts: { queued: 2 } });
  expect(stopped.summary).toContain('disk is full');
  expect((await app.agent.refusal('study_start', request)).type).toBe('DiskFull');
  expect(readdirSync(path.join(home, 'studies'))).toEqual([study_id]);

  rmSync(filler);
  const study = await app.call('study_resume', { study_id, wait_seconds: 60 });
  expect(study.variants.map(({ state }) => state)).toEqual(['failed', 'succeeded', 'succeeded']);
  expect(tallied(tally)).toEqual(ids.toSorted());
});

test('variants on Slurm are adopted too, and none is submitted twice', async () => {
  const slurm = await startSlurm();
  onTestFinished(() => slurm.stop());
  const app = await startApp({ env: slurm.env });
  const held = await startHeld(app, { executor: 'slurm', slurm: { time: '5' } });
  await killWithApp(app, held);
  await app.start();
  await app.call('study_resume', { study_id: held.study_id });
  held.open();
  const study = await app.call('study_status', { study_id: held.study_id, wait_seconds: 240 });
  expect(study.state, study.summary).toBe('succeeded');
  expect(study.variants.filter(({ job }) => job.slurm)).toHaveLength(3);
  expect(tips(study)[2] / tips(study)[0]).toBeCloseTo(0.25, 9);
  expect(tallied(held.tally)).toEqual(held.ids.toSorted());
});
