import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { useService } from '../support/fixtures';
import { buildCantilever } from '../support/reference-cases';
import { eventually } from '../support/service';

const HOLD = `import os, time
while not os.path.exists("go"): time.sleep(0.02)`;

describe.each([
  ['a fork server', {}],
  ['spare processes, as on Windows', { KRATOS_WORKBENCH_NO_FORK: '1' }],
])('the queue of two cores, with %s', (_name, env) => {
  const workbench = useService({ env: { ...env, KRATOS_WORKBENCH_CORES: '2' } });
  const status = ({ job_id }, wait_seconds = 0) =>
    workbench.agent.call('job_status', { job_id, wait_seconds });
  const release = ({ case_dir }) => writeFileSync(path.join(case_dir, 'go'), '');

  /** A job that holds its cores until it is released, once it runs or waits. */
  async function hold(omp_threads) {
    const case_dir = await buildCantilever(workbench.agent, { divisions: [2, 1] });
    writeFileSync(path.join(case_dir, 'hold.py'), HOLD);
    const run = { case_dir, script: 'hold.py', omp_threads };
    const job = await workbench.agent.call('run_simulation', run);
    return eventually(async () => {
      const now = await status(job);
      return now.summary !== 'Starting.' && now;
    });
  }

  test('jobs take turns in order, past those that are cancelled or killed', async () => {
    const first = await hold(1);
    const wide = await hold(3);
    const dropped = await hold(1);
    const narrow = await hold(1);

    expect(first.state).toBe('running');
    expect(wide).toMatchObject({
      state: 'queued',
      summary: `Queued: waits for 2 of 2 cores, behind job ${first.job_id}.`,
      warnings: [expect.stringMatching(/asks for 3 cores and the machine has 2/)],
    });
    // A core is free, but taking it would starve the wide job.
    expect(narrow).toMatchObject({ state: 'queued', summary: expect.stringMatching(/2 more/) });

    const cancelled = await workbench.agent.call('job_cancel', { job_id: dropped.job_id });
    expect(cancelled).toMatchObject({ state: 'cancelled', started_at: null });
    appendFileSync(path.join(narrow.case_dir, 'Materials.json'), '\n');
    release(narrow);
    process.kill(-first.pid, 'SIGKILL');
    await eventually(async () => (await status(wide)).state === 'running');
    expect((await status(narrow)).state).toBe('queued');

    release(wide);
    const last = await status(narrow, 60);
    expect(last.state).toBe('succeeded');
    expect(last.warnings).toContainEqual(expect.stringMatching(/^Materials.json changed while/));
    expect((await status(wide, 60)).state).toBe('succeeded');
    expect(readdirSync(path.join(workbench.service.home, 'queue'))).toEqual(['gate']);
  });
});
