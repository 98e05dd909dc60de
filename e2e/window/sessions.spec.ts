import { editJson } from '../support/reference-cases';
import { AGENT_NAME, expect, test } from './fixture';
import { buildRamp, RAMP_TIP, tipPixel } from './live';

test('an engineer and an agent steer one live solver', async ({ workbench, agent }) => {
  const { page, transport } = workbench;
  await workbench.showFeed();
  const { session_id } = await agent.call('session_start', { case_dir: await buildRamp(agent) });
  const call = (tool: string, input = {}) => agent.call(tool, { session_id, ...input });
  await call('session_advance', { steps: 2 });
  await call('session_snapshot', { name: 'two steps' });
  await workbench.expectLiveFrame(await call('session_status'));

  // Eight steps are over before anyone could pause them, so the agent tries far smaller ones.
  await call('session_set_parameters', { time_step: 1e-6 });
  const advancing = call('session_advance', { until_time: 1, output: false });
  await expect(transport).toContainText(`${AGENT_NAME} is advancing`);
  await workbench.button('Pause').click();
  const paused = await advancing;
  expect(paused.stop_reason).toBe('paused');
  await expect(transport).toContainText(`Step ${paused.step} ·`);
  await workbench.expectLiveFrame(await call('session_status'));

  const tip = await tipPixel(workbench, agent);
  await page.mouse.click(tip.x - 1, tip.y + 1);
  await expect(workbench.probe).toContainText('Node 105');
  await workbench.enter('LINE_LOAD modulus', '3.0e6*t');
  await expect(workbench.probe).toContainText('changed');

  await expect
    .poll(async () => (await agent.call('view_get')).selection)
    .toMatchObject({ kind: 'node', id: 105, coordinates: [5, 0.5, 0] });
  const { entries } = await agent.call('activity_list');
  const change = entries.find((entry) => entry.actor.kind === 'engineer');
  expect(JSON.parse(change.arguments).load.modulus).toBe('3.0e6*t');
  for (let step = 0; step < 2; step++) {
    await agent.call('session_advance');
    const { id, time, values } = await agent.call('session_inspect_node');
    expect(id).toBe(105);
    expect(values.DISPLACEMENT[1] / (3 * time * RAMP_TIP.deflection)).toBeCloseTo(1, 4);
  }

  await call('session_rewind', { name: 'two steps' });
  await expect(transport).toContainText('Rewound');
  expect(await call('session_advance', { until_time: 1 })).toMatchObject({
    step: 8,
    finished: true,
  });
  const { values } = await agent.call('session_inspect_node');
  expect(values.DISPLACEMENT[1]).toBeCloseTo(RAMP_TIP.deflection, 8);
  await workbench.expectLiveFrame(await call('session_status'));
  await expect(page.getByRole('textbox', { name: 'DISPLACEMENT_Y' })).toHaveValue(/^-0\.00786675/);
  await expect(page.getByRole('textbox', { name: 'LINE_LOAD modulus' })).toHaveValue('1.0e6*t');

  for (const [text, actor] of [
    ['Start a live session', AGENT_NAME],
    ['Pause the solver', 'You'],
    ['Set LINE_LOAD on Structure.right to 3.0e6*t', 'You'],
    ['Rewind the solver to “two steps”', AGENT_NAME],
  ]) {
    await expect(workbench.feedEntry(text).locator('strong')).toHaveText(actor);
  }
  await expect(workbench.feedEntry('Inspect your selection').first()).toContainText(AGENT_NAME);
  await expect(workbench.feedEntry('Rewind').getByRole('button')).toHaveCount(0);
});

