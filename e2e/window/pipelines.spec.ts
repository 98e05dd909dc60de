import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gridStage, steps, writePipeline } from '../support/pipelines';
import { tempFolder } from '../support/service';
import { exported } from './analysis-steps';
import { expect, test } from './fixture';

test('a pipeline is copied, run, read, edited and cancelled @slow', async ({ workbench }) => {
  test.setTimeout(240_000);
  const { page } = workbench;
  const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click();
  const expectStage = (label: string) =>
    expect(page.getByRole('button', { name: label })).toBeVisible({ timeout: 90_000 });
  const folder = tempFolder();
  await press('Pipelines…');
  await press('Copy to a folder…');
  await workbench.fill('Folder', folder);
  await press('Copy');
  await expect(page.getByRole('button', { name: 'Edit', exact: true })).toBeVisible();
  await press('Run the pipeline');
  await expectStage('report: succeeded');
  await expect(page.getByRole('table', { name: 'Responses' }).getByRole('row')).toHaveCount(4);
  await expect(page.getByRole('table', { name: 'Responses' })).toContainText(
    /YOUNG_MODULUS \[Pa\]deflection \[m\]stress \[Pa\].*7e10-1\.3\d+e-3/,
  );

  await press('report: succeeded');
  await press('report.html');
  await expect(page.frameLocator('iframe').getByText('3 checks passed.').first()).toBeVisible();
  const saved = await exported(page.getByRole('dialog').last(), 'Download');
  expect(saved.toString()).toContain('Cantilever: choice of material');
  await press('Close');

  const file = path.join(folder, 'material-choice.pipeline.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"max": 0.002', '"max": 0.001'));
  await press('Run the pipeline');
  for (const label of ['materials: cached', 'limits: failed', 'report: skipped']) {
    await expectStage(label);
  }
  await expect(page.getByRole('alert').last()).toContainText('variant 2');

  await press('Edit');
  await page.locator('.view-line').getByText('"version"').click();
  await page.keyboard.press('End');
  await page.keyboard.type('"exe');
  await expect(async () => {
    await page.keyboard.press('Control+Space');
    await expect(page.locator('.suggest-widget')).toContainText('executor', { timeout: 2000 });
  }).toPass();
  await page.keyboard.press('Escape');
  await press('Close material-choice.pipeline.json');
  await press('Discard changes');

  writePipeline(folder, {
    mesh: gridStage(),
    solve: { kind: 'solve', mesh: 'mesh', set: steps(1e6) },
    report: { kind: 'report', needs: ['solve', 'mesh'] },
  });
  await press('Pipelines…');
  await press('beam');
  await press('Run the pipeline');
  await expectStage('solve: running');
  await press('Cancel the run');
  await expectStage('solve: cancelled');

  await press('material-choice');
  await press('materials: cached');
  await press('Show results');
  await workbench.expectRunStatus(/^Converged in/);
});
