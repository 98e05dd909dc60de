import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever } from '../support/reference-cases';
import { expect, test } from './fixture';

function rewrite(file: string, change: (text: string) => string): string {
  const text = change(readFileSync(file, 'utf8'));
  writeFileSync(file, text);
  return text;
}

test('saving keeps comments, CRLF and the byte order mark, and Run saves first', async ({
  workbench,
  agent,
}) => {
  const folder = await buildCantilever(agent);
  const file = path.join(folder, 'Materials.json');
  const original = rewrite(file, (text) =>
    text.replace('{', '{ // Stahl').replaceAll('\n', '\r\n'),
  );
  rewrite(file, (text) => `\uFEFF${text}`);
  await workbench.openCase(folder);
  await workbench.showTab('Materials.json');
  await workbench.replaceInEditor('7850', '7800');
  await expect(workbench.page.getByRole('img', { name: 'unsaved' })).toBeVisible();
  await workbench.page.keyboard.press('ControlOrMeta+S');
  await expect(workbench.page.getByRole('img', { name: 'unsaved' })).toBeHidden();
  expect(readFileSync(file, 'utf8')).toBe(`\uFEFF${original.replace('7850', '7800')}`);

  // A clean editor takes in a change on disk.
  rewrite(file, () => original);
  await expect(workbench.editorText).toContainText('7850');
  await workbench.replaceInEditor('2.1e11', '1.05e11');
  await workbench.run();
  await expect(workbench.page.getByTestId('legend-max')).toHaveText(/^8\.639\d*e-4$/);
  await expect(workbench.runStatus).not.toContainText('has changed');

  rewrite(file, () => original);
  await expect(workbench.runStatus).toContainText('The case has changed since this run began');
});

test("an outside editor's change never destroys unsaved typing", async ({ workbench, agent }) => {
  const folder = await buildCantilever(agent);
  const file = path.join(folder, 'Materials.json');
  await workbench.openCase(folder);
  await workbench.page.getByRole('row', { name: 'domain' }).last().click();
  await workbench.button('Edit JSON').click();
  await workbench.replaceInEditor('7850', '1111');
  const theirs = rewrite(file, (text) => text.replace('7850', '2222'));
  await expect(workbench.editor).toContainText('changed on disk while you were editing');
  await expect(workbench.editorText).toContainText('1111');
  await expect(workbench.region('Properties')).toContainText('2222 kg/m³');
  const mayClose = () => dispatchEvent(new Event('beforeunload', { cancelable: true }));
  expect(await workbench.page.evaluate(mayClose)).toBe(false);

  await workbench.button('Run').click();
  await expect(workbench.region('Notifications').getByRole('alert')).toBeVisible();
  await expect(workbench.runStatus).toBeHidden();
  expect(readFileSync(file, 'utf8')).toBe(theirs);

  await workbench.button('Overwrite').click();
  await expect.poll(() => readFileSync(file, 'utf8')).toContain('1111');

  await workbench.replaceInEditor('1111', '3333');
  rewrite(file, () => theirs);
  await workbench.button('Load from disk').click();
  await expect(workbench.editorText).toContainText('2222');
  expect(await workbench.page.evaluate(mayClose)).toBe(true);
});

test('a misspelt part is listed as a problem that leads to its line @slow', async ({
  workbench,
  agent,
}) => {
  const folder = await buildCantilever(agent);
  await workbench.openCase(folder);
  rewrite(path.join(folder, 'ProjectParameters.json'), (text) =>
    text.replace('Structure.right', 'Structure.rigth'),
  );
  await workbench.showTab('Problems');
  await workbench.page
    .getByRole('list', { name: 'Problems' })
    .getByRole('button', { name: 'rigth' })
    .first()
    .click();
  await expect(workbench.editor).toContainText('Structure.rigth');
});
