import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readJson } from '../support/service';
import { buildCantilever } from '../support/reference-cases';
import { expect, test } from './fixture';

function changeSolver(folder: string, settings: object) {
  const parameters = readJson(folder, 'ProjectParameters.json');
  Object.assign(parameters.solver_settings, settings);
  writeFileSync(path.join(folder, 'ProjectParameters.json'), JSON.stringify(parameters, null, 2));
}

const DOUBLING_SCRIPT = `
import KratosMultiphysics as Kratos
from KratosMultiphysics.StructuralMechanicsApplication.structural_mechanics_analysis import StructuralMechanicsAnalysis

with open("ProjectParameters.json") as file:
    parameters = Kratos.Parameters(file.read())
parameters["processes"]["loads_process_list"][0]["Parameters"]["modulus"].SetDouble(2e6)
StructuralMechanicsAnalysis(Kratos.Model(), parameters).Run()
`;

test('every example opens, runs and shows its field @slow', async ({ workbench }) => {
  for (const [title, field] of [
    ['Cantilever beam', 'DISPLACEMENT'],
    ['Solid beam in 3D', 'DISPLACEMENT'],
    ['Heated plate', 'TEMPERATURE'],
    ['Channel flow', 'VELOCITY'],
  ]) {
    await workbench.openExample(title);
    await workbench.run();
    await expect(workbench.legend).toContainText(field);
    await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.vtu$/);
    await workbench.button('Close the case').click();
  }
  const recent = workbench.region('Recent cases').getByRole('button');
  await expect(recent).toHaveCount(4);
  await recent.filter({ hasText: 'heated-plate' }).click();
  await workbench.page.getByRole('row').filter({ hasText: 'Converged' }).click();
  await expect(workbench.legend).toContainText('TEMPERATURE');
});

test('a failed run gives its cause, with the log at hand', async ({ workbench, agent }) => {
  const folder = await buildCantilever(agent);
  changeSolver(folder, { builder_and_solver_settings: { type: 'leapfrog' } });
  await workbench.openCase(folder);
  await workbench.run(/^Failed/);
  await expect(workbench.runStatus).toContainText('leapfrog');
  await workbench.showTab('Problems');
  await expect(workbench.page.getByRole('list', { name: 'Problems' })).toContainText('leapfrog');
  await workbench.button('Show the log').click();
  await expect(workbench.page.getByRole('log')).not.toBeEmpty();
  await expect(workbench.legend).toBeHidden();
});

test('a run that did not converge never looks like a success', async ({ workbench, agent }) => {
  const folder = await buildCantilever(agent, { overrides: { end_time: 3 } });
  changeSolver(folder, {
    analysis_type: 'non_linear',
    max_iteration: 2,
    residual_relative_tolerance: 1e-30,
    residual_absolute_tolerance: 1e-30,
  });
  await workbench.openCase(folder);
  await workbench.run(/not converge/i);
  await expect(workbench.page.getByRole('img', { name: 'Not converged' })).toBeVisible();
  await expect(workbench.legend).toContainText('Step did not converge');
  await workbench.button('Show convergence').click();
  await expect(workbench.page.getByRole('figure', { name: 'Iterations' })).toContainText(
    'step 3: 2, not converged',
  );
});

test('a long run is followed across a reload, and can be cancelled @slow', async ({
  workbench,
  agent,
}) => {
  const options = { overrides: { end_time: 100_000 }, divisions: [60, 12] };
  await workbench.openCase(await buildCantilever(agent, options));
  await workbench.run(/Running Step \d+/);
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.vtu$/);
  await workbench.page.reload();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.vtu$/);
  const drawn = await workbench.viewport.getAttribute('data-drawn');
  await expect(workbench.viewport).not.toHaveAttribute('data-drawn', drawn ?? '');
  await expect(workbench.page.getByRole('contentinfo')).toContainText('1 run in progress');
  expect(await workbench.page.evaluate(() => document.getAnimations().length)).toBe(0);

  await workbench.button('Cancel').click();
  await workbench.expectRunStatus('Cancelled');
  await workbench.button('Load the full log').click();
  await expect(workbench.button('Load the full log')).toBeHidden();
  const log = workbench.page.getByRole('log');
  await expect(async () => {
    await log.evaluate((element) => element.scrollTo(0, 0));
    await expect(log).toContainText('Analysis -START-', { timeout: 500 });
  }).toPass();
});

test('a custom script is offered, and both answers stay @slow', async ({ workbench, agent }) => {
  const folder = await buildCantilever(agent);
  writeFileSync(path.join(folder, 'MainKratos.py'), DOUBLING_SCRIPT);
  const largest = workbench.page.getByTestId('legend-max');
  await workbench.openCase(folder);
  await workbench.button('Run').click();
  await expect(workbench.page.getByRole('dialog')).toContainText('may give another answer');
  await workbench.button('Run the data only').click();
  await expect(largest).toHaveText('4.31966e-4');
  await workbench.button('Run').click();
  await workbench.button('Run MainKratos.py').click();
  await expect(largest).toHaveText(/^8\.639\d*e-4$/);
  await workbench.page.getByRole('row').filter({ hasText: 'Converged' }).last().click();
  await expect(largest).toHaveText('4.31966e-4');
});

test('no unit is shown until the person says which @slow', async ({ workbench, agent }) => {
  const folder = await buildCantilever(agent);
  rmSync(path.join(folder, 'workbench.json'));
  await workbench.openCase(folder);
  await workbench.run();
  await expect(workbench.legend).toContainText('Magnitude');
  await expect(workbench.legend).not.toContainText('[');
  await workbench.button('mm, N, t, s').click();
  await expect(workbench.legend).toContainText('Magnitude [mm]');
  await expect(workbench.runStatus).not.toContainText('has changed');
});
