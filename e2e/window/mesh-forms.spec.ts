import { readFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever } from '../support/reference-cases';
import { tempFolder } from '../support/service';
import { expect, test } from './fixture';

test("forms edit the case's mesh @slow", async ({ workbench, agent }) => {
  const { page, dialog } = workbench;
  const folder = await buildCantilever(agent);
  const mesh = path.join(folder, 'mesh.mdpa');
  const inspect = (file = mesh) => agent.call('mdpa_inspect', { path: file });
  const notifications = workbench.region('Notifications');
  async function openForm(title) {
    await workbench.button('Mesh').first().click();
    await page.getByRole('menuitem', { name: title }).click();
  }
  async function submit(button, done) {
    await workbench.button(button).click();
    await expect(notifications).toContainText(done);
  }
  await workbench.openCase(folder);

  await test.step('a shape that lacks the parts of the case is told, and undone', async () => {
    const before = readFileSync(mesh, 'utf8');
    await openForm('Generate');
    await workbench.choose('Shape', 'Annulus');
    await workbench.button('Generate').click();
    await expect(dialog).toContainText('The mesh has no part Structure.left');
    expect((await inspect()).num_elements).toBe(6 * 32);
    await workbench.button('Undo').click();
    await expect.poll(() => readFileSync(mesh, 'utf8')).toBe(before);
  });

  await test.step('generate, with a mistyped number', async () => {
    await openForm('Generate');
    await workbench.fill('Size X', '2,5');
    await workbench.fill('Divisions X', 5);
    await workbench.button('Generate').click();
    await expect(dialog.getByRole('alert')).toContainText('Size X takes a number');
    await workbench.enter('Size X', 2.5);
    await expect(notifications).toContainText('20 elements, 30 nodes');
    expect((await inspect()).bounding_box.max).toEqual([2.5, 0.2, 0]);
  });

  await test.step('transform and refine', async () => {
    await openForm('Transform');
    await workbench.choose('Operation', 'Rotate');
    await submit('Rotate', 'Rotated the mesh');
    const { min, max } = (await inspect()).bounding_box;
    expect([min[0], max[1]]).toEqual([expect.closeTo(-0.2, 12), expect.closeTo(2.5, 12)]);
    await openForm('Convert');
    await workbench.button('Refine').click();
    await expect(dialog).toContainText('80 elements, 99 nodes');
    await expect(dialog).toContainText('no CAD source');
    await workbench.button('Keep').click();
  });

  await test.step('export', async () => {
    await openForm('Export');
    await submit('Export', 'Exported');
    expect(readFileSync(path.join(folder, 'mesh.msh'), 'latin1')).toMatch(/^\$MeshFormat/);
  });

  await test.step('an extrusion goes into a 3D case, never into the plane one', async () => {
    await openForm('Extrude');
    await workbench.fill('Depth', 0.3);
    await workbench.enter('Layers', 3);
    await expect(dialog).toContainText('240 SmallDisplacementElement3D8N');
    await workbench.button("Replace this case's mesh").click();
    await expect(dialog.getByRole('alert')).toContainText('The case is 2D');
    await workbench.button('Create a case').click();
    await expect(dialog).toBeHidden();
    const { solver, meshes } = await agent.call('case_describe', {});
    expect(solver.domain_size).toBe(3);
    expect((await inspect(meshes[0].path)).bounding_box.max[2]).toBeCloseTo(0.3, 12);
    expect((await inspect()).num_elements).toBe(80);
  });

  await test.step('a mesh from Gmsh is remeshed from its geometry', async () => {
    await openForm('Generate');
    await workbench.choose('Shape', 'Sphere of tetrahedra');
    await workbench.fill('Element size', 0.6);
    await submit('Generate', 'Generated a mesh');
    await openForm('Remesh');
    await workbench.choose('Order', 'Quadratic');
    await submit('Remesh', 'Remeshed from CAD');
    const { meshes } = await agent.call('case_describe', {});
    const types = Object.keys((await inspect(meshes[0].path)).elements_by_type);
    expect(types).toEqual(['SmallDisplacementElement3D10N']);
  });
});

test('a thermal case gets thermal types, and is remeshed with MMG', async ({
  workbench,
  agent,
}) => {
  const directory = tempFolder('thermal');
  const template = 'thermal_stationary';
  await agent.call('create_project', { directory, template, create_demo_mesh: true });
  const inspect = () => agent.call('mdpa_inspect', { path: path.join(directory, 'mesh.mdpa') });
  await workbench.openCase(directory);

  await workbench.command('Generate a mesh');
  await workbench.choose('Shape', 'Polygon');
  await workbench.fill('Corners', '0 0\n2 0\n2 one');
  await workbench.button('Generate').click();
  await expect(workbench.dialog.getByRole('alert')).toContainText('Line 3');
  await workbench.fill('Corners', '0 0\n2, 0\n2 1\n0 1\n\n0.5 0.3\n1 0.3\n1 0.7\n');
  await workbench.button('Generate').click();
  await workbench.button('Keep').click();
  const coarse = await inspect();
  expect(Object.keys(coarse.conditions_by_type)).toEqual(['ThermalFace2D2N']);
  expect(Object.keys(coarse.sub_model_parts).join()).toContain('hole_');

  await workbench.command('Remesh');
  await workbench.fill('Element size', 0.05);
  const install = workbench.dialog.getByRole('button', { name: 'Install' });
  if (await install.isVisible()) await install.click();
  await workbench.button('Remesh').click({ timeout: 100_000 });
  await expect(workbench.page.getByText('Remeshed with MMG')).toBeVisible();
  const equilateralCount = 1.9 / ((Math.sqrt(3) / 4) * 0.05 ** 2);
  expect(Math.abs((await inspect()).num_elements / equilateralCount - 1)).toBeLessThan(0.3);
});
