import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever } from '../support/reference-cases';
import { tempFolder } from '../support/service';
import { expect, test } from './fixture';
import { findColor } from './pixels';

const TRIANGLES_WITH_NAN = `# vtk DataFile Version 4.0
Two triangles
ASCII
DATASET UNSTRUCTURED_GRID
POINTS 6 float
0 0 0  1 0 0  0 1 0  2 0 0  3 0 0  2 1 0
CELLS 2 8
3 0 1 2
3 3 4 5
CELL_TYPES 2
5 5
POINT_DATA 6
FIELD FieldData 1
TEMPERATURE 1 6 float
9 9 9 nan 1 9
`;

test('orbiting, and changing field or step, never rebuilds the geometry @slow', async ({
  workbench,
}) => {
  const { page, viewport, legend } = workbench;
  await workbench.openExample('Solid beam in 3D');
  await workbench.run();
  await expect(viewport).toHaveAttribute('data-drawn', /_5\.vtu$/);
  await expect(viewport).toHaveAttribute('data-geometry-builds', '2');
  const surfaceRequests: string[] = [];
  page.on(
    'request',
    (request) => request.url().endsWith('_surface') && surfaceRequests.push(request.url()),
  );

  const before = await findColor(viewport, 'red');
  await viewport.dragTo(viewport, {
    sourcePosition: { x: 300, y: 150 },
    targetPosition: { x: 200, y: 190 },
  });
  const after = await findColor(viewport, 'red');
  expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeGreaterThan(20);

  await workbench.choose('Component', 'Y');
  await expect(legend).toContainText('Y [m]');
  await workbench.choose('Field', 'VON_MISES_STRESS (by element)');
  await expect(legend).toContainText('[Pa]');
  await workbench.button('First frame').click();
  await expect(viewport).toHaveAttribute('data-drawn', /_1\.vtu$/);
  await workbench.button('Play or pause').click();
  await expect(viewport).toHaveAttribute('data-drawn', /_5\.vtu$/);
  await page.getByRole('radio', { name: 'Model' }).click();
  await expect(viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
  await expect(viewport).toHaveAttribute('data-geometry-builds', '2');
  expect(surfaceRequests).toEqual([]);
});

test('a condition highlights its part, and a click reads a node or an element', async ({
  workbench,
}) => {
  const { viewport, probe } = workbench;
  await workbench.openExample('Cantilever beam');
  await workbench.treeRow('Support (x, y) on left').click();
  const support = await findColor(viewport, 'orange');
  await workbench.treeRow('1 MN/m on right').click();
  await expect(workbench.region('Properties')).toContainText('0 N, -200 kN, 0 N');
  const load = await findColor(viewport, 'orange');
  expect(load.x - support.x).toBeGreaterThan(400);

  await viewport.click({ position: { x: load.x - 3, y: load.y } });
  await expect(probe).toContainText('Node 63');
  expect(await workbench.readProbe('Reference position [m]')).toEqual({ x: 1, y: 0.1, z: 0 });
  await workbench.run();
  expect((await workbench.readProbe('DISPLACEMENT [m]')).Y).toBeCloseTo(-4.272e-4, 7);
  await workbench.enter('Node id', 9999);
  await expect(probe).toContainText('no node 9999');

  await workbench.choose('Field', 'VON_MISES_STRESS (by element)');
  await workbench.enter('Element id', 2);
  const { Value: stress } = await workbench.readProbe('VON_MISES_STRESS [Pa]');
  // Beam theory gives 2.08e7 for the axial stress there, and plane strain 0.89 of that.
  expect(stress / 1.85e7).toBeCloseTo(1, 1);
  await workbench.enter('Element id', 80);
  await expect(probe.locator('strong')).toHaveText('Element 80');
  const marker = await workbench.page.getByTestId('probe-marker').boundingBox();
  await workbench.button('Close the probe').click();
  await workbench.page.mouse.click((marker?.x ?? 0) + 6, (marker?.y ?? 0) + 6);
  await expect(probe.locator('strong')).toHaveText('Element 80');
});

test('a hidden part goes, and a mesh that changes on disk is drawn again', async ({
  workbench,
  agent,
}) => {
  const folder = await buildCantilever(agent);
  await workbench.openCase(folder);
  await workbench.treeRow('domain').first().click();
  await expect
    .poll(async () => (await findColor(workbench.viewport, 'orange')).count)
    .toBeGreaterThan(20_000);
  await workbench.button('Hide domain').click();
  await expect.poll(async () => (await findColor(workbench.viewport, 'orange')).count).toBe(0);

  await agent.call('mdpa_create_structured_mesh', {
    path: path.join(folder, 'mesh.mdpa'),
    kind: 'rectangle',
    size: [1, 0.2],
    divisions: [4, 1],
  });
  await expect(workbench.treeRow('mesh.mdpa')).toContainText('10 nodes');
  await expect(workbench.viewport).toHaveAttribute('data-geometry-builds', '2');
});

test('a VTK file in the folder can be viewed, and a missing value is said so @slow', async ({
  workbench,
  agent,
}) => {
  const folder = await buildCantilever(agent);
  writeFileSync(path.join(folder, 'old_1.vtk'), TRIANGLES_WITH_NAN);
  await workbench.openCase(folder);
  await workbench.treeRow('old').click();
  await expect(workbench.legend).toContainText('No finite value at 1 node');
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /old_1\.vtk$/);
  const [hot, missing] = [
    await findColor(workbench.viewport, 'red'),
    await findColor(workbench.viewport, 'grey'),
  ];
  expect(missing.count / hot.count).toBeGreaterThan(0.8);
  expect(missing.x).toBeGreaterThan(hot.x);
});

test('a lost WebGL context is reported, and the view restarts', async ({ workbench }) => {
  await workbench.openExample('Cantilever beam');
  await workbench.treeRow('domain').first().click();
  await workbench.viewport.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
    canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
  });
  await expect(workbench.page.getByText('The 3D view stopped')).toBeVisible();
  await workbench.button('Restart the view').click();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
  expect((await findColor(workbench.viewport, 'orange')).count).toBeGreaterThan(20_000);
});

test('an aerofoil opens close up, and the camera goes to a part and back', async ({
  workbench,
  agent,
}) => {
  const halfHeight = async () => (await agent.call('view_get', {})).camera?.parallel_scale;
  const directory = tempFolder('aerofoil');
  await agent.call('create_project', { directory, preset: 'naca0012' });
  await workbench.openCase(directory);
  await expect.poll(halfHeight).toBeLessThan(1);
  await workbench.page.screenshot({ path: test.info().outputPath('aerofoil.png') });
  await workbench.command('Fit the model');
  await expect.poll(halfHeight).toBeGreaterThan(10);
  await workbench.treeRow('Body2D_Body').click();
  await workbench.button('Zoom to the selected part').click();
  await expect.poll(halfHeight).toBeLessThan(1);
});
