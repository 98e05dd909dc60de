import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { buildCase, SMALL } from './cases';
import { startWithWindow } from './contenders';
import type { Row } from './measure';
import { runToEnd } from './runs';

const STEPS = 1000;
/** By then the caches are full and the code is compiled. */
const SETTLED_STEP = 250;
const MEGABYTE = 1024 * 1024;

function residentMegabytes(pid: number): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

/** Objects and typed arrays that are still in use. */
async function pageMegabytes(page: Page): Promise<number> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await devTools.send('Runtime.getHeapUsage');
  await devTools.detach();
  return (usedSize + backingStorageSize) / MEGABYTE;
}

/** Runs in the page. The play button would skip steps of so long a run. */
async function drawNextSteps(count: number) {
  const viewport = document.querySelector<HTMLElement>('[data-testid=viewport]');
  const next = document.querySelector<HTMLElement>('[aria-label="Next frame"]');
  for (let step = 0; step < count; step++) {
    const before = viewport?.dataset.drawn;
    next?.click();
    while (viewport?.dataset.drawn === before) await new Promise(requestAnimationFrame);
  }
}

export async function playback(): Promise<Row[]> {
  const workbench = await startWithWindow();
  const { page } = workbench;
  const case_dir = await buildCase(workbench, { ...SMALL, overrides: { end_time: STEPS } });
  const { job_id } = await runToEnd(workbench, case_dir, true);
  await workbench.call('view_set', { job_id, step: 1, extremes: true });
  const [service, compute] = workbench.meshPids();
  const measure = async () => ({
    'the window': await pageMegabytes(page),
    'the service': residentMegabytes(service),
    'the compute process': residentMegabytes(compute),
  });
  await page.evaluate(drawNextSteps, SETTLED_STEP - 1);
  const early = await measure();
  await page.evaluate(drawNextSteps, STEPS - SETTLED_STEP);
  const late = await measure();
  await workbench.close();
  return (Object.keys(late) as (keyof typeof late)[]).map((name) => ({
    measure: `Playing, memory of ${name}: at step ${STEPS} / ${SETTLED_STEP}`,
    figures: `${late[name].toFixed(1)} MB / ${early[name].toFixed(1)} MB`,
    ratio: late[name] / early[name],
    goal: { atMost: 1.1 },
  }));
}
