import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildPulsingChannel } from '../support/condition-cases';
import { cellOf, expectNear, exported, exportedRows, runPreset } from './analysis-steps';
import { expect, test } from './fixture';
import { buildRamp } from './live';

const shot = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });

test('a plate with a hole: the balance, the peak and the stress along the ligament', async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  await runPreset(workbench, agent, 'plate-with-hole');
  await workbench.showTab('Analysis');
  await expectNear(cellOf(page, 'Totals', 'All loads', 'Force X [N]'), 1e6, 1e-6);
  await expectNear(cellOf(page, 'Totals', 'All reactions', 'Force X [N]'), -1e6, 1e-6);
  await expectNear(cellOf(page, 'Totals', 'All loads', 'Moment Z [N·m]'), -0.5e6, 1e-6);
  await shot(page, 'totals');

  await agent.call('view_set', { field: 'NODAL_VON_MISES_STRESS' });
  await workbench.showTab('Extremes');
  await expectNear(cellOf(page, 'Extremes', 'Maximum', 'Value [Pa]'), 3e6, 0.02);
  await workbench.button('Maximum').click();
  expect((await workbench.readProbe('Reference position [m]')).y).toBeCloseTo(0.025, 9);
  await shot(page, 'extremes');

  await workbench.showTab('Path');
  await workbench.button('From the point clicked in the view').click();
  await workbench.enter('To (x, y, z)', '0, 0.075');
  const plot = page.getByRole('figure', { name: 'VON_MISES_STRESS' });
  await expect(plot).toContainText(/distance 0\.05 m:.*Averaged.*By element/);
  await expect(page.getByTestId('analysis-path')).toBeVisible();
  const [header, ...rows] = await exportedRows(plot);
  expect(header.slice(1, 4)).toEqual([
    'Distance [m]',
    'VON_MISES_STRESS: Averaged [Pa]',
    'VON_MISES_STRESS: By element [Pa]',
  ]);
  for (const [, distance, averaged] of rows.map((row) => row.map(Number))) {
    const q = (0.025 / (0.025 + distance)) ** 2;
    const [hoop, radial] = [1 + q / 2 + 1.5 * q ** 2, 1.5 * (q - q ** 2)];
    const kirsch = 1e6 * Math.sqrt(hoop ** 2 - hoop * radial + radial ** 2);
    expect(Math.abs(averaged / kirsch - 1)).toBeLessThan(0.03);
  }
  const image = await exported(plot, 'Export as an image');
  expect(image.toString('latin1', 1, 4)).toBe('PNG');
  writeFileSync(test.info().outputPath('exported.png'), image);
  await shot(page, 'path');

  const area = plot.locator('.u-over');
  const reset = plot.getByRole('button', { name: 'Reset the zoom' });
  const distanceAtLeft = async () => {
    await area.hover({ position: { x: 100, y: 20 } });
    return Number(/distance (\S+)/.exec(await plot.innerText())?.[1]);
  };
  expect(await distanceAtLeft()).toBeLessThan(0.01);
  const { x, y, width } = await area.boundingBox();
  await page.mouse.move(x + width / 2, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + 22, { steps: 3 });
  await page.mouse.up();
  await expect.poll(distanceAtLeft).toBeGreaterThan(0.025);
  await reset.click();
  await expect.poll(distanceAtLeft).toBeLessThan(0.01);
  await page.mouse.wheel(0, -200);
  await expect(reset).toBeVisible();
  await plot.getByRole('application', { name: 'Plot' }).press('0');
  await expect(reset).toBeHidden();
});

test('a heated bar: an interpolated value, the heat flow and the difference between runs @slow', async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  const { case_dir } = await runPreset(workbench, agent, 'thermal-bar');
  await workbench.showTab('Analysis');
  const heat = cellOf(page, 'Totals', 'ThermalModelPart.left', 'Heat in [W per m]');
  await expectNear(heat, 15 * 100 * 0.1, 1e-6);
  await shot(page, 'heat');
  await workbench.showTab('Point');
  await workbench.enter('At (x, y, z)', '0.123 0.04');
  await expectNear(cellOf(page, 'Value at the point', 'Value', 'Interpolated'), 87.7, 1e-6);
  await workbench.enter('At (x, y, z)', '0,5 0,1');
  await expect(page.getByRole('textbox', { name: 'At (x, y, z)' })).toHaveAttribute(
    'aria-invalid',
    'true',
  );

  await workbench.showTab('Compare');
  await expect(page.getByText('No other run to compare with')).toBeVisible();
  const { conditions } = await agent.call('case_conditions', { case_dir });
  const cold = conditions.find(({ model_part }) => model_part.endsWith('.right'));
  const parameters_file = path.join(case_dir, 'ProjectParameters.json');
  await agent.call('add_boundary_condition', {
    parameters_file,
    ...cold.arguments,
    value: 20,
    replace: cold.id,
  });
  await agent.call('run_simulation', { case_dir, wait_seconds: 60 });
  await expectNear(cellOf(page, 'Differences', 'Largest difference', 'Value'), 20, 1e-6);
  expect(await cellOf(page, 'Differences', 'Worst place', 'Value')()).toBe(1);
  await shot(page, 'compare');
});

