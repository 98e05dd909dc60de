import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { SYSTEM_ACTOR } from './command';
import { ComputeProcess } from './compute-process';
import { EventLog } from './events';
import { tryLock } from './lock';
import { readLines } from './log-file';

const folder = mkdtempSync(path.join(tmpdir(), 'platform-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('of many who take a lock at once one wins, also after its holder died', async () => {
  const lock = path.join(folder, 'lock');
  const race = async () =>
    (await Promise.all(Array.from({ length: 20 }, () => tryLock(lock)))).filter(Boolean);
  const [release, ...others] = await race();
  expect([others, await race()]).toEqual([[], []]);

  await release();
  expect(await race()).toHaveLength(1);
  writeFileSync(path.join(lock, '9'), JSON.stringify({ pid: 2 ** 22 + 1, started: '1' }));
  expect(await race()).toHaveLength(1);
});

test('events resume exactly, or say that they cannot', () => {
  const log = new EventLog();
  for (let index = 0; index < 2500; index++)
    log.emit('file.changed', { path: '', revision: '' }, SYSTEM_ACTOR);
  expect(log.after(2498).map(({ sequence }) => sequence)).toEqual([2499, 2500]);
  expect([log.after(2500), log.after(10), log.after(2501)]).toEqual([[], undefined, undefined]);
});

test('pages of a log add up to the log, with no character cut', async () => {
  const file = path.join(folder, 'log');
  const text = 'σ = 5 °C\n'.repeat(50);
  writeFileSync(file, text);
  let [joined, offset] = ['', 0];
  while (offset < Buffer.byteLength(text)) {
    const page = await readLines(file, offset, 37);
    [joined, offset] = [joined + page.text, page.nextOffset];
  }
  expect(joined).toBe(text);
});

test('a crash of the compute process costs only the task that ran', async () => {
  const script = path.join(folder, 'compute.cjs');
  const answer =
    "task === 'crash' ? process.kill(process.pid, 'SIGKILL') : process.send({ ok: true, result: input })";
  writeFileSync(script, `process.on('message', ({ task, input }) => ${answer});`);
  const compute = new ComputeProcess(script);
  const { run } = compute.client();
  const [crashed, next] = await Promise.allSettled([
    run('crash', 1),
    run('echo', Float64Array.of(2)),
  ]);
  compute.dispose();
  expect([crashed.reason.type, next.value]).toEqual(['ComputeCrashed', Float64Array.of(2)]);
});
