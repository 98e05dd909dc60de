import { buildCantilever } from '../support/reference-cases';
import { runCantileverTogether } from './agent-steps';
import { AGENT_NAME, expect, test } from './fixture';

test('an agent builds and runs the cantilever while the window shows it deformed', async ({
  workbench,
  agent,
}) => {
  await runCantileverTogether(workbench, agent);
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
