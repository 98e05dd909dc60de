import path from 'node:path';
import type { Locator } from '@playwright/test';
import { writeCad } from '../support/cad';
import { tempFolder } from '../support/service';
import { cellOf, expectNear } from './analysis-steps';
import { expect, test } from './fixture';
import { PickingSteps } from './picking-steps';
import { SetupSteps } from './setup-steps';

const STUDY_TIMEOUT = { timeout: 200_000 };

const hiddenPixels = (box: Locator) =>
  box.evaluate((it) => it.scrollHeight - it.clientHeight + it.scrollWidth - it.clientWidth);

test('an example is checked against theory, and its singular peak is doubted @slow', async ({
  workbench,
}) => {
  test.setTimeout(300_000);
  const { page, legend } = workbench;
  await workbench.openExample('Cantilever beam');
  await workbench.run();
  await workbench.showTab('Analysis');
  await workbench.showTab('Point');
  await workbench.enter('At (x, y, z)', '1 m, 100 mm');
  await expect(page.getByRole('note', { name: 'Reference value' })).toContainText(
    'Tip deflection: -4.4819e-4 m',
  );
  await expectNear(cellOf(page, 'Value at the point', 'Y', 'Interpolated [m]'), -4.4819e-4, 0.05);

  await workbench.choose('Field', 'VON_MISES_STRESS (by element)');
  await workbench.button('Change the unit').click();
  await page.getByRole('menuitem', { name: 'MPa' }).click();
  await workbench.button('Mark the extremes').click();
  await expect(page.locator('.value-tag').filter({ hasText: 'Max' })).toContainText('18.2245 MPa');

  await workbench.command('New mesh convergence study');
  await workbench.button('Measure something else').click();
  await workbench.button('Start the study').click();
  const verdicts = page.getByRole('table', { name: 'Mesh convergence' });
  await expect(verdicts).toContainText(/by element\)In doubt.*Diverging/, STUDY_TIMEOUT);
  await expect(page.getByRole('table', { name: 'Variants' })).toBeInViewport({ ratio: 0.99 });
  for (const picker of await page.locator('.study-plot .choice .truncate').all()) {
    expect(await hiddenPixels(picker)).toBe(0);
  }
  expect(await hiddenPixels(legend)).toBe(0);
  await page.screenshot({ path: test.info().outputPath('study.png') });
});

test('picked conditions survive a study that meshes the CAD anew @slow', async ({
  workbench,
  agent,
}) => {
  test.setTimeout(300_000);
  const { page } = workbench;
  const [picking, setup] = [new PickingSteps(workbench, agent), new SetupSteps(workbench)];
  const file = path.join(tempFolder('cad'), 'bar.step');
  const report = workbench.region('Mesh report');
  const importAs = async (order: string) => {
    await workbench.drop(file);
    await workbench.fill('Element size', 10);
    await workbench.choose('Order', order);
    await workbench.button('Mesh and import').click();
    await expect(report).toContainText(order.toLowerCase(), STUDY_TIMEOUT);
  };
  await writeCad(file, 'occ.addBox(0, 0, 0, 100, 10, 10)');
  await importAs('Linear');
  await expect(report).toContainText('too stiff in bending');
  await workbench.button('Keep in the store only').click();
  await importAs('Quadratic');
  await expect(report).not.toContainText('too stiff');
  await workbench.button('Create a case').click();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
  await picking.use('Select faces', 'Grow by feature angle');
  const addAt = async (x: number, title: string) => {
    await picking.lookFrom([x - 0.05, 0, 0]);
    await picking.clickAt([x, 0.004, 0.003]);
    await setup.addFrom('Selection', title);
  };
  await addAt(0, 'Fixed support');
  await setup.submit();
  await addAt(0.1, 'Total force');
  await workbench.fill('Force', '100 N');
  await setup.choose('Direction', '−Z');
  await setup.submit();
  await expect(setup.notices).toContainText('Added: Total force');
  await expect(setup.notices).not.toContainText('shares conditions');
  await setup.dismissNotices();

  await workbench.command('New mesh convergence study');
  await workbench.fill('Element sizes', '10 mm, 7 mm, 5 mm');
  await workbench.button('Start the study').click();
  await expect(page.getByRole('table', { name: 'Mesh convergence' })).toBeVisible(STUDY_TIMEOUT);
  const beamTheory = (100 * 0.1 ** 3) / (3 * 210e9 * (0.01 ** 4 / 12));
  for (const level of ['0', '1', '2']) {
    await expectNear(cellOf(page, 'Variants', level, 'Max |DISPLACEMENT| [m]'), beamTheory, 0.02);
  }
});
