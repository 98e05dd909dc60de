import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { adapt, CANTILEVER } from '../support/adaptation';
import { probe, runToEnd } from '../support/fixtures';
import { buildCantilever, CANTILEVER_TIP } from '../support/reference-cases';
import { readJson, tempFolder } from '../support/service';
import { useSlurmWorkbench } from '../support/slurm-workbench';

const workbench = useSlurmWorkbench();

test('what could never start is refused, and leaves no job', async () => {
  const { agent, home } = workbench;
  const case_dir = await buildCantilever(agent);
  const refusal = (slurm, more = {}) =>
    agent.refusal('run_simulation', { case_dir, executor: 'slurm', slurm, ...more });

  expect((await refusal({ partition: 'nope' })).message).toMatch(/Invalid partition name/);
  expect(await refusal({ memory: '99G' })).toMatchObject({ status: 422, type: 'SlurmRefused' });
  expect((await refusal({}, { omp_threads: 8 })).type).toBe('SlurmRefused');
  expect((await refusal({ nodes: 2 })).message).toMatch(/2 nodes need at least 2 tasks/);
  expect((await refusal({ time: '1 hour' })).message).toMatch(/must be minutes/);
  expect((await refusal({ time: '5' }, { executor: 'local' })).message).toMatch(/local run/);
  // Each task would solve all of this serial case, into the same files.
  expect((await refusal({ tasks: 2 })).message).toMatch(/whole case|MPI/);
  expect(readdirSync(path.join(home, 'jobs'))).toEqual([]);
});

test('a job adapts its mesh on the cluster @slow', async () => {
  const request = { executor: 'slurm' };
  const result = await adapt(workbench.agent, CANTILEVER, 'tip_deflection', 1e-3, request);
  expect(result).toMatchObject({ slurm: {}, adaptation: { met: true, order: 2 } });
});

test('a run through Slurm gives the numbers, events and log of a local one', async () => {
  const { agent, cluster } = workbench;
  const case_dir = await buildCantilever(agent, { directory: tempFolder(`Öl's "5%x" $(id)`) });
  const slurm = { partition: 'debug', nodes: 1, tasks: 1, time: '5', memory: '500M' };
  const [local, remote] = await Promise.all([
    runToEnd(agent, case_dir, { isolate: true }),
    runToEnd(agent, case_dir, { executor: 'slurm', slurm }),
  ]);
  expect(remote).toMatchObject({ outcome: 'converged', returncode: 0, pid: null, warnings: [] });
  expect(remote.slurm).toMatchObject({ state: 'COMPLETED', nodes: 'node1' });

  const tip = (job) => probe(agent, job, 'DISPLACEMENT', CANTILEVER_TIP.point);
  expect((await tip(remote))[1]).toBeCloseTo(CANTILEVER_TIP.deflection, 6);
  expect(await tip(remote)).toEqual(await tip(local));
  const kindsOfEvents = async ({ job_id }) =>
    (await agent.call('get_job_events', { job_id })).events.map(({ type }) => type);
  expect(await kindsOfEvents(remote)).toEqual(await kindsOfEvents(local));
  expect((await agent.call('job_logs', { job_id: remote.job_id })).log).toMatch(/Analysis -END/);

  const granted = await cluster.command('scontrol', 'show', 'job', remote.slurm.job_id);
  for (const setting of ['Requeue=0', 'TimeLimit=00:05:00', 'MinMemoryNode=500M']) {
    expect(granted).toContain(setting);
  }
});

test('jobs outlive the service, say why they wait, and are named however they end', async () => {
  const { cluster, home } = workbench;
  await cluster.command('scontrol', 'update', 'partition=debug', 'maxtime=10');
  const [kept, dropped, broken, hopeless] = await Promise.all([
    workbench.submitScript(),
    workbench.submitScript(),
    workbench.submitScript({}, 'raise ValueError("no such load")'),
    workbench.submitScript({ time: '20' }),
  ]);
  await Promise.all([kept, dropped].map(workbench.running));
  await workbench.kill();
  await cluster.command('scancel', dropped.slurm.job_id);
  await workbench.start();

  expect(await workbench.ended(dropped)).toMatchObject({
    state: 'cancelled',
    slurm: { state: 'CANCELLED' },
    warnings: [expect.stringMatching(/outside the workbench/)],
  });
  expect(await workbench.ended(broken)).toMatchObject({
    state: 'failed',
    slurm: { state: 'FAILED' },
    error: { message: expect.stringMatching(/no such load/) },
  });
  const waiting = await workbench.until(hopeless, ({ slurm }) => slurm.reason);
  expect(waiting.summary).toMatch(/cannot start: it asks for more time .*PartitionTimeLimit/);
  expect((await workbench.running(kept)).slurm.job_id).toBe(kept.slurm.job_id);

  const cancel = ({ job_id }) => workbench.agent.call('job_cancel', { job_id });
  for (const job of await Promise.all([kept, hopeless].map(cancel))) {
    expect(job).toMatchObject({ state: 'cancelled', slurm: { state: 'CANCELLED' }, warnings: [] });
    expect(readJson(home, 'jobs', job.job_id, 'meta.json').state).toBe('cancelled');
  }
  expect(await cluster.command('squeue', '--noheader', '--states=running,pending')).toBe('');
});
