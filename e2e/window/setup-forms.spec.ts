import { readFileSync } from 'node:fs';
import path from 'node:path';
import { tempFolder } from '../support/service';
import { expect, test } from './fixture';
import { findColor } from './pixels';
import { SetupSteps } from './setup-steps';

const readJson = (folder, name) => JSON.parse(readFileSync(path.join(folder, name), 'utf8'));
const processesOf = (folder, list) =>
  readJson(folder, 'ProjectParameters.json').processes[list].map((each) => each.Parameters);

/** A rectangle of 2 × 1 with the parts left, right, top and bottom. */
async function buildRectangle(agent, template) {
  const directory = tempFolder(template);
  await agent.call('create_project', { directory, template });
  const grid = {
    kind: 'rectangle',
    size: [2, 1],
    divisions: [12, 6],
    triangles: true,
    element_name: 'Element2D3N',
  };
  await agent.call('mdpa_create_structured_mesh', {
    path: path.join(directory, 'mesh.mdpa'),
    ...grid,
  });
  return directory;
}

test('structural forms convert, refuse, edit, remove and undo @slow', async ({
  workbench,
  agent,
}) => {
  const { page, viewport } = workbench;
  const setup = new SetupSteps(workbench);
  await workbench.openExample('Cantilever beam');
  const { case_dir: folder } = await agent.call('case_describe', {});
  const loads = () => processesOf(folder, 'loads_process_list');
  const pixels = async (hue) => (await findColor(viewport, hue)).count;

  await test.step('glyphs stand at their parts, and go with the toggle', async () => {
    await expect.poll(() => pixels('red')).toBeGreaterThan(50);
    const [load, support] = [await findColor(viewport, 'red'), await findColor(viewport, 'indigo')];
    expect(load.x - support.x).toBeGreaterThan(600);
    await workbench.treeRow('Support (x, y) on left').click();
    await expect.poll(() => pixels('red')).toBe(0);
    expect(await pixels('indigo')).toBeGreaterThan(50);
    await workbench.button('Supports and loads').click();
    await expect.poll(() => pixels('indigo')).toBe(0);
    await workbench.button('Supports and loads').click();
    await workbench.treeRow('left').click();
    await workbench.button('Hide left').click();
    await expect.poll(() => pixels('red')).toBeGreaterThan(50);
    expect(await pixels('indigo')).toBe(0);
    await workbench.button('Show left').click();
  });

  await test.step('a wrong unit is refused, and a pressure pushes', async () => {
    await workbench.treeRow('top').click();
    await setup.addFrom('Properties', 'Pressure');
    await workbench.fill('Pressure', '5 kN');
    await expect(setup.converted('Pressure')).toContainText('it is no pressure');
    await setup.press('Add');
    await expect(setup.form.getByRole('alert')).toContainText('it is no pressure');
    await setup.photograph('refused');
    await workbench.enter('Pressure', '2 bar');
    await workbench.treeRow('2 bar on top').click();
    await expect(workbench.region('Properties')).toContainText('0 N, -200 kN, 0 N');
    await setup.photograph('pressure');
  });

  await test.step('editing replaces, and removing can be undone', async () => {
    await workbench.button('Edit').click();
    await workbench.enter('Pressure', '3 bar * t');
    await expect(workbench.treeRow('2 bar on top')).toBeHidden();
    await setup.dismissNotices();
    await page.getByRole('row', { name: /^3 bar/ }).click();
    expect(loads()).toHaveLength(2);
    await workbench.button('Remove').click();
    await expect.poll(loads).toHaveLength(1);
    await setup.notices.getByRole('button', { name: 'Undo' }).click();
    await expect.poll(loads).toHaveLength(2);
  });

  await test.step('a roller holds one direction', async () => {
    await setup.addOn('bottom', 'Support in some directions');
    await setup.form.getByRole('checkbox', { name: 'Y' }).check();
    await setup.submit();
    expect(processesOf(folder, 'constraints_process_list').at(-1).constrained).toEqual([
      false,
      true,
      false,
    ]);
  });

  await test.step('a material comes from a preset, and the solver is changed', async () => {
    await workbench.command('Add: Material');
    await setup.choose('Preset', 'Aluminium 6061-T6');
    await setup.choose('Model', 'Plane stress');
    await workbench.fill('Thickness', '5 mm');
    await expect(setup.converted('Thickness')).toHaveText('= 0.005 m');
    await setup.photograph('material');
    await setup.submit('Save');
    expect(readJson(folder, 'Materials.json').properties[0].Material).toMatchObject({
      constitutive_law: { name: 'LinearElasticPlaneStress2DLaw' },
      Variables: { YOUNG_MODULUS: 68.9e9, THICKNESS: 0.005 },
    });
    await workbench.command('Solver settings');
    await workbench.fill('End time', 3);
    await setup.choose('Analysis', 'Nonlinear');
    await setup.choose('Linear solver', 'skyline_lu');
    await setup.photograph('solver');
    await setup.submit('Save');
    const { solver } = await agent.call('case_describe', {});
    expect(solver).toMatchObject({
      end_time: 3,
      nonlinear: true,
      linear_solver: 'skyline_lu_factorization',
    });
  });
});

test('thermal and flow cases get their own forms', async ({ workbench, agent }) => {
  const setup = new SetupSteps(workbench);
  const thermal = await buildRectangle(agent, 'thermal_stationary');
  await workbench.openCase(thermal);
  await workbench.button('Switch between the light and dark themes').click();
  await setup.addOn('right', 'Convection');
  await setup.choose('Scale', 'Degrees Celsius');
  await workbench.fill('Film coefficient', '25 W/(m^2*K)');
  await workbench.fill('Ambient', '293.15 K');
  await expect(setup.converted('Ambient')).toHaveText('= 20 °C');
  await setup.photograph('convection');
  await setup.submit();
  expect(processesOf(thermal, 'fluxes_process_list')).toMatchObject([
    { ambient_temperature: 20, convection_coefficient: 25 },
  ]);
  await setup.addOn('top', 'Heat flux');
  await workbench.enter('Flux', '5 kW/m^2');
  await expect(workbench.treeRow('5 kW/m² on top')).toBeVisible();
  await setup.photograph('thermal');

  const flow = await buildRectangle(agent, 'fluid_transient');
  await workbench.openCase(flow);
  await setup.dismissNotices();
  await workbench.treeRow('Inlet on left').dblclick();
  await workbench.fill('Along X', '36 km/h');
  await setup.photograph('inlet');
  await setup.submit('Save');
  const { conditions } = await agent.call('case_conditions', { case_dir: flow });
  const inlets = conditions.filter(({ role }) => role === 'inlet');
  expect(inlets.map((inlet) => inlet.arguments.value[0])).toEqual([10]);
  await setup.photograph('flow');
});
