import { expect, test } from './fixture';
import { buildCube, PickingSteps } from './picking-steps';
import { findColor } from './pixels';

test('faces are picked, grown and made a part, which agents see and undo takes back', async ({
  workbench,
  agent,
}) => {
  const { folder, mesh } = await buildCube(agent);
  await workbench.openCase(folder);
  const steps = new PickingSteps(workbench, agent);
  const { page, viewport } = workbench;
  await steps.use('Select faces');
  await steps.clickAt([0.4, 0.4, 1]);
  await expect(steps.bar).toContainText('1 face · area 0.0625 m²');
  await steps.clickAt([0.6, 0, 0.6], 'Shift');
  await expect(steps.bar).toContainText('2 faces');
  await steps.use('Grow by feature angle');
  await steps.clickAt([1, 0.4, 0.4]);
  await expect(steps.bar).toContainText('16 faces · area 1 m²');
  await workbench.enter('Feature angle', 95);
  await expect(steps.bar).toContainText('96 faces · area 6 m²');
  await workbench.enter('Feature angle', 30);
  await steps.use('Select one at a time');
  await steps.clickAt([1, 0.4, 0.4], 'Control');
  await expect(steps.bar).toContainText('15 faces');
  const beside = await steps.pixelOf([0.4, 0.4, 1]);
  await page.mouse.move(beside.x, beside.y);
  await expect(page.getByTestId('hovered')).toBeVisible();
  expect((await findColor(viewport, 'magenta')).count).toBeGreaterThan(3000);

  await expect.poll(async () => (await agent.call('view_get', {})).picked?.count).toBe(15);
  const picked = await agent.call('mdpa_select', { path: mesh });
  expect(picked.bounding_box).toEqual({ min: [1, 0, 0], max: [1, 1, 1] });

  await steps.createPart('grip');
  const partsOf = async () => (await agent.call('mdpa_inspect', { path: mesh })).sub_model_parts;
  expect((await partsOf()).grip).toMatchObject({ nodes: 25, conditions: 15 });
  await workbench.showFeed();
  await workbench.feed.getByRole('button', { name: 'Undo' }).first().click();
  await expect(workbench.treeRow('grip')).toBeHidden();
});

test('a box takes what is in sight, or all that is behind it too @slow', async ({
  workbench,
  agent,
}) => {
  const { folder, mesh } = await buildCube(agent);
  await workbench.openCase(folder);
  const steps = new PickingSteps(workbench, agent);
  await steps.lookFrom([0, 0, 1]);
  const dragBox = () => steps.dragBox([-0.05, 1.05, 1], [0.55, 0.45, 1]);
  await steps.use('Select nodes', 'Select by box');
  await dragBox();
  await expect(steps.bar).toContainText('9 nodes');
  await steps.use('Select elements');
  await dragBox();
  await expect(steps.bar).toContainText('4 elements');
  await steps.use('Select through the model');
  await dragBox();
  await expect(steps.bar).toContainText('16 elements · volume 0.25 m³');
  await workbench.page.keyboard.press('Escape');
  await expect(steps.bar).toBeHidden();

  await steps.use('Select edges', 'Grow by feature angle');
  await steps.clickAt([0.4, 0, 1]);
  await expect(steps.bar).toContainText('4 edges · length 1 m');
  const coarse = { kind: 'box', size: [1, 1, 1], divisions: [2, 2, 2] };
  await agent.call('mdpa_create_structured_mesh', { path: mesh, ...coarse });
  await expect(steps.bar).toBeHidden();
});

test('a click finds its part in the tree, where it is isolated, renamed and deleted @slow', async ({
  workbench,
  agent,
}) => {
  const { folder } = await buildCube(agent);
  await workbench.openCase(folder);
  await new PickingSteps(workbench, agent).clickAt([0.4, 0.4, 1]);
  await expect(workbench.treeRow('zmax')).toHaveAttribute('aria-selected', 'true');

  await workbench.treeRow('ymax').click();
  expect((await findColor(workbench.viewport, 'orange')).count).toBeLessThan(500);
  await workbench.button('Isolate the selected part').click();
  await expect
    .poll(async () => (await findColor(workbench.viewport, 'orange')).count)
    .toBeGreaterThan(5000);
  await workbench.button('Show all parts').click();
  await expect
    .poll(async () => (await findColor(workbench.viewport, 'orange')).count)
    .toBeLessThan(500);

  await workbench.enter('Name of the part', 'back');
  await expect(workbench.treeRow('back')).toHaveAttribute('aria-selected', 'true');
  await workbench.button('Delete the selected part').click();
  await expect(workbench.treeRow('zmax')).toBeVisible();
  await expect(workbench.treeRow('back')).toBeHidden();
});
