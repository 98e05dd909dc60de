import { expect, test } from './fixture';
import { findColor } from './pixels';

test('a solid is sliced, clipped, contoured and thresholded', async ({
  workbench,
  agent,
}, info) => {
  const { page, viewport, legend } = workbench;
  const note = workbench.region('Filter').getByRole('status');
  const look = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  await workbench.openExample('Solid beam in 3D');
  await workbench.run();
  await expect(viewport).toHaveAttribute('data-drawn', /_5\.vtu$/);
  const wholeLegend = await legend.innerText();

  await workbench.button('Slices and filters').click();
  await page.getByRole('radio', { name: 'X', exact: true }).click();
  await expect(note).toHaveText(/^Area [\d.]+ m²$/);
  expect(await legend.innerText()).toBe(wholeLegend);
  expect((await findColor(viewport, 'red')).count).toBe(0);
  await page.getByRole('slider', { name: 'Position' }).press('End');
  await expect.poll(async () => (await findColor(viewport, 'red')).count).toBeGreaterThan(100);

  // Between nodes, hovering names none, and a click reads a true one.
  await workbench.enter('Position', 0.995);
  await expect.poll(async () => (await agent.call('view_get')).filter.point[0]).toBe(0.995);
  const { x, y } = await findColor(viewport, 'red');
  await viewport.hover({ position: { x, y } });
  await expect(page.getByTestId('hover-value')).toHaveText(/^[\d.e−-]+ m$/);
  await viewport.click({ position: { x, y } });
  await expect.poll(async () => (await agent.call('view_get')).selection?.coordinates[0]).toBe(1);
  await look('slice');

  await workbench.choose('Filter kind', 'Clip');
  await workbench.enter('Position', 0.63);
  await expect(note).toContainText('of the cut');
  await workbench.choose('Field', 'VON_MISES_STRESS (by element)');
  await expect(legend).toContainText('[Pa]');
  await look('clip');
  await workbench.enter('Position', -5);
  await expect(note).toContainText('The clip removes the whole model');
  await look('empty');

  await workbench.choose('Filter kind', 'Threshold');
  await expect(note).toHaveText(/^\d+ elements$/);
  const all = await note.innerText();
  await page.getByRole('slider', { name: 'From' }).fill('100');
  await expect(note).not.toHaveText(all);
  await look('threshold');
  await workbench.choose('Filter kind', 'Isosurface');
  await expect(note).toContainText('Area');
  await look('isosurface');
  await workbench.choose('Filter kind', 'Arrows');
  await expect(note).toHaveText(/^\d+ arrows$/);
  await look('arrows');

  await workbench.button('Show the whole model').click();
  await expect.poll(async () => (await agent.call('view_get')).filter).toBeNull();
});

test('an agent draws streamlines over a live flow @slow', async ({ workbench, agent }, info) => {
  const { page } = workbench;
  const note = workbench.region('Filter').getByRole('status');
  const look = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const { session_id } = await agent.call('session_start', { preset: 'lid-driven-cavity' });
  await agent.call('session_advance', { session_id, steps: 3 });
  const filter = { kind: 'streamlines', variable: 'VELOCITY', count: 16 };
  await agent.call('view_set', { session_id, field: 'VELOCITY', filter });
  await expect(note).toHaveText(/^1\d streamlines$/);
  await look('streamlines');

  const empty = { kind: 'isosurface', variable: 'VELOCITY', value: 99 };
  const refused = await agent.reply('view_set', { filter: empty });
  expect(JSON.stringify(refused.structuredContent)).toContain('No element crosses 99');
  await expect(note).toContainText('streamlines');

  await page.emulateMedia({ colorScheme: 'dark' });
  await workbench.choose('Filter kind', 'Arrows');
  await workbench.enter('Arrow scale', 2);
  await expect.poll(async () => (await agent.call('view_get')).filter.scale).toBe(2);
  await agent.call('session_advance', { session_id, steps: 1 });
  await workbench.expectLiveFrame(await agent.call('session_status', { session_id }));
  await expect(note).toContainText('arrows');
  await look('arrows');
});
