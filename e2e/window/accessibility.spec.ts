import { tempFolder } from '../support/service';
import { runPreset } from './analysis-steps';
import { audit, auditDialog, auditThemes } from './audit';
import { expect, test } from './fixture';
import { buildRamp, RAMP_TIP } from './live';
import type { WorkbenchWindow } from './workbench-window';

const SOLVING = { timeout: 120_000 };
const DOCK = '#dock';
/** These open the system's own dialog. */
const NATIVE = /^(Open a case folder|Import mesh or CAD)…$/;

async function auditTabs(workbench: WorkbenchWindow, list: string) {
  const tabs = workbench.page.getByRole('tablist', { name: list }).getByRole('tab');
  await expect(tabs.first()).toBeVisible();
  for (const tab of await tabs.all()) {
    await tab.click();
    await auditThemes(workbench, `${list}: ${await tab.textContent()}`, DOCK);
  }
}

/** Opens, audits and leaves a dialog or a form, after which the focus must be back. */
async function auditCommand(workbench: WorkbenchWindow, title: string) {
  const { page, dialog, viewport } = workbench;
  const form = page.locator('.setup-panel');
  await viewport.focus();
  await workbench.command(title);
  await expect(page.getByRole('dialog', { name: 'Commands' })).toBeHidden();
  await expect(dialog.or(form), title).toBeVisible();
  if (await form.isVisible()) await auditThemes(workbench, title, '.setup-panel');
  else await auditDialog(workbench, title);
  await expect(dialog.or(form).and(page.locator(':focus-within')), title).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(dialog.or(form), title).toBeHidden();
  await expect.soft(viewport, title).toBeFocused({ timeout: 3000 });
}

test('axe finds nothing serious on the welcome screen and in a case', async ({ workbench }) => {
  await expect(workbench.region('Examples').getByRole('button').first()).toBeVisible();
  await audit(workbench.page, 'Welcome');
  await workbench.region('Examples').getByRole('button').first().click();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
  await audit(workbench.page, 'Model');
});

test.describe('axe finds nothing serious in either theme @slow', () => {
  test.describe.configure({ timeout: 900_000 });

  test('results and panels', async ({ workbench, agent }) => {
    await auditThemes(workbench, 'Welcome');
    await agent.call('run_simulation', { case_dir: await buildRamp(agent), wait_seconds: 60 });
    await expect(workbench.legend).toBeVisible();
    await workbench.showFeed();
    await agent.call('view_set', { select: { node_id: RAMP_TIP.node } });
    await expect(workbench.probe).toBeVisible();
    await auditThemes(workbench, 'Results');
    await auditTabs(workbench, 'Panels');
    await workbench.showTab('Analysis');
    await auditTabs(workbench, 'Analyses');
  });

  test('the editor', async ({ workbench, agent }) => {
    const { page } = workbench;
    await workbench.openCase(await buildRamp(agent));
    await workbench.command('Edit the parameters file');
    await workbench.replaceInEditor('echo_level', 'echo_levle');
    await workbench.showTab('Problems');
    await expect(page.locator('.problem-list')).toContainText('echo_levle');
    await auditThemes(workbench, 'Editor');
    await workbench.button('Close ProjectParameters.json').click();
    await auditDialog(workbench, 'Unsaved typing');
  });

  test('every dialog and form of the palette', async ({ workbench, agent }) => {
    const { page } = workbench;
    await runPreset(workbench, agent, 'loaded-cantilever');
    await workbench.run();
    await page.keyboard.press('ControlOrMeta+K');
    await auditDialog(workbench, 'Palette');
    const titles = await page.getByRole('menuitem').locator('.spacer').allTextContents();
    await page.keyboard.press('Escape');
    const asking = titles.filter((title) => title.endsWith('…') && !NATIVE.test(title));
    expect(asking.length).toBeGreaterThan(25);
    for (const title of [...asking, 'Help: search the manual', 'Create a report of the run']) {
      await auditCommand(workbench, title);
    }
  });

  test('the tools of the viewport', async ({ workbench }) => {
    const { page, viewport } = workbench;
    await workbench.openExample('Solid beam in 3D');
    await workbench.command('Select faces');
    await viewport.click();
    await expect(workbench.region('Selection')).toContainText('1 face');
    await workbench.command('Colour by element quality');
    await workbench.command('Clip the model');
    await auditThemes(workbench, 'Selection, quality and clip');
    await workbench.run();
    await workbench.button('Slices and filters').click();
    await auditThemes(workbench, 'Filter');
    for (const opener of ['Display options', 'Mesh']) {
      await workbench.button(opener).click();
      await auditDialog(workbench, opener, '.popover');
      await page.keyboard.press('Escape');
      await expect(workbench.button(opener)).toBeFocused();
    }
  });

  test('a live session and its design', async ({ workbench, agent }) => {
    const case_dir = tempFolder('cantilever');
    await agent.call('create_project', { preset: 'loaded-cantilever', directory: case_dir });
    await workbench.openCase(case_dir);
    await workbench.showTab('Design');
    await workbench.button('Start a session').click();
    await workbench.button('Solve').click(SOLVING);
    await workbench.button('Compute').click(SOLVING);
    await expect(workbench.page.getByRole('table', { name: /^Sensitivities/ })).toBeVisible(
      SOLVING,
    );
    await agent.call('view_set', { select: { node_id: 5 } });
    await expect(workbench.probe).toBeVisible();
    await auditThemes(workbench, 'Live session');
    for (const title of ['Add a watch…', 'Optimise…']) await auditCommand(workbench, title);
  });

  test('a pipeline and its study', async ({ workbench }) => {
    const { page } = workbench;
    const press = (name: string) => workbench.button(name).last().click(SOLVING);
    await press('Pipelines…');
    await press('Copy to a folder…');
    await workbench.fill('Folder', tempFolder());
    await auditDialog(workbench, 'Copy a pipeline');
    await press('Copy');
    await expect(workbench.button('Edit')).toBeVisible();
    await auditDialog(workbench, 'Pipeline, just after a dialog was submitted', 'html');
    await press('Run the pipeline');
    await press('report: succeeded');
    await auditDialog(workbench, 'Report stage');
    await press('materials: succeeded');
    await auditDialog(workbench, 'Study stage');
    await press('Show results');
    await workbench.expectRunStatus(/^Converged in/);
    await workbench.showTab('Studies');
    await expect(page.getByRole('table', { name: 'Variants' })).toBeVisible();
    await auditThemes(workbench, 'Study');
  });
});
