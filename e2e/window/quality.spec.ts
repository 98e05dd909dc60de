import { expect, test } from './fixture';
import { buildCube, PickingSteps } from './picking-steps';
import { findColor } from './pixels';

test('an inverted element deep in a solid is listed, and a click shows it', async ({
  workbench,
  agent,
}) => {
  const { folder, mesh } = await buildCube(agent);
  const middle = { sphere: { center: [0.5, 0.5, 0.5], radius: 0.01 } };
  await agent.call('mdpa_move_nodes', { path: mesh, selector: middle, offset: [0.1, 0.1, 0.1] });
  await workbench.openCase(folder);
  const { viewport, legend } = workbench;
  await workbench.command('Colour by element quality');
  await expect(legend).toContainText('Scaled Jacobian');
  const panel = workbench.region('Quality of mesh.mdpa');
  await expect(panel).toContainText('1 inverted');
  await expect(panel.getByRole('listitem', { name: /to 1: 56 elements$/ })).toBeVisible();
  await expect.poll(async () => (await findColor(viewport, 'blue')).count).toBeGreaterThan(20_000);

  await panel.getByRole('button', { name: 'inverted' }).click();
  await expect(workbench.region('Clip plane')).toBeVisible();
  await expect.poll(async () => (await findColor(viewport, 'magenta')).count).toBeGreaterThan(3000);
  const [shown, box] = [await findColor(viewport, 'magenta'), await viewport.boundingBox()];
  expect(Math.hypot(shown.x - box.width / 2, shown.y - box.height / 2)).toBeLessThan(25);
  const { bounding_box } = await agent.call('mdpa_select', { path: mesh });
  expect(bounding_box).toEqual({ min: [0.5, 0.5, 0.5], max: [0.75, 0.75, 0.75] });
  await workbench.button('Go to the next bad element').click();
  await expect(panel.getByRole('button').nth(1)).toHaveAttribute('aria-current', 'true');
  await workbench.choose('Quality metric', 'Aspect ratio');
  await expect(legend).toContainText('Aspect ratio');
});

test('clipping, or hiding a part, lays inner elements bare @slow', async ({ workbench, agent }) => {
  const { folder, mesh } = await buildCube(agent);
  const selector = { box: { min: [0, 0, 0.75], max: [1, 1, 1] } };
  await agent.call('mdpa_create_part_from_selection', {
    path: mesh,
    name: 'lid',
    kind: 'elements',
    selector,
  });
  await workbench.openCase(folder);
  const steps = new PickingSteps(workbench, agent);
  await steps.lookFrom([0, 0, 1]);
  await steps.use('Select elements');
  const topOfPicked = async () => {
    await steps.clickAt([0.4, 0.4, 1]);
    await expect(steps.bar).toBeVisible();
    await agent.call('view_set', {});
    return (await agent.call('mdpa_select', { path: mesh })).bounding_box.max[2];
  };
  await expect.poll(topOfPicked).toBe(1);
  await workbench.treeRow('lid').hover();
  await workbench.button('Hide lid').click();
  await expect.poll(topOfPicked).toBe(0.75);
  await workbench.button('Clip the model').click();
  await expect.poll(topOfPicked).toBe(0.5);
  await workbench.enter('Clip position', 0.3);
  await expect.poll(topOfPicked).toBe(0.25);
  await workbench.button('Flip the clip plane').click();
  await expect.poll(topOfPicked).toBe(0.75);
});
