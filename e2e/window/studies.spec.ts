import { appendFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever, CANTILEVER_TIP } from '../support/reference-cases';
import { exported } from './analysis-steps';
import { AGENT_NAME, expect, test } from './fixture';
import type { WorkbenchWindow } from './workbench-window';

const STUDY_TIMEOUT = { timeout: 200_000 };
const YOUNG_MODULUS = {
  file: 'Materials.json',
  pointer: '/properties/0/Material/Variables/YOUNG_MODULUS',
};
const TIP = { name: 'Tip', variable: 'DISPLACEMENT', component: 1, point: CANTILEVER_TIP.point };

function rowsOf({ page }: WorkbenchWindow, table: string) {
  return page.getByRole('table', { name: table }).getByRole('row');
}

async function cellsOf(workbench: WorkbenchWindow, table: string) {
  const rows = await rowsOf(workbench, table).all();
  return Promise.all(rows.slice(1).map((row) => row.getByRole('cell').allInnerTexts()));
}

test('a value in the editor is swept, and its variants open side by side', async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  const folder = await buildCantilever(agent);
  await workbench.openCase(folder);
  await workbench.showTab('Studies');
  await expect(page.getByText('No study of this case yet')).toBeVisible();

  await workbench.command('Edit the parameters file');
  await workbench.replaceInEditor('1e6', '1e6');
  await page.keyboard.press('ControlOrMeta+Shift+S');
  await expect(workbench.dialog).toContainText('modulus · LINE_LOAD on Structure.right');
  await workbench.choose('Spacing', 'List');
  await workbench.fill('Values', '1,5 2,5');
  await expect(workbench.dialog).toContainText('Write decimals with a point');
  await workbench.fill('Values', '1e6, 2000 kN/m');
  await expect(workbench.dialog).toContainText('2 variants');
  await workbench.choose('Kind of response', 'At a point');
  await workbench.choose('Variable', 'DISPLACEMENT_Y');
  await workbench.fill('Point', CANTILEVER_TIP.point.join(', '));
  await workbench.button('Measure something else').click();
  await page
    .getByRole('group', { name: 'Response 2' })
    .getByRole('button', { name: 'Kind of' })
    .click();
  await page.getByRole('option', { name: 'Total' }).click();
  await workbench.choose('Reaction X', 'Reaction Y');
  await workbench.button('Start the study').click();

  await expect(rowsOf(workbench, 'Variants').filter({ hasText: 'Converged' })).toHaveCount(
    2,
    STUDY_TIMEOUT,
  );
  await expect(page.locator('.study-plot figure')).toHaveAttribute('data-points', '2');
  for (const [index, [, , load, tip, reaction]] of (
    await cellsOf(workbench, 'Variants')
  ).entries()) {
    expect(Number(load)).toBe((index + 1) * 1e6);
    expect(Number(tip) / CANTILEVER_TIP.deflection).toBeCloseTo(index + 1, 2);
    expect(Number(reaction)).toBeCloseTo(0.2 * Number(load), 0);
  }
  const csv = await exported(page.locator('.study-plot'), 'Export as CSV');
  expect(csv.toString()).toMatch(/^\uFEFFVariant,modulus \[N\/m\],.*\r\n0,1000000,-0.000427/);

  await workbench.button('Open variant 0').click();
  await workbench.button('Show variant 1 side by side').click();
  await expect(workbench.region('Compared run')).toContainText('modulus = 2000000 N/m');
  await expect(workbench.treeRow('Runs')).toContainText('none');

  const { job_id } = await agent.call('view_get');
  const { output_file } = await agent.call('report_create', { job_id });
  expect(readFileSync(output_file, 'utf8')).toMatch(
    /what the study began from[^]*A variant of study/,
  );

  appendFileSync(path.join(folder, 'Materials.json'), '\n');
  await expect(workbench.region('Study status')).toContainText('Stale: Materials.json');

  await workbench.button('Delete the study…').click();
  await workbench.button('Delete the study').click();
  await expect(page.getByText('No study of this case yet')).toBeVisible();
  await expect(workbench.region('Compared run')).toBeHidden();
  expect((await agent.call('study_list', {})).studies).toEqual([]);
});

test("an agent's study appears live, and can be cancelled @slow", async ({ workbench, agent }) => {
  test.setTimeout(300_000);
  const case_dir = await buildCantilever(agent, { divisions: [4, 2] });
  await workbench.openCase(case_dir);
  await workbench.showFeed();
  const axes = [{ ...YOUNG_MODULUS, min: 1e11, max: 3e11 }];
  const specification = { kind: 'latin_hypercube', samples: 1000, axes };
  const { study_id } = await agent.call('study_start', {
    case_dir,
    specification,
    responses: [TIP],
  });
  await expect(workbench.feedEntry('Sample YOUNG_MODULUS at 1000 points')).toContainText(
    AGENT_NAME,
  );
  const rows = rowsOf(workbench, 'Variants');
  await expect(rows.nth(2)).toContainText('Converged', STUDY_TIMEOUT);
  expect(await rows.count()).toBeLessThan(110);
  await expect(workbench.page.getByRole('contentinfo')).toContainText('1 study in progress');

  await workbench.button('Cancel study').click();
  await workbench.button('Cancel the study').click();
  await workbench.page.locator('.study-table').evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await expect(rows.last()).toContainText(/^999.*Cancelled/, STUDY_TIMEOUT);
  expect((await agent.call('study_status', { study_id })).state).toBe('cancelled');
});

test("a mesh study flags the stress at a clamp's corner @slow", async ({ workbench, agent }) => {
  await workbench.openCase(await buildCantilever(agent));
  await workbench.command('New mesh convergence study');
  await workbench.button('Measure something else').click();
  await workbench.choose('Meshes', '4 meshes');
  await workbench.fill('Outside files', '/nowhere/loads.csv');
  await workbench.button('Start the study').click();
  await expect(workbench.dialog.getByRole('alert')).toContainText('/nowhere/loads.csv');
  await workbench.fill('Outside files', '');
  await workbench.button('Start the study').click();
  await expect(rowsOf(workbench, 'Mesh convergence')).toHaveCount(3, STUDY_TIMEOUT);
  const [deflection, stress] = await cellsOf(workbench, 'Mesh convergence');
  expect(deflection[0]).toBe('Converging');
  expect(Number(deflection[1])).toBeGreaterThan(1.3);
  expect(Number(deflection[1])).toBeLessThan(2.1);
  expect([stress[0], stress[2], stress[3]]).toEqual(['Diverging', '–', '–']);
});
