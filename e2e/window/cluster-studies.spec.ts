import { gridStage, TIP, writePipeline } from '../support/pipelines';
import { buildCantilever } from '../support/reference-cases';
import { startSlurm } from '../support/slurm';
import { expect, test as base } from './fixture';

const SOLVED = { timeout: 120_000 };

const test = base.extend<{ cluster: Awaited<ReturnType<typeof startSlurm>> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
  cluster: async ({}, provide) => {
    const cluster = await startSlurm();
    await provide(cluster);
    await cluster.stop();
  },
  environment: ({ cluster }, provide) => provide(cluster.env),
});

test('a study and a pipeline go through Slurm @slow', async ({ workbench, agent, cluster }) => {
  test.setTimeout(240_000);
  const { page } = workbench;
  const completedJobs = async () =>
    (await cluster.command('squeue', '--noheader', '--states=COMPLETED')).split('\n');
  const folder = await buildCantilever(agent);
  writePipeline(folder, {
    mesh: gridStage(),
    solve: { kind: 'solve', mesh: 'mesh', responses: [TIP] },
  });
  await workbench.openCase(folder);

  await workbench.command('New study');
  await page.getByRole('radio', { name: 'Latin hypercube' }).click();
  await workbench.fill('Samples', 2);
  await page.getByRole('radio', { name: 'Through Slurm' }).click();
  await workbench.fill('Partition', 'debug');
  await workbench.button('Start the study').click();
  const variants = page.getByRole('table', { name: 'Variants' }).getByRole('row');
  await expect(variants.filter({ hasText: 'Converged' })).toHaveCount(2, SOLVED);
  await expect.poll(completedJobs).toHaveLength(2);

  await workbench.button('Pipelines…').click();
  await workbench.button('beam').click();
  await workbench.dialog.getByRole('button', { name: 'Run with options…' }).click();
  await page.getByText('Override where the file says they run').click();
  await expect(page.getByRole('textbox', { name: 'Partition' })).toHaveValue('debug');
  await workbench.button('Run').last().click();
  await expect(page.getByRole('button', { name: 'solve: succeeded' })).toBeVisible(SOLVED);
  await expect.poll(completedJobs).toHaveLength(3);
});
