import { buildMpiCantilever } from '../support/mpi-case';
import { buildCantilever, makeEndless } from '../support/reference-cases';
import { expect, test } from './fixture';

test.use({ environment: { KRATOS_WORKBENCH_CORES: '2' } });

test('a job waits its turn in view, and each rank has a log @slow', async ({
  workbench,
  agent,
}) => {
  const case_dir = await buildMpiCantilever(agent);
  await workbench.openCase(case_dir);
  const endless = makeEndless(await buildCantilever(agent));
  const { job_id } = await agent.call('run_simulation', { case_dir: endless });
  await agent.call('run_simulation', { case_dir, mpi_ranks: 2, isolate: true });

  const { page } = workbench;
  await expect(page.getByRole('contentinfo')).toContainText('1 run in progress, 1 queued');
  await page.getByRole('row').filter({ hasText: 'Queued' }).click();
  await workbench.expectRunStatus(/waits for 2 of 2 cores/);

  await agent.call('job_cancel', { job_id });
  await workbench.expectRunStatus(/Converged/);
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.vtu$/);
  await workbench.showTab('Log');
  const log = page.getByTestId('dock').getByRole('log');
  await expect(log).toContainText('Analysis -END-');
  await workbench.choose('Rank', 'Rank 1');
  await expect(log).not.toContainText('Analysis -END-');
  await expect(log).not.toBeEmpty();
});
