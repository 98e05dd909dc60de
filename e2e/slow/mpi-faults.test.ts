import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import { buildMpiCantilever, SHARED_MEMORY_ONLY } from '../support/mpi-case';
import { CANTILEVER_TIP, editJson } from '../support/reference-cases';
import {
  connectAgent,
  eventually,
  isRunning,
  readJson,
  runCli,
  startService,
} from '../support/service';
import { startSlurm } from '../support/slurm';

const workbench = useService();
const tipOf = (agent, job) => probe(agent, job, 'DISPLACEMENT_Y', CANTILEVER_TIP.point);

async function agentWith(env) {
  const service = await startService({ env });
  const agent = await connectAgent(service.home);
  onTestFinished(() => agent.close().then(() => service.stop()));
  return agent;
}

describe('ranks that left the group, as most launchers make them, and ignore SIGTERM', () => {
  const STUBBORN = `import os, signal, time
os.setsid()
signal.signal(signal.SIGTERM, signal.SIG_IGN)
print("rank", os.getpid(), "of", os.getppid())
time.sleep(600)`;

  test.each([
    ['a cancel', 'cancelled', ({ job_id }) => workbench.agent.call('job_cancel', { job_id })],
    ["the launcher's death", 'failed', (_job, launcher) => process.kill(launcher, 'SIGKILL')],
    ["the supervisor's death", 'failed', ({ pid }) => process.kill(pid, 'SIGKILL')],
  ])('are ended by %s', async (_name, state, end) => {
    const { agent } = workbench;
    const case_dir = await buildMpiCantilever(agent);
    writeFileSync(path.join(case_dir, 'stay.py'), STUBBORN);
    const run = { case_dir, script: 'stay.py', mpi_ranks: 2 };
    const { job_id } = await agent.call('run_simulation', run);
    const pidsOf = (rank) =>
      eventually(async () => {
        const { log } = await agent.call('job_logs', { job_id, rank });
        return /rank (\d+) of (\d+)/.exec(log)?.slice(1).map(Number);
      });
    const pids = [...(await pidsOf(0)), ...(await pidsOf(1))];

    await end(await agent.call('job_status', { job_id }), pids[1]);

    expect((await agent.call('job_status', { job_id, wait_seconds: 60 })).state).toBe(state);
    expect(pids.filter(isRunning)).toEqual([]);
  });
});

test('a rerun replays the launcher, whatever the environment has come to name', async () => {
  const first = await startService();
  const before = await connectAgent(first.home);
  const options = { mpi_ranks: 3, isolate: true };
  const job = await runToEnd(before, await buildMpiCantilever(before), options);
  await before.close();
  await first.stop();

  const env = { KRATOS_MPI_LAUNCHER: 'no-such-launcher' };
  const second = await startService({ home: first.home, env });
  const agent = await connectAgent(second.home);
  onTestFinished(() => agent.close().then(() => second.stop()));
  const again = await agent.call('job_rerun', { job_id: job.job_id, wait_seconds: 100 });
  expect(readJson(again.extra.manifest).mpi).toEqual(readJson(job.extra.manifest).mpi);
  expect(again).toMatchObject({ outcome: 'converged', extra: { mpi_ranks: 3 } });
  expect(await tipOf(agent, again)).toBeCloseTo(CANTILEVER_TIP.deflection, 7);

  const fresh = { case_dir: job.source_case_dir, mpi_ranks: 2 };
  expect((await agent.refusal('run_simulation', fresh)).message).toMatch(/no-such-launcher/);
});

test('a launcher that starts no MPI world fails the job', async () => {
  const case_dir = await buildMpiCantilever(workbench.agent);
  const launcher = path.join(case_dir, 'launch alone');
  writeFileSync(launcher, '#!/bin/sh\nshift 2\nexec "$@"\n', { mode: 0o755 });
  const agent = await agentWith({ KRATOS_MPI_LAUNCHER: launcher, ...SHARED_MEMORY_ONLY });
  const job = await runToEnd(agent, case_dir, { mpi_ranks: 2 });
  expect(job.error.message).toMatch(/MPI sees 1 of the 2 ranks/);
});

test('a value that is not finite on one rank stops them all', async () => {
  const case_dir = await buildMpiCantilever(workbench.agent);
  const solver = path.join(case_dir, 'distributed_cg.py');
  const spoil = `if self.communicator.MyPID() == 1:
            update[:] = np.nan
        self.assemble(stiffness @ update`;
  const source = readFileSync(solver, 'utf8');
  writeFileSync(solver, source.replace('self.assemble(stiffness @ update', spoil));
  const job = await runToEnd(workbench.agent, case_dir, { mpi_ranks: 2 });
  expect(job).toMatchObject({ error: { type: 'Diverged' }, progress: { num_results: 1 } });
});

test('a case with checkpoints is refused', async () => {
  const { agent } = workbench;
  const case_dir = editJson(await buildMpiCantilever(agent), ({ output_processes }) => {
    const Parameters = { model_part_name: 'Structure' };
    const process = { kratos_module: 'KratosMultiphysics', python_module: 'save_restart_process' };
    output_processes.restart = [{ ...process, Parameters }];
  });
  const refusal = await agent.refusal('run_simulation', { case_dir, mpi_ranks: 2 });
  expect(refusal.message).toBe('MPI cannot run checkpointed cases.');
});

test('the command line takes ranks', async () => {
  const case_dir = await buildMpiCantilever(workbench.agent);
  const { status, stdout } = await runCli(workbench.service.home, [
    'run',
    case_dir,
    '--ranks',
    '2',
  ]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Converged/)]);
});

test('two Slurm tasks are two ranks', async () => {
  const cluster = await startSlurm();
  onTestFinished(() => cluster.stop());
  const agent = await agentWith({ ...cluster.env, ...SHARED_MEMORY_ONLY });
  const options = { executor: 'slurm', slurm: { nodes: 2, tasks: 2 } };
  const job = await runToEnd(agent, await buildMpiCantilever(agent), options);
  expect(job).toMatchObject({ outcome: 'converged', extra: { mpi_ranks: 2 } });
  expect(await tipOf(agent, job)).toBeCloseTo(CANTILEVER_TIP.deflection, 7);
});
