import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever } from '../support/reference-cases';
import { expect, test } from './fixture';

async function cantileverWith(agent, change: (text: string) => string) {
  const folder = await buildCantilever(agent);
  const file = path.join(folder, 'ProjectParameters.json');
  const original = readFileSync(file, 'utf8').replace('{', '{ // mine');
  writeFileSync(file, change(original));
  return { folder, original, text: () => readFileSync(file, 'utf8') };
}

test('the editor completes, explains, lights up parts, and fixes what it underlines', async ({
  workbench,
  agent,
}) => {
  const { page, editor } = workbench;
  const { keyboard } = page;
  const { folder, original, text } = await cantileverWith(agent, (same) => same);
  await workbench.openCase(folder);
  await workbench.command('Editor beside the viewport');
  const suggestions = page.locator('.suggest-widget');
  const expectSuggestion = (name: string) =>
    expect(async () => {
      await keyboard.press('Escape');
      await keyboard.press('Control+Space');
      await expect(suggestions).toContainText(name, { timeout: 2000 });
    }).toPass();

  await workbench.replaceInEditor('Structure.right', 'Structure.to');
  await expect(editor.locator('.squiggly-error')).toHaveCount(1);
  await expectSuggestion('Structure.top');
  await keyboard.press('Enter');
  await keyboard.press('ArrowLeft');
  await keyboard.press('ArrowLeft');
  await expect
    .poll(async () => (await agent.call('view_get')).selection?.model_part)
    .toBe('Structure.top');
  await expect(editor.locator('.squiggly-error')).toHaveCount(0);
  await workbench.replaceInEditor('Structure.top', 'Structure.right');

  await workbench.replaceInEditor('compute_reactions', 'compute_reac');
  await expectSuggestion('compute_reactions');
  await keyboard.press('Escape');
  await keyboard.insertText('tion');
  await workbench.showTab('Problems');
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('compute_reaction');
  await expect(editor.locator('.squiggly-error')).toHaveCount(1);
  await editor.getByText('"compute_reaction"').click();
  await keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText('compute_reactions');
  await keyboard.press('Enter');
  await expect(editor.locator('.squiggly-error')).toHaveCount(0);
  await expect(page.getByRole('img', { name: 'unsaved' })).toBeHidden();
  expect(text()).toBe(original);

  await editor.getByText('"rotation_dofs"').hover();
  await expect(page.locator('.monaco-hover').first()).toContainText(/beams|shells/i);
  await expect(page.getByText('210 DOFs')).toBeVisible();
});

test('a case with errors runs only when the engineer insists, and a fix mends it', async ({
  workbench,
  agent,
}) => {
  const free = (text: string) => text.replace('[true, true, true]', '[true, false, true]');
  const misspelt = (text: string) => text.replace('Structure.right', 'Structure.rigth');
  const { folder, original, text } = await cantileverWith(agent, (same) => misspelt(free(same)));
  await workbench.openCase(folder);
  await workbench.button('Run').click();
  await expect(workbench.dialog).toContainText('Structure.rigth');
  await workbench.dialog.getByRole('button', { name: /^(?!error).*Structure\.right/ }).click();
  await expect.poll(text).toBe(free(original));

  await workbench.button('Run').click();
  await expect(workbench.dialog).toContainText(/translation (in|along) y/i);
  await workbench.button('Run anyway').click();
  await expect.poll(async () => (await agent.call('job_list')).count).toBe(1);
});

test('an old case is upgraded as one diff, which can be undone @slow', async ({
  workbench,
  agent,
}) => {
  const age = (text: string) =>
    text.replace(
      '"model_part_name": "Structure.left",',
      '"mesh_id": 0, "model_part_name": "left",',
    );
  const { folder, original, text } = await cantileverWith(agent, age);
  await workbench.openCase(folder);
  await workbench.button('Upgrade…').click();
  await expect(workbench.dialog.locator('[data-kind=added]')).toContainText('Structure.left');
  await workbench.button('Upgrade').click();
  await expect.poll(text).toBe(original);
  await expect(workbench.button('Upgrade…')).toBeHidden();
  await workbench.region('Notifications').getByRole('button', { name: 'Undo' }).click();
  await expect.poll(text).toBe(age(original));
});

test('the welcome screen offers every preset, and a new case from any template @slow', async ({
  workbench,
  agent,
}) => {
  const { presets } = await agent.call('list_presets');
  await expect(workbench.region('Examples').getByRole('button')).toHaveCount(presets.length);
  await workbench.button('New case…').click();
  await workbench.choose('Analysis', 'Thermal transient');
  await workbench.choose('Dimension', '3D');
  await workbench.button('Create').click();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
  const { analysis_type, solver } = await agent.call('case_describe');
  expect([analysis_type, solver.solver_type, solver.domain_size]).toEqual([
    'thermal',
    'transient',
    3,
  ]);
});
