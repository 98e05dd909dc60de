import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runToEnd, useService } from '../support/fixtures';
import {
  buildCantilever,
  expectReferenceValue,
  SHARED_CASES,
  SHARED_CASES_FOLDER,
} from '../support/reference-cases';
import { readJson, run } from '../support/service';

const workbench = useService();

test.runIf(existsSync(SHARED_CASES_FOLDER))(
  'the flow past a cylinder is right after all 450 steps',
  async () => {
    const { agent } = workbench;
    const case_dir = path.join(SHARED_CASES_FOLDER, 'cylinder-flow');
    const { job_id } = await agent.call('run_simulation', { case_dir, isolate: true });
    while (!(await agent.call('job_status', { job_id, wait_seconds: 300 })).outcome);
    const early = SHARED_CASES.find(({ folder }) => folder === 'cylinder-flow');
    await expectReferenceValue(agent, job_id, {
      ...early,
      step: 450,
      value: [1.960667, -0.44920553, 0],
    });
  },
);

test('every one of 3000 steps has its event and its entry in the index', async () => {
  const { agent } = workbench;
  const case_dir = await buildCantilever(agent, {
    overrides: { end_time: 3000 },
    divisions: [4, 1],
  });
  const job = await runToEnd(agent, case_dir);
  const own = readJson(case_dir, 'result-index.json').records.filter(
    ({ source }) => source === 'workbench',
  );
  expect(job.progress).toMatchObject({ num_steps_seen: 3000, num_results: 3000 });
  expect(own.map(({ time }) => time)).toEqual(
    Array.from({ length: 3000 }, (_, index) => index + 1),
  );
});

test('300 jobs, eight at a time and some cancelled, each end once and leave no process', async () => {
  const { agent, service } = workbench;
  const case_dir = await buildCantilever(agent);
  const states = [];
  let started = 0;
  const client = async () => {
    while (started < 300) {
      const isCancelled = started++ % 5 === 0;
      const { job_id } = await agent.call('run_simulation', { case_dir, isolate: true });
      if (isCancelled) await agent.call('job_cancel', { job_id });
      const { state } = await agent.call('job_status', { job_id, wait_seconds: 60 });
      expect(state).toMatch(isCancelled ? /cancelled|succeeded/ : /succeeded/);
      expect(readJson(service.home, 'jobs', job_id, 'meta.json').state).toBe(state);
      states.push(state);
    }
  };
  await Promise.all(Array.from({ length: 8 }, client));

  expect(states).toHaveLength(300);
  const launcher = (
    await run('pgrep', ['-P', `${service.pid}`, '-f', 'kratos_workbench'])
  ).stdout.trim();
  await expect.poll(async () => (await run('pgrep', ['-P', launcher])).stdout).toBe('');
});
