import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { buildCantilever } from '../support/reference-cases';
import { connectAgent, eventually, runCli, startService, tempFolder } from '../support/service';
import { useSlurmWorkbench } from '../support/slurm-workbench';

const failNode = (cluster, node) =>
  cluster.command('scontrol', 'update', `nodename=${node}`, 'state=down', 'reason=test');

describe('while Slurm remembers its jobs', () => {
  const workbench = useSlurmWorkbench([
    'JobAcctGatherType=jobacct_gather/linux',
    'JobAcctGatherParams=OverMemoryKill',
    'JobAcctGatherFrequency=task=1',
  ]);
  const jobFolders = () => readdirSync(path.join(workbench.home, 'jobs'));

  test('the command line runs a case there', async () => {
    const case_dir = await buildCantilever(workbench.agent);
    const options = ['--executor', 'slurm', '--partition', 'debug', '--time', '7'];
    const { status, stdout } = await runCli(workbench.home, ['run', case_dir, ...options]);
    expect([status, stdout]).toEqual([0, expect.stringContaining('Converged in 1 step')]);
    expect(workbench.sbatch.calls().at(-1)).toMatch(/--partition=debug .*--time=7/);
  });

  test('a service that dies while sbatch runs neither loses nor repeats the job', async () => {
    const { sbatch, cluster } = workbench;
    const [before, calls] = [jobFolders(), sbatch.calls().length];
    writeFileSync(sbatch.holdFile, '');
    workbench.submitScript({}, 'print("ran")').catch(() => {});
    await eventually(() => sbatch.calls().length === calls + 2);
    await workbench.kill();
    await workbench.start();
    const job_id = jobFolders().find((id) => !before.includes(id));
    // Longer than a local job may take to start.
    const held = await workbench.agent.call('job_status', { job_id, wait_seconds: 12 });
    expect(held.state).toBe('queued');

    rmSync(sbatch.holdFile);
    const job = await workbench.ended({ job_id });
    expect(job.state).toBe('succeeded');
    const named = ['--noheader', '--states=all', '--format=%i', `--name=kratos-${job_id}`];
    expect(await cluster.command('squeue', ...named)).toBe(job.slurm.job_id);
  });

  test('a refusal after the trial leaves no job either', async () => {
    const { sbatch, cluster } = workbench;
    const [before, calls] = [jobFolders(), sbatch.calls().length];
    writeFileSync(sbatch.holdFile, '');
    const submitted = workbench.submitScript();
    await eventually(() => sbatch.calls().length === calls + 2);
    await cluster.command('scontrol', 'update', 'partition=debug', 'state=drain');
    rmSync(sbatch.holdFile);
    await expect(submitted).rejects.toThrow(/SlurmRefused.*partition not available/);
    await cluster.command('scontrol', 'update', 'partition=debug', 'state=up');
    expect(jobFolders()).toEqual(before);
  });

  test('too much memory is named', async () => {
    const greedy = 'import time\nheld = b"x" * (600 << 20)\ntime.sleep(600)';
    const job = await workbench.ended(await workbench.submitScript({ memory: '400M' }, greedy));
    expect(job).toMatchObject({ state: 'failed', error: { type: 'SlurmOutOfMemory' } });
  });

  test('six jobs share one rare squeue, and a time-out and a lost node are named', async () => {
    const { cluster, squeue } = workbench;
    const timed = await workbench.running(await workbench.submitScript({ time: '1' }));
    const others = [];
    for (let count = 0; count < 5; count++) others.push(await workbench.submitScript());
    const waiting = await workbench.until(others[3], ({ slurm }) => slurm.reason === 'Resources');
    expect(waiting.summary).toMatch(/waits for nodes to become free/);
    const doomed = await workbench.running(others[2]);
    expect([timed.slurm.nodes, doomed.slurm.nodes]).toEqual(['node1', 'node2']);

    const calls = squeue.calls().length;
    await sleep(15_000);
    expect(squeue.calls().length - calls).toBeLessThanOrEqual(12);

    await failNode(cluster, 'node2');
    expect(await workbench.ended(doomed)).toMatchObject({
      error: { type: 'SlurmNodeFailure' },
      slurm: { state: 'NODE_FAIL' },
    });
    expect(await workbench.ended(timed)).toMatchObject({
      summary: 'Failed: Slurm ended the job at its time limit.',
      slurm: { state: 'TIMEOUT' },
    });
  });
});

describe.each([
  ['a completion log', [], 'cancelled'],
  ['no accounting at all', ['JobCompType=jobcomp/none'], 'failed'],
])('once Slurm has forgotten its jobs, with %s', (_name, settings, stateOfUnstarted) => {
  const workbench = useSlurmWorkbench(['MinJobAge=2', ...settings]);

  test('a new service still names each end', async () => {
    const { cluster, home } = workbench;
    const timed = await workbench.running(await workbench.submitScript({ time: '1' }));
    const dropped = await workbench.running(await workbench.submitScript());
    const doomed = await workbench.running(await workbench.submitScript());
    await cluster.command('scontrol', 'update', 'partition=debug', 'maxtime=10');
    const unstarted = await workbench.submitScript({ time: '20' });
    await workbench.kill();

    await cluster.command('scancel', dropped.slurm.job_id, unstarted.slurm.job_id);
    await failNode(cluster, doomed.slurm.nodes);
    while (await cluster.command('squeue', '--noheader', '--states=all')) await sleep(2000);
    expect(existsSync(path.join(home, 'jobs', unstarted.job_id, 'claim'))).toBe(false);
    await workbench.start();

    expect((await workbench.ended(timed)).error.type).toBe('SlurmTimeout');
    expect((await workbench.ended(doomed)).error.type).toBe('SlurmNodeFailure');
    expect((await workbench.ended(dropped)).warnings).toEqual([expect.stringMatching(/scancel/)]);
    expect((await workbench.ended(unstarted)).state).toBe(stateOfUnstarted);
  });
});

describe('a controller that does not answer', () => {
  const workbench = useSlurmWorkbench(['MessageTimeout=2']);

  test('ends no job, and a cancel is passed on once it is back', async () => {
    const { agent, cluster } = workbench;
    const job = await workbench.running(await workbench.submitScript());
    const resume = cluster.pauseController();
    try {
      const refusal = await agent.refusal('job_cancel', { job_id: job.job_id });
      expect(refusal).toMatchObject({ status: 503, type: 'SlurmUnreachable' });
      const status = await workbench.until(job, ({ warnings }) => warnings.length > 0);
      expect(status).toMatchObject({
        state: 'running',
        warnings: [expect.stringMatching(/out of date/)],
      });
    } finally {
      resume();
    }
    expect(await workbench.ended(job)).toMatchObject({ state: 'cancelled', warnings: [] });
  });
});

test('a machine without Slurm says so, and keeps no job', async () => {
  const service = await startService({ env: { PATH: tempFolder('empty') } });
  const agent = await connectAgent(service.home);
  const case_dir = await buildCantilever(agent);
  const refusal = await agent.refusal('run_simulation', { case_dir, executor: 'slurm' });
  const folders = readdirSync(path.join(service.home, 'jobs'));
  await agent.close();
  await service.stop();
  expect(refusal).toMatchObject({ status: 424, type: 'SlurmNotFound' });
  expect(folders).toEqual([]);
});
