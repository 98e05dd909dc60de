import type { Locator } from '@playwright/test';
import { tempFolder, type connectAgent } from '../support/service';
import { expect, test } from './fixture';
import type { WorkbenchWindow } from './workbench-window';

type Agent = Awaited<ReturnType<typeof connectAgent>>;

const SOLVING = { timeout: 60_000 };

async function openCantilever(workbench: WorkbenchWindow, agent: Agent) {
  const case_dir = tempFolder('cantilever');
  await agent.call('create_project', { preset: 'loaded-cantilever', directory: case_dir });
  await workbench.openCase(case_dir);
  await workbench.showTab('Design');
  return case_dir;
}

async function startSolved(workbench: WorkbenchWindow) {
  await workbench.button('Start a session').click();
  await workbench.button('Solve').click(SOLVING);
  // 1 m by 0.1 m by 20 mm of steel.
  await expect(output(workbench, 'mass')).toHaveText('15.7', SOLVING);
}

function row(workbench: WorkbenchWindow, name: string): Locator {
  return workbench.region('Outputs').getByRole('listitem', { name, exact: true });
}

function output(workbench: WorkbenchWindow, name: string): Locator {
  return row(workbench, name).locator('strong');
}

async function read(workbench: WorkbenchWindow, name: string): Promise<number> {
  return Number(await output(workbench, name).innerText());
}

test('sliders move the outputs, for the engineer and for an agent', async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  await openCantilever(workbench, agent);
  await startSolved(workbench);
  const deflection = await read(workbench, 'tip_deflection');

  const slider = page.getByRole('slider', { name: 'thickness' });
  for (const key of ['Home', 'PageUp', 'PageUp', 'End']) await slider.press(key);
  await expect(output(workbench, 'mass')).toHaveText('78.5', SOLVING);
  expect((await read(workbench, 'tip_deflection')) / deflection).toBeCloseTo(0.2, 4);
  await workbench.expectLiveFrame(await agent.call('session_status', {}));

  await agent.call('session_evaluate', { inputs: { thickness: 0.04 } });
  await expect(slider).toHaveAttribute('aria-valuetext', '0.04 m');
  await workbench.enter('young_modulus', -1);
  await expect(page.getByRole('tabpanel').getByRole('alert')).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'young_modulus' })).toHaveValue('2.1e11');
  await expect(output(workbench, 'mass')).toHaveText('31.4');

  await workbench.button('Compute').click();
  const chart = page.getByRole('table', { name: 'Sensitivities of tip_deflection' });
  await expect(chart.getByRole('row', { name: 'thickness' })).toContainText('-1 %', SOLVING);
  await expect(chart.getByRole('row', { name: 'load' })).toContainText('+1 %');
});

test('errors and sensitivities are shown on the model @slow', async ({ workbench, agent }) => {
  const { page } = workbench;
  await openCantilever(workbench, agent);
  await startSolved(workbench);

  await workbench.button('Estimate the error of tip_deflection').click();
  const bar = row(workbench, 'tip_deflection').getByRole('img', { name: /^Error/ });
  // A Timoshenko beam deflects 22 % more than this mesh.
  await expect(bar).toHaveAccessibleName(/\(2[0-3] %\)/, SOLVING);
  await workbench.button('Show where the error of tip_deflection arises').click();
  await expect(workbench.legend).toContainText('ERROR_INDICATOR_tip_deflection');

  await workbench.choose('Method', 'Checked');
  await workbench.button('Compute').click();
  await expect(workbench.region('Sensitivities')).toContainText('Agrees with central', SOLVING);
  await workbench.button('On the shape').click();
  await expect(workbench.legend).toContainText('SENSITIVITY_tip_deflection', SOLVING);

  await expect(workbench.page.getByText('Not filtered')).toBeHidden();
  await workbench.enter('load', 20_000);
  await expect(bar).toBeHidden();
  await expect(workbench.legend).toContainText('DISPLACEMENT');
  await expect(page.getByRole('table', { name: /^Sensitivities/ })).toBeVisible(SOLVING);
  await workbench.button('Reset the inputs').click();
  await expect(page.getByRole('textbox', { name: 'load' })).toHaveValue('10000', SOLVING);
});

test('inputs and outputs are added and removed @slow', async ({ workbench, agent }) => {
  await openCantilever(workbench, agent);
  await workbench.button('Add an input…').click();
  await workbench.choose('Value', 'DENSITY of domain');
  await workbench.fill('Name', 'load');
  await workbench.button('Add').click();
  await expect(workbench.dialog).toContainText('The name load is taken.');
  await workbench.fill('Name', 'density');
  await workbench.button('Add').click();
  await startSolved(workbench);
  await workbench.enter('density', 1000);
  await expect(output(workbench, 'mass')).toHaveText('2', SOLVING);

  await workbench.button('Add an output').click();
  await workbench.choose('Result', 'Reaction');
  await workbench.choose('Variable', 'REACTION_Y');
  await workbench.button('Add').click();
  await workbench.button('Solve').click();
  await expect(output(workbench, 'reaction_y')).toHaveText('10000', SOLVING);
  await workbench.button('Remove reaction_y').click();
  await expect(row(workbench, 'reaction_y')).toBeHidden();
});

test('an optimisation pauses, resumes and is written back @slow', async ({ workbench, agent }) => {
  const case_dir = await openCantilever(workbench, agent);
  await startSolved(workbench);
  const limit = -0.001;
  // Deflection goes as one over the thickness.
  const best = (0.02 * (await read(workbench, 'tip_deflection'))) / limit;

  await workbench.command('Optimise…');
  await workbench.dialog.getByRole('checkbox', { name: 'tip_deflection' }).check();
  await workbench.fill('tip_deflection at least', limit);
  await workbench.fill('Iterations', 5);
  await workbench.button('Start').click();
  const panel = workbench.region('Optimisation');
  await expect(panel).toContainText('Paused after 5 iterations', SOLVING);
  await workbench.button('Resume').click();
  await expect(panel).toContainText('Local optimum', SOLVING);
  await expect(panel.getByRole('figure', { name: 'mass' })).toBeVisible();

  await workbench.button('Write to the case').click();
  await expect(workbench.page.getByText('Wrote the inputs to the case.')).toBeVisible();
  const { materials } = await agent.call('case_describe', { case_dir });
  expect(Number(materials[0].variables.THICKNESS) / best).toBeCloseTo(1, 4);
});

test('a run reaches an accuracy and gives derivatives @slow', async ({ workbench, agent }) => {
  const { page } = workbench;
  await openCantilever(workbench, agent);
  await workbench.button('Run to an accuracy…').click();
  for (const name of ['Run to an accuracy', 'mass', 'thickness']) {
    await page.getByRole('checkbox', { name }).check();
  }
  await workbench.fill('Tolerance', 0.5);
  await workbench.dialog.getByRole('button', { name: 'Run', exact: true }).click();
  const results = workbench.region('Design results of the run');
  await expect(results).toContainText('0.5 % is met.', SOLVING);
  await expect(results.getByRole('table', { name: 'Adaptation' })).toContainText('Higher order');
  await expect(results.getByRole('row', { name: 'mass' })).toHaveText(/15\.7 kg\s*785 kg per m$/);
});
