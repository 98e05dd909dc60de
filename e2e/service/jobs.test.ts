import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe, runToEnd, useService } from '../support/fixtures';
import { buildCantilever, CANTILEVER_TIP, makeEndless } from '../support/reference-cases';
import { eventually, isRunning, readJson } from '../support/service';

describe.each([
  ['a fork server', {}],
  ['spare processes, as on Windows', { KRATOS_WORKBENCH_NO_FORK: '1' }],
])('jobs started by %s', (_name, env) => {
  const workbench = useService({ env });

  async function startScript(source) {
    const case_dir = await buildCantilever(workbench.agent);
    writeFileSync(path.join(case_dir, 'MainKratos.py'), source);
    return workbench.agent.call('run_simulation', { case_dir, script: 'MainKratos.py' });
  }
  const ended = ({ job_id }) => workbench.agent.call('job_status', { job_id, wait_seconds: 60 });

  test('a run leaves its records, events, log and results', async () => {
    const { agent, service } = workbench;
    const job = await runToEnd(agent, await buildCantilever(agent));
    const { job_id } = job;
    expect(job).toMatchObject({ state: 'succeeded', outcome: 'converged', returncode: 0 });

    const manifest = readJson(service.home, 'jobs', job_id, 'manifest.json');
    expect(Object.keys(manifest.input_hashes).sort()).toEqual([
      'Materials.json',
      'ProjectParameters.json',
      'mesh.mdpa',
    ]);
    expect(manifest.input_hashes['mesh.mdpa']).toMatch(/^[\da-f]{64}$/);

    const { events } = await agent.call('get_job_events', { job_id });
    expect(events.map(({ type }) => type)).toEqual([
      'started',
      'step',
      'result',
      'result',
      'finished',
    ]);
    const page = await agent.call('get_job_events', { job_id, since: 1, limit: 1 });
    expect(page).toMatchObject({ events: [events[1]], next_since: 2, truncated: true });

    const { log } = await agent.call('job_logs', { job_id, grep: 'analysis -end' });
    expect(log.trim().split('\n')).toHaveLength(1);
    const whole = await agent.call('job_logs', { job_id, offset: 0 });
    const lastLine = `${whole.log.split('\n').at(-2)}\n`;
    expect((await agent.call('job_logs', { job_id, tail: 1 })).log).toBe(lastLine);
    expect((await agent.call('job_logs', { job_id, offset: whole.next_offset })).log).toBe('');

    const [{ variables }] = (await agent.call('get_job_result', { job_id })).results;
    expect(variables.find(({ name }) => name === 'DISPLACEMENT').max).toBeCloseTo(4.32e-4, 6);

    const { artifacts } = await agent.call('get_job_artifact', { job_id });
    const name = 'vtk_output/Structure_0_1.vtk';
    expect(artifacts.map((artifact) => artifact.name)).toContain(name);
    const file = await agent.call('get_job_artifact', { job_id, name, max_bytes: 100 });
    expect(file).toMatchObject({ content: expect.stringMatching(/^# vtk/), truncated: true });
    const outside = { job_id, name: path.join(service.home, 'jobs', job_id, 'meta.json') };
    expect((await agent.refusal('get_job_artifact', outside)).status).toBe(404);
  });

  test('cancel ends the whole group, by force if it must, and keeps the results', async () => {
    const { agent } = workbench;
    const job = await startScript(`import signal, subprocess, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
print("child", subprocess.Popen(["sleep", "600"]).pid)
time.sleep(600)`);
    const { job_id } = job;
    const log = () => agent.call('job_logs', { job_id, grep: 'child' });
    const child = Number(await eventually(async () => /\d+/.exec((await log()).log)?.[0]));
    expect((await agent.refusal('get_job_result', { job_id })).type).toBe('JobNotFinished');

    const cancelled = await agent.call('job_cancel', { job_id });

    expect(cancelled.state).toBe('cancelled');
    expect([isRunning(child), isRunning(cancelled.pid)]).toEqual([false, false]);
    expect((await agent.call('job_cancel', { job_id })).state).toBe('cancelled');
  });

  test('a job cancelled the moment it starts stays cancelled', async () => {
    const { agent } = workbench;
    const case_dir = makeEndless(await buildCantilever(agent));
    for (let round = 0; round < 3; round++) {
      const { job_id } = await agent.call('run_simulation', { case_dir });
      expect((await agent.call('job_cancel', { job_id })).state).toBe('cancelled');
    }
  });

  test.each([
    ['import sys; sys.exit(7)', 7, /exited with status 7/],
    ['import os, signal; os.kill(os.getpid(), signal.SIGSEGV)', -11, /segmentation fault/],
    ['raise ValueError("no luck")', 1, /ValueError: no luck/],
    ['import KratosMultiphysics.DamApplication', 1, /needs DamApplication/],
  ])('the true end of `%s` is known', async (source, returncode, cause) => {
    const job = await ended(await startScript(source));
    expect(job).toMatchObject({ state: 'failed', returncode, log_tail: expect.any(String) });
    expect(job.error.message).toMatch(cause);
  });

  test('a job whose supervisor is killed fails, and leaves no solver behind', async () => {
    const { agent } = workbench;
    const { job_id } = await startScript(
      'import os, time\nprint("solver", os.getpid())\ntime.sleep(600)',
    );
    const log = () => agent.call('job_logs', { job_id, grep: 'solver' });
    const solver = Number(await eventually(async () => /\d+/.exec((await log()).log)?.[0]));
    process.kill((await agent.call('job_status', { job_id })).pid, 'SIGKILL');
    expect((await ended({ job_id })).error.type).toBe('SupervisorLost');
    expect(isRunning(solver)).toBe(false);
  });

  test('several threads give the same answer', async () => {
    const job = await runToEnd(workbench.agent, await buildCantilever(workbench.agent), {
      omp_threads: 2,
    });
    expect(await probe(workbench.agent, job, 'DISPLACEMENT_Y', CANTILEVER_TIP.point)).toBeCloseTo(
      -4.272e-4,
      7,
    );
  });
});
