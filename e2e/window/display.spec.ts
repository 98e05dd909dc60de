import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever, editJson, makeEndless } from '../support/reference-cases';
import { expect, test } from './fixture';
import { findColor } from './pixels';

/** A quarter of a ring as one eight-node cell, with one value at each node. */
function ring(name: string, values: string) {
  const points = '1 0 0  2 0 0  0 2 0  0 1 0  1.5 0 0  1.41421 1.41421 0  0 1.5 0  .70711 .70711 0';
  return `# vtk DataFile Version 4.0\nRing\nASCII\nDATASET UNSTRUCTURED_GRID
POINTS 8 float\n${points}\nCELLS 1 9\n8 0 1 2 3 4 5 6 7\nCELL_TYPES 1\n23
POINT_DATA 8\nFIELD FieldData 1\n${name} 1 8 float\n${values}\n`;
}

async function shoot(page, name: string) {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

test('two runs share one scale, in the units chosen, and agents see the same', async ({
  workbench,
  agent,
}) => {
  const { page, legend, viewport } = workbench;
  const case_dir = await buildCantilever(agent, { modulus: '1e6*t', overrides: { end_time: 4 } });
  const long = await agent.call('run_simulation', { case_dir, wait_seconds: 60 });
  editJson(case_dir, (parameters) => (parameters.problem_data.end_time = 2));
  const short = await agent.call('run_simulation', { case_dir, wait_seconds: 60 });
  await agent.call('view_set', { job_id: long.job_id, step: 1 });
  const [largest, warp] = [page.getByTestId('legend-max'), page.getByTestId('legend-warp')];
  await expect(largest).toHaveText('4.31966e-4');

  await workbench.button('Display options').click();
  await workbench.choose('Length unit', 'mm');
  await workbench.choose('Bands', '8');
  await workbench.choose('Undeformed model', 'Wireframe');
  await page.getByRole('checkbox', { name: 'Minimum and maximum markers' }).check();
  await page.getByRole('checkbox', { name: 'Colour range over all steps' }).check();
  await expect(legend).toContainText('Range of all steps');
  await expect(legend.getByRole('listitem').first()).toHaveText('1.728');
  await shoot(page, 'options');
  await page.keyboard.press('Escape');
  expect((await findColor(viewport, 'red')).count).toBe(0);
  await expect(largest).toHaveText('0.431966');
  await expect(page.getByTestId('marker-max')).toHaveText('Max 0.431966 mm');

  const dot = await page.getByTestId('marker-max').locator('i').boundingBox();
  await page.mouse.click(dot.x + 3, dot.y + 4);
  await page.mouse.move(dot.x + 2, dot.y + 4);
  await expect(page.getByTestId('hover-value')).toContainText('0.431966 mm Node');
  expect((await workbench.readProbe('DISPLACEMENT [mm]')).Magnitude).toBeCloseTo(0.431966, 6);

  await workbench.command('Compare with another run');
  await shoot(page, 'choosing');
  await page.keyboard.press('Enter');
  const beside = workbench.region('Compared run');
  await expect(beside).toContainText('0 to 0.431966 mm');
  const view = await agent.call('view_set', { step: 4, range: 'step' });
  expect(view).toMatchObject({ bands: 8, units: { length: 'mm' }, range_kind: 'step' });
  expect(view.compared).toEqual({ job_id: short.job_id, step: 2, time: 2 });
  expect(view.range[1]).toBeCloseTo(4 * 4.31966e-4, 8);
  await expect(beside).toContainText('Nearest step: the times differ');
  await expect(beside.getByTestId('marker-max')).toHaveText(/^Max 0\.86393\d mm$/);
  await expect(warp).toHaveText('× 50');
  expect((await findColor(viewport, 'red')).count).toBeGreaterThan(300);
  expect((await findColor(beside, 'red')).count).toBe(0);
  await shoot(page, 'comparing');

  await agent.call('view_set', { step: 2 });
  await beside.dragTo(beside, {
    sourcePosition: { x: 200, y: 90 },
    targetPosition: { x: 260, y: 120 },
  });
  const [left, right] = [await findColor(viewport, 'red'), await findColor(beside, 'red')];
  expect(Math.hypot(left.x - right.x, left.y - right.y)).toBeLessThan(2);
  await workbench.command('Switch between the light and dark themes');
  await agent.call('view_set', { field: 'VON_MISES_STRESS', units: { stress: 'MPa' } });
  await expect(legend).toContainText('[MPa]');
  await shoot(page, 'comparing-dark');
  await expect(agent.call('view_set', { compare_job_id: long.job_id })).rejects.toThrow(/on show/);
  await workbench.button('Stop comparing').click();
  await expect(beside).toBeHidden();
});

test('a quadratic cell is round, and each kind of bad step is explained @slow', async ({
  workbench,
  agent,
}) => {
  const { page, legend, viewport } = workbench;
  const folder = await buildCantilever(agent);
  const steps = [
    ring('TEMPERATURE', '9 9 9 9 9 9 9 9'),
    ring('TEMPERATURE', '1 4 4 1 2.25 4 2.25 1'),
    ring('TEMPERATURE', '1 2 3 4 5 6 7 8').slice(0, -9),
    ring('PRESSURE', '100 200 200 100 150 200 150 100'),
    ring('TEMPERATURE', 'nan nan nan nan nan nan nan nan'),
  ];
  steps.forEach((text, index) => writeFileSync(path.join(folder, `ring_${index + 1}.vtk`), text));
  await workbench.openCase(folder);
  await workbench.treeRow('ring').click();
  await expect(legend).toContainText('No finite value at 8 nodes');
  await expect(page.getByTestId('legend-max')).toBeHidden();

  await workbench.button('First frame').click();
  await expect(viewport).toHaveAttribute('data-drawn', /ring_1/);
  await agent.call('view_set', { field: 'TEMPERATURE', range: [0, 9], curved: false });
  const straight = await findColor(viewport, 'red');
  await workbench.command('Curved quadratic faces');
  // Archimedes: a parabola's segment is 4/3 of its triangle.
  const [kite, triangle] = [3 * Math.SQRT1_2, 1.5];
  const growth = (triangle + (4 / 3) * (kite - triangle)) / kite;
  expect((await findColor(viewport, 'red')).count / straight.count).toBeCloseTo(growth, 1.5);

  await workbench.button('Play or pause').click();
  await expect(page.locator('.viewer-message')).toContainText('ring_3.vtk');
  await shoot(page, 'truncated');
  await workbench.button('Next frame').click();
  await expect(legend).toContainText('This result has no TEMPERATURE');
  await expect(legend.getByRole('listitem').first()).toHaveText('200');
  await shoot(page, 'absent');

  await workbench.button('First frame').click();
  await workbench.button('Next frame').click();
  const view = await agent.call('view_set', { range: 'all_steps' });
  expect(view).toMatchObject({ range: [1, 9], range_files_left_out: 1 });
  await expect(legend).toContainText('Without 1 unreadable file');
  await agent.call('view_set', { range: 'step', bands: 10, extremes: true });
  await shoot(page, 'curved');

  await workbench.button('Next frame').click();
  await expect(workbench.button('Try again')).toBeVisible();
  writeFileSync(path.join(folder, 'ring_3.vtk'), ring('TEMPERATURE', '1 2 3 4 5 6 7 8'));
  await workbench.button('Try again').click();
  await expect(page.getByTestId('legend-max')).toHaveText('8');
});

test("a live session's range keeps the steps seen, in the units chosen @slow", async ({
  workbench,
  agent,
}) => {
  const case_dir = await buildCantilever(agent, { modulus: '1e6/t', overrides: { end_time: 4 } });
  const { session_id } = await agent.call('session_start', { case_dir });
  await agent.call('view_set', {
    session_id,
    range: 'all_steps',
    extremes: true,
    units: { length: 'mm' },
  });
  for (let step = 1; step <= 2; step++) {
    await agent.call('session_advance', { session_id });
    await workbench.expectLiveFrame(await agent.call('session_status', { session_id }));
  }
  await expect(workbench.page.getByTestId('marker-max')).toHaveText(/^Max 0\.21\d+ mm$/);
  await expect(workbench.legend.getByRole('listitem').first()).toHaveText('0.432');
  await workbench.enter('Node id', 105);
  expect((await workbench.readProbe('DISPLACEMENT [mm]')).Magnitude).toBeCloseTo(0.216, 3);
  await shoot(workbench.page, 'live');
});

test('playback goes on into the steps that a run writes meanwhile @slow', async ({
  workbench,
  agent,
}) => {
  const case_dir = await buildCantilever(agent, { modulus: '10*t', divisions: [10, 2] });
  makeEndless(case_dir);
  await agent.call('run_simulation', { case_dir });
  await expect(workbench.region('Timeline')).toBeVisible({ timeout: 30_000 });
  await agent.call('view_set', { range: 'all_steps' });
  const before = await agent.call('view_get', {});
  await workbench.button('Play or pause').click();
  const later = async () => (await agent.call('view_get', {})).step;
  await expect.poll(later, { timeout: 40_000 }).toBeGreaterThan(before.step);
  await expect(workbench.button('Play or pause').locator('.lucide-pause')).toBeVisible();
  expect((await agent.call('view_get', {})).range[1]).toBeGreaterThan(before.range[1]);
});
