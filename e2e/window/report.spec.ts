import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever } from '../support/reference-cases';
import { exported } from './analysis-steps';
import { expect, test } from './fixture';

test('a run is stale while its inputs differ, and its report says so', async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  const folder = await buildCantilever(agent);
  const file = path.join(folder, 'Materials.json');
  const original = readFileSync(file, 'utf8');
  await workbench.openCase(folder);
  await workbench.run();
  writeFileSync(file, original.replace('7850', '7800'));
  await expect(workbench.runStatus).toContainText('Changed: Materials.json');
  await page.reload();
  await expect(workbench.runStatus).toContainText('Changed: Materials.json');

  await page.getByRole('row').filter({ hasText: 'Converged, stale' }).click();
  await page.getByRole('button', { name: 'Report', exact: true }).click();
  const report = page.frameLocator('iframe[title="Report"]');
  await expect(report.getByText('Materials.json changed after the run began')).toBeVisible({
    timeout: 45_000,
  });
  const written = await page.locator('.report-footer span[title]').getAttribute('title');
  const saved = await exported(workbench.dialog, 'Download');
  expect(saved.toString()).toBe(readFileSync(written, 'utf8'));
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();

  writeFileSync(file, original);
  await expect(workbench.runStatus).not.toContainText('has changed');
  await expect(page.getByRole('row').filter({ hasText: 'stale' })).toBeHidden();
});
