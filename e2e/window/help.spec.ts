import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixture';

test('the Help is searched, read and followed by keyboard, in both themes', async ({
  workbench: { page },
}, testInfo) => {
  const help = page.getByRole('dialog', { name: 'Help' });
  const article = help.getByRole('article');
  const title = article.getByRole('heading', { level: 1 }).first();
  const look = (name: string) => page.screenshot({ path: testInfo.outputPath(`${name}.png`) });
  async function searchAndOpen(words: string, first: RegExp) {
    await page.keyboard.type(words);
    await expect(help.getByRole('option').first()).toHaveText(first);
    await page.keyboard.press('Enter');
  }
  async function runFromPalette(words: string) {
    await page.keyboard.press('ControlOrMeta+K');
    await page.getByRole('combobox', { name: 'Search commands' }).pressSequentially(words);
    await page.getByRole('menuitem', { name: words }).click();
  }

  await page.keyboard.press('F1');
  await expect(title).toHaveText('The window');
  await expect
    .poll(() =>
      article
        .getByRole('img')
        .first()
        .evaluate((image) => image.naturalWidth),
    )
    .toBeGreaterThan(0);
  await look('contents');

  await searchAndOpen('resources and prompts', /^Resources and prompts/);
  const section = article.getByRole('heading', { name: 'Resources and prompts' });
  await expect(section).toBeInViewport();
  await expect(article).toBeFocused();
  await look('search');

  await article.getByRole('link', { name: 'presets', exact: true }).press('Enter');
  await expect(article.getByRole('heading', { name: 'Presets', exact: true })).toBeInViewport();
  await page.keyboard.press('Alt+ArrowLeft');
  await expect(section).toBeInViewport();

  await page.keyboard.press('Escape');
  await expect(help).toBeHidden();
  await runFromPalette('light and dark');
  await runFromPalette('Help');
  await expect(section).toBeInViewport();

  await article.focus();
  await page.keyboard.press('F1');
  await searchAndOpen('StaticMechanicalSolver', /^StaticMechanicalSolver/);
  await article.getByRole('link', { name: 'MechanicalSolver' }).click();
  await expect(title).toHaveText('structural_mechanics_solver');
  await expect(article).toContainText('"rotation_dofs"');
  await look('kratos');

  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include('.help').analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual(
    [],
  );

  await page.goto(new URL('/docs/agents.html', page.url()).href);
  await expect(page.getByRole('main')).toContainText('Resources and prompts');
  await look('served');
  await page.goBack();
});
