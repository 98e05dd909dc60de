import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import type { WorkbenchWindow } from './workbench-window';

/** Fails the test, but lets it go on, for whatever axe rates serious or critical. */
export async function audit(page: Page, place: string, within = 'html') {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    // Electron cannot open the blank page in which axe otherwise joins its results.
    .setLegacyMode()
    .include(within)
    .analyze();
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
  expect.soft(findings, place).toEqual([]);
}

export async function auditThemes(workbench: WorkbenchWindow, place: string, within?: string) {
  const { page } = workbench;
  for (let turn = 0; turn < 2; turn++) {
    await audit(page, `${place}, ${await page.locator('html').getAttribute('data-theme')}`, within);
    await workbench.command('Switch between the light and dark themes');
    await expect(workbench.dialog).toBeHidden();
  }
}

/** No command reaches the window behind a dialog, so the theme is turned on the page itself. */
export async function auditDialog({ page }: WorkbenchWindow, place: string, within = '.modal') {
  const dialog = page.locator(within);
  await expect(dialog.last()).toBeVisible();
  await expect(dialog.last()).not.toContainText(/(Loading|Reading)[^.]*…/);
  for (let turn = 0; turn < 2; turn++) {
    const theme = await page
      .locator('html')
      .evaluate(({ dataset }) => (dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark'));
    await audit(page, `${place}, ${theme}`, within);
  }
}
