import { buildCantilever, CANTILEVER_TIP } from '../support/reference-cases';
import { AGENT_NAME, expect, test } from './fixture';
import { findColor } from './pixels';

test('an agent builds and runs the cantilever while the window shows it deformed', async ({
  workbench,
  agent,
}) => {
  const case_dir = await buildCantilever(agent);
  const { job_id } = await agent.call('run_simulation', { case_dir, wait_seconds: 60 });
  const tip = await agent.call('results_probe', {
    job_id,
    variable: 'DISPLACEMENT_Y',
    point: CANTILEVER_TIP.point,
  });
  expect(tip.value).toBeCloseTo(CANTILEVER_TIP.deflection, 7);

  await workbench.expectRunStatus(/^Converged in/);
  await expect(workbench.viewport).toHaveAttribute('data-drawn', tip.file);
  await expect(workbench.legend).toContainText('DISPLACEMENT');
  await expect(workbench.page.getByTestId('legend-max')).toHaveText('4.31966e-4');
  await expect(workbench.page.getByTestId('legend-warp')).toHaveText('× 200');
  await expect(workbench.page.getByRole('log')).toContainText('Analysis -END-');

  // The root is blue and the tip red. Magnified 200 times, the tip hangs by about 8 % of the span.
  const [root, end] = [
    await findColor(workbench.viewport, 'blue'),
    await findColor(workbench.viewport, 'red'),
  ];
  expect(Math.min(root.count, end.count)).toBeGreaterThan(2000);
  expect((end.y - root.y) / (end.x - root.x)).toBeCloseTo(0.088, 1.7);

  await workbench.enter('Node id', tip.node_id);
  expect((await workbench.readProbe('DISPLACEMENT [m]')).Y).toBeCloseTo(tip.value, 12);

  await expect(workbench.page.getByRole('contentinfo')).toContainText(AGENT_NAME);
  await workbench.page.reload();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', tip.file);
});

test("an agent's run of another case is offered, not forced @slow", async ({
  workbench,
  agent,
}) => {
  await workbench.openExample('Heated plate');
  const case_dir = await buildCantilever(agent);
  await agent.call('run_simulation', { case_dir, wait_seconds: 60 });
  await expect(workbench.region('Notifications')).toContainText(`${AGENT_NAME} started a run`);
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /heated-plate.*\.mdpa$/);
  await workbench.button('Show').click();
  await expect(workbench.legend).toContainText('DISPLACEMENT');
});

test('"Connect an agent" has set-ups to copy, and the feed says who did what', async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  await page.getByRole('banner').getByRole('button', { name: 'Connect an agent' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('tab')).toHaveText(['Claude Code', 'Cursor', 'VS Code']);
  await expect(dialog).toContainText('claude mcp add');
  await dialog.getByRole('radio', { name: 'HTTP' }).click();
  await expect(dialog).toContainText('--transport http');
  await workbench.showTab('Cursor');
  await dialog.getByRole('button', { name: /^Copy/ }).first().click();
  await expect(workbench.button('Copied')).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(JSON.parse(copied)).toHaveProperty('mcpServers');

  await agent.refusal('job_status', { job_id: '<b>none</b>' });
  await expect(dialog).toContainText(`Connected: ${AGENT_NAME}`);
  await dialog.getByRole('button', { name: 'Close' }).click();
  const { feed } = workbench;
  await workbench.showFeed();
  await expect(feed.getByRole('listitem').first()).toContainText(AGENT_NAME);
  await expect(feed.getByRole('listitem').first()).toContainText('<b>none</b>');
});
