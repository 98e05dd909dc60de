import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runToEnd, useService } from '../support/fixtures';
import { buildCantilever } from '../support/reference-cases';
import { connectAgent, isRunning, readJson, startService, tempFolder } from '../support/service';

const workbench = useService();

test('a file that cannot be written whole fails the job by name, and is not kept', async () => {
  const case_dir = await buildCantilever(workbench.agent);
  const source = `import resource, KratosMultiphysics as Kratos
from KratosMultiphysics.StructuralMechanicsApplication import structural_mechanics_analysis as module
parameters = Kratos.Parameters(open("ProjectParameters.json").read())
parameters.RemoveValue("output_processes")
resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))
module.StructuralMechanicsAnalysis(Kratos.Model(), parameters).Run()`;
  writeFileSync(path.join(case_dir, 'limited.py'), source);
  const job = await runToEnd(workbench.agent, case_dir, { script: 'limited.py' });
  expect(job).toMatchObject({ error: { type: 'DiskFull' }, progress: { num_results: 0 } });
  expect(readdirSync(job.extra.results_dir).filter((name) => name.includes('.vtu'))).toEqual([]);
});

/** A process group of someone else's: its number, and a member that stays. */
async function startStranger(command) {
  const shell = spawn('sh', ['-c', command], {
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const member = Number(String(await once(shell.stdout, 'data')));
  onTestFinished(() => void process.kill(member, 'SIGKILL'));
  return { group: shell.pid, member };
}

test("a process that has come by a job's pid is neither taken for it nor killed", async () => {
  const done = await runToEnd(workbench.agent, await buildCantilever(workbench.agent));
  const strangers = [
    await startStranger('echo $$; exec sleep 600'),
    // A daemon, whose group has lost its leader.
    await startStranger('sleep 600 & echo $!'),
  ];
  const home = tempFolder('home');
  const ids = strangers.map(({ group }, index) => {
    const job_id = `20260101-000000-00000${index}`;
    const folder = path.join(home, 'jobs', job_id);
    cpSync(path.dirname(done.extra.manifest), folder, { recursive: true });
    const meta = { ...readJson(folder, 'meta.json'), job_id, isolated: true };
    const running = { state: 'running', pid: group, pid_started: '1', finished_at: null };
    writeFileSync(path.join(folder, 'meta.json'), JSON.stringify({ ...meta, ...running }));
    return job_id;
  });

  const service = await startService({ home });
  const agent = await connectAgent(home);
  onTestFinished(() => agent.close().then(() => service.stop()));

  for (const job_id of ids) {
    expect((await agent.call('job_cancel', { job_id })).error.type).toBe('SupervisorLost');
  }
  expect(strangers.map(({ member }) => isRunning(member))).toEqual([true, true]);
});
