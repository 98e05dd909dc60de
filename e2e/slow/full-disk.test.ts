import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runToEnd } from '../support/fixtures';
import { buildCantilever, editJson, makeEndless } from '../support/reference-cases';
import { connectAgent, readJson, startService, tempFolder } from '../support/service';

function mountSmallDisk(folder) {
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=600k', 'tmpfs', folder]);
  onTestFinished(() => void execFileSync('umount', ['--lazy', folder]));
}

test.each([
  ["with the case's own output", () => {}],
  ["with the workbench's output alone", (parameters) => (parameters.output_processes = {})],
])('a run that fills the disk %s fails by name, and leaves whole files', async (_name, edit) => {
  const service = await startService();
  const agent = await connectAgent(service.home);
  const jobs = path.join(service.home, 'jobs');
  mountSmallDisk(jobs);
  onTestFinished(() => agent.close().then(() => service.stop()));
  const case_dir = makeEndless(await buildCantilever(agent, { directory: tempFolder() }));

  const job = await runToEnd(agent, editJson(case_dir, edit), { isolate: true });

  expect(job).toMatchObject({ state: 'failed', error: { type: 'DiskFull' } });
  const folder = path.join(jobs, job.job_id);
  expect(readJson(folder, 'meta.json').error.type).toBe('DiskFull');
  expect(readFileSync(path.join(folder, 'events.jsonl'), 'utf8')).toMatch(/}\n$/);
  const files = readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
  expect(files.filter((file) => /\.part$|\.json\.\d+$/.test(file))).toEqual([]);
  for (const file of files.filter((name) => name.endsWith('.json'))) readJson(file);
  const results = files.filter((file) => /\.vt[ku]$/.test(file));
  expect(results.length).toBeGreaterThan(0);
  for (const file of results) {
    expect((await agent.call('results_summary', { file })).num_points).toBe(105);
  }

  const next = await agent.reply('run_simulation', { case_dir, isolate: true, wait_seconds: 60 });
  expect(next.structuredContent.error.type).toBe('DiskFull');
  await agent.call('job_delete', { job_id: job.job_id });
  const small = await runToEnd(agent, await buildCantilever(agent), { isolate: true });
  expect(small.outcome).toBe('converged');
});
