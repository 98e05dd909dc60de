import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeBracket } from '../support/cad';
import { buildCantilever } from '../support/reference-cases';
import { tempFolder } from '../support/service';
import { expect, test } from './fixture';

/** A plate of 200 x 50. Its second triangle is inside out. */
const PLATE = `$MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
2
1 1 "left"
2 2 "plate"
$EndPhysicalNames
$Nodes
4
1 0 0 0
2 200 0 0
3 200 50 0
4 0 50 0
$EndNodes
$Elements
3
1 1 2 1 1 4 1
2 2 2 2 1 1 2 3
3 2 2 2 1 1 4 3
$EndElements
`;

function writeFile(name, text) {
  const file = path.join(tempFolder('import'), name);
  writeFileSync(file, text);
  return file;
}

test('a dropped mesh becomes a case, a replacement or a stored mesh', async ({
  workbench,
  agent,
}) => {
  const { page, dialog } = workbench;
  const file = writeFile('Träger plate.msh', PLATE);
  const report = workbench.region('Mesh report');
  const lengthOfCase = async () => {
    const { meshes } = await agent.call('case_describe', {});
    return (await agent.call('mdpa_inspect', { path: meshes[0].path })).bounding_box.max[0];
  };

  await test.step('the unit is asked for, and repairs are told', async () => {
    await workbench.drop(file);
    await expect(dialog).toContainText('2 elements · 4 nodes');
    await workbench.button('Import').click();
    await expect(dialog.getByRole('alert')).toContainText('Choose the length unit');
    await workbench.choose('Length unit', 'Millimetres');
    await expect(dialog).toContainText('200 × 50 mm(0.2 × 0.05 m in the model)');
    await workbench.button('Import').click();
    await expect(report).toContainText('2 SmallDisplacementElement2D3N');
    await expect(report).toContainText(/inverted|inside out|clockwise/i);
    await workbench.button('Create a case').click();
    await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
    expect(await lengthOfCase()).toBeCloseTo(0.2, 12);
  });

  await test.step('the same name again loses nothing, and replacing can be undone', async () => {
    const choosing = page.waitForEvent('filechooser');
    await workbench.command('Import mesh or CAD');
    await (await choosing).setFiles(file);
    await workbench.choose('Length unit', 'Inches');
    await workbench.button('Import').click();
    await expect(report).toContainText('plate-2.msh');
    await workbench.button("Replace this case's mesh").click();
    await expect.poll(lengthOfCase).toBeCloseTo(5.08, 12);
    await workbench.button('Undo').click();
    await expect.poll(lengthOfCase).toBeCloseTo(0.2, 12);
  });

  await test.step('the store lists both, and deletes one', async () => {
    await workbench.command('Mesh store');
    await expect(dialog.getByRole('option')).toHaveCount(2);
    await dialog.getByRole('option', { name: 'plate-2.msh' }).click();
    await expect(report).toContainText('5.08 × 1.27 m');
    await workbench.button('Delete…').click();
    await workbench.button('Delete').click();
    await expect(dialog.getByRole('option')).toHaveCount(1);
    await expect(report).toContainText('0.2 × 0.05 m');
  });
});

test('files that need care before they are imported @slow', async ({ workbench, agent }) => {
  const { page, dialog } = workbench;
  const bracket = await writeBracket(path.join(tempFolder('cad'), 'bracket.step'));

  await test.step('a bad file is refused with its line', async () => {
    await workbench.drop(writeFile('bad.msh', PLATE.replace('2 200 0 0', '2 2OO 0 0')));
    await expect(dialog.getByRole('alert')).toContainText(/bad\.msh.*12/);
    await expect(workbench.button('Import')).toBeDisabled();
  });

  await test.step('a script waits for consent', async () => {
    const script = 'SetFactory("OpenCASCADE");\nRectangle(1) = {0, 0, 0, 3, 2};\n';
    await workbench.drop(writeFile('plate.geo', script));
    await expect(workbench.button('Run the script')).toBeDisabled();
    await page.getByRole('checkbox', { name: 'I trust' }).check();
    await workbench.button('Run the script').click();
    await expect(dialog).toContainText('3 × 2');
  });

  await test.step('meshing can be cancelled, which keeps the form', async () => {
    await workbench.drop(bracket);
    await workbench.fill('Element size', 0.8);
    await expect(dialog).toContainText('This is a large mesh');
    await workbench.button('Mesh and import').click();
    await workbench.button('Cancel').click();
    await expect(dialog).toContainText('The work was cancelled');
    await expect(page.getByRole('textbox', { name: 'Element size' })).toHaveValue('0.8');
    expect((await agent.call('list_meshes', {})).meshes).toEqual([]);
  });

  await test.step("an agent's meshing shows in the status bar, and is cancelled there", async () => {
    await workbench.button('Close').last().click();
    const upload = { name: 'bracket.step', path: bracket, size: 0.8, order: 2 };
    const outcome = agent.call('upload_mesh', upload).catch(String);
    await expect(page.getByRole('status', { name: 'Mesh work' })).toContainText('bracket.step');
    await workbench.button('Cancel the mesh work').click();
    expect(await outcome).toContain('cancelled');
  });

  await test.step('a file without a path is sent, up to a limit', async () => {
    const dropContent = (text, repeats) =>
      page.evaluate(
        ([content, count]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([content.repeat(count)], 'sent.msh'));
          dispatchEvent(new DragEvent('drop', { dataTransfer }));
        },
        [text, repeats],
      );
    await dropContent(PLATE, 1);
    await expect(dialog).toContainText('2 elements · 4 nodes');
    await workbench.button('Close').last().click();
    await dropContent('x', 24 * 2 ** 20);
    await expect(workbench.region('Notifications')).toContainText('larger than the 23 MB');
  });

  await test.step('the mesh of a case offers to open it', async () => {
    const mesh = path.join(await buildCantilever(agent), 'mesh.mdpa');
    await workbench.drop(mesh);
    await expect(dialog).toContainText('Length unit');
    await workbench.button('Open the case').click();
    await expect(workbench.viewport).toHaveAttribute('data-drawn', mesh);
  });
});