test('the engineer steps, watches, fixes a node, rewinds and reloads @slow', async ({
  workbench,
  agent,
}) => {
  const { page, transport } = workbench;
  const value = (name: string) => page.getByRole('textbox', { name, exact: true });
  await workbench.openCase(await buildRamp(agent));
  await workbench.button('Live session').click();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /^session:/);
  await expect(page.getByRole('contentinfo')).toContainText('1 live session');
  await workbench.enter('Node id', RAMP_TIP.node);
  await workbench.button('Watch DISPLACEMENT_Y').click();
  await workbench.button('Add a watch').click();
  await page.getByRole('radio', { name: 'Reaction sum' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Variable' }).click();
  await page.getByRole('option', { name: 'REACTION_Y' }).click();
  await workbench.choose('Part', 'Structure.left');
  await page.getByRole('textbox', { name: 'Stop above' }).fill('2.4e5');
  await workbench.button('Add').click();

  await workbench.button('Step').click();
  await expect(value('DISPLACEMENT_Y')).toHaveValue(/^-9\.833\d*e-4$/);
  const builds = await workbench.viewport.getAttribute('data-geometry-builds');
  await workbench.enter('Run to time', 0.25);
  await expect(transport).toContainText('Step 2 ·');
  await workbench.button('Play').click();
  await expect(transport).toContainText(/Stopped: sum of REACTION_Y.*Step 4 ·/);
  const reaction = page.getByRole('figure', { name: 'sum of REACTION_Y' });
  await expect(reaction).toContainText(/step 4: 250000(\.\d)? N/);
  await workbench.choose('Plot against', 'Against DISPLACEMENT_Y at node 105');
  await expect(page.getByRole('figure')).toHaveCount(1);
  await expect(reaction).toHaveAttribute('data-points', '4');

  await workbench.button('Snapshots').click();
  await workbench.enter('Snapshot name', 'half');
  await expect(page.getByRole('button', { name: /^half/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await workbench.button('Fix DISPLACEMENT_Y').click();
  await expect(workbench.button('Free DISPLACEMENT_Y')).toBeVisible();
  await workbench.enter('DISPLACEMENT_Y', -0.001);
  await workbench.button('Step').click();
  await expect(workbench.probe).toContainText('Step 5');
  await expect(value('DISPLACEMENT_Y')).toHaveValue('-0.001');
  await page.getByRole('button', { name: 'Release DISPLACEMENT_Y' }).click();
  await workbench.button('Step').click();
  await expect(value('DISPLACEMENT_Y')).toHaveValue(/^-0\.0059000/);

  await workbench.button('Snapshots').click();
  await page.getByRole('button', { name: /^half/ }).click();
  await expect(reaction).toHaveAttribute('data-points', '4');
  await page.getByRole('radio', { name: 'Element' }).click();
  await workbench.enter('Element id', 1);
  await workbench.enter('YOUNG_MODULUS', '1.05e11');
  await workbench.button('Play').click();
  await expect(transport).toContainText('Reached the end time');
  await expect(page.getByTestId('legend-max')).toHaveText(/^0\.0157/);
  await expect(workbench.viewport).toHaveAttribute('data-geometry-builds', builds ?? '');

  const status = await agent.call('session_status');
  expect(status.isolated).toBe(true);
  await page.reload();
  await workbench.expectLiveFrame(status);
  await expect(reaction).toHaveAttribute('data-points', '8');
  await workbench.enter('End time', 1e6);
  await workbench.button('Play').click();
  await expect(transport).toContainText('You are advancing');
  await workbench.button('Pause').click();
  await expect(transport).toContainText('Paused by');
  const paused = await agent.call('session_status');
  await workbench.expectLiveFrame(paused);
  await expect(reaction).toHaveAttribute('data-points', String(paused.step));
  await workbench.button('Close the session').click();
  await expect(workbench.sessionStatus).toContainText('This session is closed');
});

test('an unconverged step is retried, and a killed solver says why @slow', async ({
  workbench,
  agent,
}) => {
  const { page, transport, sessionStatus } = workbench;
  const case_dir = await buildRamp(agent);
  editJson(case_dir, ({ solver_settings }) =>
    Object.assign(solver_settings, {
      analysis_type: 'non_linear',
      max_iteration: 2,
      residual_relative_tolerance: 1e-30,
      residual_absolute_tolerance: 1e-30,
    }),
  );
  const { pid } = await agent.call('session_start', { case_dir });
  await workbench.button('Play').click();
  await expect(sessionStatus).toContainText('Step 1 did not converge');
  await expect(sessionStatus).not.toContainText('session_rewind');
  await expect(workbench.legend).toContainText('Step did not converge');
  await workbench.showTab('Convergence');
  await expect(page.getByRole('figure', { name: 'Iterations' })).toContainText('not converged');
  const iterations = page.getByRole('figure', { name: 'Ratio by iteration' });
  await expect(iterations).toContainText(/step 1, not converged.*residual .*\(tolerance 1e-30\)/);
  await expect(iterations).toHaveAttribute('data-points', '2');

  await workbench.button('Go back to the last good step and halve the time step').click();
  await expect(page.getByRole('textbox', { name: 'Time step' })).toHaveValue('0.0625');
  await expect(transport).toContainText('Step 0 ·');
  await expect(sessionStatus).toBeEmpty();
  await workbench.button('Step').click();
  await expect(workbench.legend).toContainText('t = 0.0625');
  await workbench.showTab('Log');
  await expect(page.getByRole('log')).toContainText('0.0625');

  process.kill(pid, 'SIGKILL');
  await expect(sessionStatus).toContainText(/This session is dead.*SIGKILL/);
  await expect(sessionStatus.getByRole('group', { name: 'End of the log' })).toContainText(
    '0.0625',
  );
  await workbench.button('Start a new session').click();
  await expect(workbench.button('Play')).toBeEnabled();
});
