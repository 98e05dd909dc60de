import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import { tempFolder } from '../support/service';
import type { WorkbenchWindow } from './workbench-window';

export async function runPreset(workbench: WorkbenchWindow, agent, preset: string, overrides = {}) {
  const case_dir = path.join(tempFolder('analysis'), preset);
  await agent.call('create_project', { directory: case_dir, preset, overrides });
  const job = await agent.call('run_simulation', { case_dir, wait_seconds: 60 });
  await workbench.expectRunStatus(/^Converged in/);
  await expect(workbench.legend).toBeVisible();
  return job;
}

/** The number in a table's row under a heading; NaN until there is one. */
export function cellOf(page: Page, table: string, row: string, heading: string) {
  return async () => {
    const rows = page.getByRole('table', { name: table, exact: true }).getByRole('row');
    const texts = await rows.evaluateAll((all) =>
      all.map((each) => [...each.children].map((cell) => cell.textContent)),
    );
    return parseFloat(texts.find(([label]) => label === row)?.[texts[0].indexOf(heading)] ?? '');
  };
}

export async function expectNear(read: () => Promise<number>, exact: number, tolerance: number) {
  const nearest = async () => {
    const value = await read();
    return Math.abs(value / exact - 1) < tolerance ? exact : value;
  };
  await expect.poll(nearest).toBe(exact);
}

/** The file that one of a plot's buttons saves. */
export async function exported(plot: Locator, button: string): Promise<Buffer> {
  const folder = tempFolder('export');
  const devTools = await plot.page().context().newCDPSession(plot.page());
  const behavior = { behavior: 'allowAndName', downloadPath: folder, eventsEnabled: true } as const;
  await devTools.send('Browser.setDownloadBehavior', behavior);
  const saved = new Promise<string>((resolve) =>
    devTools.on(
      'Browser.downloadProgress',
      ({ state, guid }) => state === 'completed' && resolve(guid),
    ),
  );
  await plot.getByRole('button', { name: button }).click();
  return readFileSync(path.join(folder, await saved));
}

export async function exportedRows(plot: Locator): Promise<string[][]> {
  const text = (await exported(plot, 'Export as CSV')).toString().trim();
  return text.split('\r\n').map((line) => line.split(','));
}
