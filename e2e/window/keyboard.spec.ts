import type { Locator, Page } from '@playwright/test';
import { buildCube } from './picking-steps';
import { expect, test } from './fixture';

const MOST_STOPS = 80;

test.describe.configure({ timeout: 240_000 });

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Never sets the focus, so what Tab cannot reach, or reaches unseen, fails. */
async function tabTo(target: Locator) {
  await expect(target).toBeVisible();
  const isFocused = () => target.evaluate((element) => element.matches(':focus'));
  for (let stop = 0; stop < MOST_STOPS && !(await isFocused()); stop++) {
    await press(target.page(), 'Tab');
  }
  await expect(target).toBeFocused();
  const marks = await target.evaluate((element) => {
    const { outlineStyle, boxShadow } = getComputedStyle(element);
    return [outlineStyle, boxShadow];
  });
  expect(marks).not.toEqual(['none', 'none']);
}

async function command(page: Page, title: string) {
  await press(page, 'ControlOrMeta+K');
  await expect(page.getByRole('combobox', { name: 'Search commands' })).toBeFocused();
  await page.keyboard.insertText(title);
  await expect(page.getByRole('menuitem', { name: title })).toHaveAttribute('data-focused');
  await press(page, 'Enter');
}

test('keys alone lead from the welcome screen to a load, a run, a probe and a plot', async ({
  workbench,
}, testInfo) => {
  const { page, viewport } = workbench;
  await tabTo(workbench.region('Examples').getByRole('button', { name: 'Solid beam in 3D' }));
  await press(page, 'Enter');
  await expect(viewport).toHaveAttribute('data-drawn', /\.mdpa$/);

  await press(page, 'ControlOrMeta+Shift+E');
  await expect(viewport).toBeFocused();
  await press(page, 'x', '3', 'a', 'Enter');
  await expect(workbench.region('Selection')).toContainText('16 faces');
  await page.screenshot({ path: testInfo.outputPath('crosshair.png') });
  await command(page, 'Add: Total force');
  await tabTo(page.getByRole('textbox', { name: 'Force', exact: true }));
  await page.keyboard.type('21 MN');
  await tabTo(page.locator('.choice-button[aria-label=Direction]'));
  await page.keyboard.type('+X');
  await tabTo(page.locator('.setup-panel [type=submit]'));
  await press(page, 'Enter');
  await expect(page.locator('.setup-panel')).toBeHidden();
  await expect(viewport).toBeFocused();

  await press(page, 'ControlOrMeta+Enter');
  await workbench.expectRunStatus(/^Converged in/);
  await expect(workbench.legend).toBeVisible();
  await expect(viewport).not.toHaveAttribute('data-drawn', /\.mdpa$/);
  await press(page, 'w', 'x', ...Array(5).fill('Shift+ArrowLeft'), 'Enter');
  // FL/EA, on the neutral axis, where the example's own load bends nothing.
  const stretch = (21e6 * 1) / (210e9 * 0.01);
  const { X } = await workbench.readProbe('DISPLACEMENT [m]');
  expect(X / stretch).toBeCloseTo(1, 1);
  expect((await workbench.readProbe('Reference position [m]')).y).toBe(0.05);

  await command(page, 'Show panel: Analysis');
  await press(page, 'ControlOrMeta+2');
  await expect(page.getByRole('tab', { name: 'Analysis' })).toBeFocused();
  await tabTo(page.getByRole('tab', { name: 'Totals' }));
  await press(page, 'ArrowDown', 'ArrowDown', 'ArrowDown');
  const plot = page.getByRole('tabpanel', { name: 'Point' }).getByRole('figure');
  await expect(plot).toHaveAttribute('data-points', '5');
  await tabTo(plot.getByRole('application'));
  await press(page, 'Shift+Home', 'Enter');
  const frame = page.getByRole('slider', { name: 'Frame' });
  await expect(frame).toHaveValue('0');
  await page.screenshot({ path: testInfo.outputPath('plot.png') });
  await tabTo(frame);
  await press(page, 'ArrowRight');
  await expect(frame).toHaveValue('1');
});

test('keys move the camera, draw a box, resize panes and leave the editor @slow', async ({
  workbench,
  agent,
}) => {
  const { page, viewport } = workbench;
  const camera = async () => (await agent.call('view_set', {})).camera;
  await workbench.openCase((await buildCube(agent)).folder);
  await press(page, 'ControlOrMeta+Shift+E');
  await expect(viewport).toBeFocused();
  await press(page, 'x');
  const before = await camera();
  await press(page, '+', ...Array(6).fill('ArrowLeft'));
  const turned = await camera();
  expect(before.parallel_scale / turned.parallel_scale).toBeCloseTo(1.25);
  expect(turned.position[0]).toBeCloseTo(turned.focal_point[0]);
  await press(page, 'ControlOrMeta+ArrowUp');
  expect((await camera()).focal_point[2]).toBeLessThan(turned.focal_point[2]);

  await press(page, 'x', '1', 'b', 'Shift+ArrowLeft', 'Shift+ArrowUp', 'Enter');
  await press(page, ...Array(6).fill('Shift+ArrowRight'), 'Shift+ArrowDown', 'Shift+ArrowDown');
  await press(page, 'Enter');
  await expect(workbench.region('Selection')).toContainText('2 nodes');
  await press(page, 's', 'Home', 'Delete');
  await expect(workbench.region('Selection')).toContainText('1 node');

  await press(page, 'ControlOrMeta+1');
  await expect(page.getByRole('treegrid').locator(':focus')).toBeVisible();
  const splitter = page.getByRole('separator', { name: 'Width of the tree' });
  await tabTo(splitter);
  const { x } = await splitter.boundingBox();
  await press(page, 'ArrowRight');
  await expect.poll(async () => (await splitter.boundingBox()).x).toBeGreaterThan(x);

  const typing = workbench.editor.getByRole('textbox');
  await press(page, 'ControlOrMeta+E');
  await expect(typing).toBeFocused();
  await press(page, 'Escape', 'Tab');
  await expect(typing).not.toBeFocused();
  await expect(page.getByRole('img', { name: 'unsaved' })).toBeHidden();
  await press(page, 'Shift+Tab', 'Tab');
  await expect(typing).toBeFocused();
  await expect(page.getByRole('img', { name: 'unsaved' })).toBeVisible();
});