test('a beam lists its modes, swings the one clicked, and rings at the first @slow', async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  await runPreset(workbench, agent, 'modal-beam');
  await workbench.showTab('Modes');
  await expectNear(cellOf(page, 'Modes', '1', 'Frequency [Hz]'), 41.776, 0.01);
  await expect(page.getByText('Mass 392.5 kg')).toBeVisible();
  const picture = async () => (await workbench.viewport.screenshot()).toString('base64');
  await workbench.button('2').click();
  await expect(workbench.legend).toContainText('Mode 2');
  await expect.poll(picture).not.toBe(await picture());
  await shot(page, 'modes');
  await workbench.showTab('Log');
  await expect.poll(async () => (await picture()) === (await picture())).toBe(true);
  await workbench.showTab('Modes');
  await expect(workbench.button('Stop')).toBeDisabled();

  await workbench.command('Close the case');
  await runPreset(workbench, agent, 'dynamic-cantilever', {
    time_step: 2 ** -10,
    end_time: 2 ** -3,
  });
  await workbench.showTab('Analysis');
  await workbench.showTab('Point');
  await workbench.enter('At (x, y, z)', '1, 0.025');
  const frequency = async () =>
    Number(/frequency (\S+) Hz/.exec(await page.getByTestId('frequency').innerText())?.[1]);
  await expectNear(frequency, 41.776, 0.03);
  await workbench.command('Switch between the light and dark themes');
  await shot(page, 'history');
});

test('totals follow a live session @slow', async ({ workbench, agent }) => {
  const { page } = workbench;
  const { session_id } = await agent.call('session_start', { case_dir: await buildRamp(agent) });
  await agent.call('session_advance', { session_id, steps: 2 });
  await workbench.showTab('Analysis');
  const reaction = cellOf(page, 'Totals', 'All reactions', 'Force Y [N]');
  await expectNear(reaction, 0.25 * 0.5e6, 1e-6);
  await agent.call('session_advance', { session_id, steps: 2 });
  await expectNear(reaction, 0.5 * 0.5e6, 1e-6);
});

test('a channel carries its inflow at every step @slow', async ({ workbench, agent }) => {
  const { page } = workbench;
  await runPreset(workbench, agent, 'channel-flow', { end_time: 0.5 });
  await workbench.showTab('Analysis');
  await expect(page.getByText('Relative imbalance')).toBeVisible();
  await shot(page, 'flow');
  await page.getByRole('radio', { name: 'Over time' }).click();
  const [, ...rows] = await exportedRows(page.getByRole('figure', { name: 'Flow out' }));
  expect(rows).toHaveLength(8);
  // The walls hold the inlet's corners, which takes one sixteenth off.
  for (const row of rows) expect(Math.abs(Number(row[2]))).toBeCloseTo((0.2 * 15) / 16, 4);
  await shot(page, 'flow-history');
  await page.getByRole('radio', { name: 'This step' }).click();
  await workbench.choose('Quantity', 'Lift and drag');
  await expect(page.getByRole('table', { name: 'Totals' })).toContainText('Drag [N per m]');
  await expect(page.getByText('give a reference area (the chord)')).toBeVisible();
  await shot(page, 'drag');

  await workbench.command('Close the case');
  await workbench.openCase(await buildPulsingChannel(agent));
  await workbench.run();
  await workbench.showTab('Analysis');
  await workbench.choose('Quantity', 'Lift and drag');
  await workbench.choose('Part to sum over', 'FluidModelPart.top');
  await page.getByRole('radio', { name: 'Over time' }).click();
  await workbench.enter('History from time', 0.5);
  await workbench.enter('Reference speed', 4);
  await workbench.enter('Reference chord', 0.2);
  const strouhal = async () =>
    Number(/Strouhal number ([\d.]+)/.exec(await page.getByTestId('frequency').innerText())?.[1]);
  await expectNear(strouhal, (3 * 0.2) / 4, 0.01);
  await shot(page, 'strouhal');

  // An aerofoil is no wall at rest, so the first answer is a refusal.
  await workbench.command('Close the case');
  await runPreset(workbench, agent, 'potential-flow');
  await workbench.showTab('Analysis');
  await expect(page.getByText('the body must be named')).toBeVisible();
  await workbench.choose('Part to sum over', 'FluidModelPart.Body2D_Body');
  await expectNear(cellOf(page, 'Totals', 'FluidModelPart.Body2D_Body', 'Cl'), 0.59481, 0.03);
});
