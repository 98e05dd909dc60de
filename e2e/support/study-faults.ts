import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, vi } from 'vitest';
import { eventually, readJson } from './service';
import { buildTalliedCantilever, moduli, processesOf, sweep, tallied } from './studies';

const VICTIMS = ['service', 'coordinator', 'supervisor'];
const TIP_TIMES_MODULUS = -4.272e-4 * 210e9;
const SOLVE_SECONDS = 0.15;

function seeded(seed) {
  let draws = 0;
  return () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
}

function killIfOurs(home, pid) {
  try {
    return processesOf(home).includes(pid) && process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}

/** Resumes the study as a user would, whenever it is found interrupted. */
async function keepGoing(app, study_id, wait_seconds = 0) {
  const study = await app.call('study_status', { study_id, wait_seconds });
  return study.state === 'interrupted' ? app.call('study_resume', { study_id }) : study;
}

function expectWholeFiles(folder) {
  for (const name of readdirSync(folder, { recursive: true })) {
    const file = path.join(folder, name);
    if (name.endsWith('.json')) expect(() => readJson(file), file).not.toThrow();
    if (name.endsWith('.vtu'))
      expect(readFileSync(file, 'latin1'), file).toMatch(/<\/VTKFile>\s*$/);
  }
}

/** Kills each kind of process in turn, at random moments, and checks how the study ends. */
export async function surviveKills(app, { seed, variants, kills }) {
  const random = seeded(seed);
  const { case_dir, tally } = await buildTalliedCantilever(app.agent, SOLVE_SECONDS);
  const values = Array.from({ length: variants }, (_, index) => (index + 1) * 1e11);
  const request = sweep(case_dir, [moduli(values)], { max_concurrency: 2 });
  const { study_id, variants: planned } = await app.call('study_start', request);
  const ids = planned.map(({ job_id }) => job_id);
  const metaOf = (id) => readJson(app.home, 'jobs', id, 'meta.json');
  const isOpen = ({ finished_at }) => finished_at === null;
  const struck = new Set();

  const first = Math.floor(random() * VICTIMS.length);
  for (let kill = 0; kill < kills; kill++) {
    const { coordinator_pid } = await keepGoing(app, study_id);
    const findSupervised = () => ids.map(metaOf).filter((meta) => meta.pid && isOpen(meta));
    // Most kills fall among running variants, and the others in the coordinator's start.
    if (random() < 0.8) {
      await eventually(() => findSupervised().length > 0 || !ids.map(metaOf).some(isOpen));
    }
    await sleep(random() * SOLVE_SECONDS * 2000);
    const victim = VICTIMS[(first + kill) % VICTIMS.length];
    let isCoordinatorKilled = victim === 'coordinator' && killIfOurs(app.home, coordinator_pid);
    if (victim === 'supervisor') {
      const supervised = findSupervised();
      const meta = supervised[Math.floor(random() * supervised.length)];
      if (meta && killIfOurs(app.home, meta.pid)) struck.add(meta.job_id);
    }
    if (victim === 'service') {
      await app.quit('SIGKILL');
      if (random() < 0.3) isCoordinatorKilled = killIfOurs(app.home, coordinator_pid);
      await app.start();
    }
    if (isCoordinatorKilled) {
      // The service learns of a death only once the process has been taken apart.
      await eventually(async () => {
        const study = await app.call('study_status', { study_id });
        return study.coordinator_pid !== coordinator_pid;
      });
    }
  }

  const study = await eventually(async () => {
    const now = await keepGoing(app, study_id, 60);
    return now.state !== 'running' && now;
  }, 240);
  const runs = tallied(tally);
  expect(runs, `seed ${seed}`).toEqual([...new Set(runs)]);
  expect(study.variants.map(({ job_id }) => job_id)).toEqual(ids);
  for (const { index, job_id, state, job, responses } of study.variants) {
    const label = `seed ${seed}, variant ${index}: ${job.summary}`;
    expect([job.state, metaOf(job_id).state], label).toEqual([state, state]);
    if (state === 'failed' && struck.has(job_id)) {
      expect(job.error.type, label).toBe('SupervisorLost');
      continue;
    }
    expect(state, label).toBe('succeeded');
    expect(runs, label).toContain(job_id);
    expect((responses.tip.value * values[index]) / TIP_TIMES_MODULUS, label).toBeCloseTo(1, 3);
  }
  expectWholeFiles(study.study_dir);
  for (const id of ids) expectWholeFiles(path.join(app.home, 'jobs', id));
}

export async function expectNoStrayProcess(home) {
  await vi.waitFor(() => expect(processesOf(home)).toEqual([]), { timeout: 30_000 });
}
