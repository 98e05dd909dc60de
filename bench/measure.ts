import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** One line of the table: a ratio, with the two figures behind it. */
export interface Row {
  measure: string;
  figures: string;
  ratio: number;
  goal?: { atMost: number } | { atLeast: number };
}

const scratch = mkdtempSync(path.join(tmpdir(), 'kratos-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

export function scratchFolder(): string {
  return mkdtempSync(path.join(scratch, 'x'));
}

export function requiredVariable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run the benchmarks with: npm run bench`);
  return value;
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Times each contender in turn, so that a busy moment of the machine hits them alike. */
export async function timeInTurns(rounds: number, contenders: (() => Promise<unknown>)[]) {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of contenders.entries()) times[index].push(await seconds(work));
  }
  return times;
}

export function formatTime(time: number): string {
  return time < 1 ? `${(time * 1000).toPrecision(3)} ms` : `${time.toPrecision(3)} s`;
}

export function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

const BARE_RUN = fileURLToPath(new URL('../e2e/support/bare-kratos.py', import.meta.url));

/** A fresh Python process with no workbench about. */
export async function runBareKratos(caseDir: string): Promise<void> {
  const python = requiredVariable('KRATOS_WORKBENCH_PYTHON');
  const child = spawn(python, [BARE_RUN], { cwd: caseDir, stdio: 'ignore' });
  const [status] = await once(child, 'exit');
  if (status !== 0) throw new Error(`Bare Kratos failed in ${caseDir}.`);
}
