import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { tempFolder } from '../support/service';
import { expect, test } from './fixture';
import { SetupSteps } from './setup-steps';

const CELLS = [10, 2, 2];
const MILLIMETRES = [100, 20, 30];
const FORCE = 5000;
const YOUNG_MODULUS = 70e9;

/** A bar of hexahedra in Gmsh's format, without any named group. */
function writeBar() {
  const [nx, ny, nz] = CELLS;
  const idOf = (i, j, k) => 1 + i + (nx + 1) * (j + (ny + 1) * k);
  const nodes: string[] = [];
  const cells: string[] = [];
  for (let k = 0; k <= nz; k++) {
    for (let j = 0; j <= ny; j++) {
      for (let i = 0; i <= nx; i++) {
        const point = [i, j, k].map((step, axis) => (step * MILLIMETRES[axis]) / CELLS[axis]);
        nodes.push(`${idOf(i, j, k)} ${point.join(' ')}`);
        if (i === nx || j === ny || k === nz) continue;
        const ring = (z) => [
          idOf(i, j, z),
          idOf(i + 1, j, z),
          idOf(i + 1, j + 1, z),
          idOf(i, j + 1, z),
        ];
        cells.push(`${cells.length + 1} 5 2 0 1 ${[...ring(k), ...ring(k + 1)].join(' ')}`);
      }
    }
  }
  const section = (name, rows) => [`$${name}`, rows.length, ...rows, `$End${name}`];
  const lines = [
    '$MeshFormat',
    '2.2 0 8',
    '$EndMeshFormat',
    ...section('Nodes', nodes),
    ...section('Elements', cells),
  ];
  const file = path.join(tempFolder('bar'), 'bar.msh');
  writeFileSync(file, `${lines.join('\n')}\n`);
  return file;
}

test('a dropped mesh becomes a solved case by clicks alone', async ({ workbench }) => {
  const { viewport } = workbench;
  const setup = new SetupSteps(workbench);
  const pickEnd = async (side: string) => {
    await workbench.command(`View from ${side}`);
    await viewport.click();
    await expect(workbench.region('Selection')).toContainText('4 faces · area 6e-4 m²');
  };

  await workbench.drop(writeBar());
  await workbench.choose('Length unit', 'Millimetres');
  await workbench.button('Import').click();
  await workbench.button('Create a case').click();
  await expect(viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
  await workbench.button('Select faces').click();
  await workbench.button('Grow by feature angle').click();

  await pickEnd('−X');
  await setup.addFrom('Selection', 'Fixed support');
  await setup.submit();
  await expect(workbench.treeRow('Fixed support on support')).toBeVisible();

  await pickEnd('+X');
  await setup.addFrom('Selection', 'Total force');
  await workbench.fill('New part', 'tip');
  await workbench.fill('Force', '5 kN');
  await expect(setup.converted('Force')).toHaveText('= 5000 N');
  await setup.choose('Direction', '+X');
  await workbench.button('Isometric view').click();
  await setup.photograph('force');
  await setup.submit();
  await expect(workbench.treeRow('5 kN on tip')).toBeVisible();

  await workbench.button('Add: Material…').click();
  await workbench.fill("Young's modulus", '70 GPa');
  // Without lateral contraction the clamp disturbs nothing, and the closed form is exact.
  await workbench.fill("Poisson's ratio", 0);
  await setup.photograph('material');
  await setup.submit('Save');
  await setup.dismissNotices();
  await setup.photograph('model');

  await workbench.run();
  await workbench.command('View from +X');
  await viewport.click({ position: { x: 300, y: 200 } });
  const [length, width, height] = MILLIMETRES.map((each) => each / 1000);
  const stretch = (FORCE * length) / (YOUNG_MODULUS * width * height);
  const { X } = await workbench.readProbe('DISPLACEMENT [m]');
  expect(X / stretch).toBeCloseTo(1, 4);
  await setup.photograph('result');
});
