import { expect, test } from '@playwright/test';
import { buildCantilever } from '../support/reference-cases';
import { connectAgent, startService, tempFolder } from '../support/service';
import { startSlurm } from '../support/slurm';
import { openTunnel } from '../support/tunnel';
import { launchWindow } from './launch';
import { WorkbenchWindow } from './workbench-window';

test.skip(Boolean(process.env.KRATOS_WORKBENCH_TEST_BROWSER), 'Only the app attaches to a service');

const cleanUps: (() => unknown)[] = [];
test.afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).toReversed()) await cleanUp();
});

test('the app runs a case on Slurm, through a tunnel that drops meanwhile', async () => {
  const cluster = await startSlurm();
  cleanUps.push(cluster.stop);
  const service = await startService({ env: cluster.env });
  cleanUps.push(service.stop);
  const agent = await connectAgent(service.home);
  cleanUps.push(agent.close);
  await agent.call('case_open', { case_dir: await buildCantilever(agent) });
  const tunnel = await openTunnel(service.url);
  cleanUps.push(tunnel.close);
  const { page, close } = await launchWindow(tempFolder('home'), {
    KRATOS_WORKBENCH_URL: service.guiUrl.replace(service.url, tunnel.url),
  });
  cleanUps.push(close);
  await page.setViewportSize({ width: 1280, height: 720 });
  const workbench = new WorkbenchWindow(page);
  const { dialog } = workbench;
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /mesh\.mdpa$/);

  await cluster.command('scontrol', 'update', 'partition=debug', 'maxtime=10');
  await workbench.button('Run with options…').click();
  await dialog.getByRole('radio', { name: 'Through Slurm' }).click();
  await workbench.fill('Partition', 'nope');
  await workbench.fill('Threads', 2);
  await workbench.enter('Time limit', 20);
  await expect(dialog).toContainText('Invalid partition name');
  await workbench.enter('Partition', 'debug');
  await workbench.expectRunStatus(/cannot start: it asks for more time/);
  await expect(workbench.region('Properties')).toContainText(/Slurm state\s*PENDING/);
  await workbench.command('Switch between the light and dark themes');

  tunnel.close();
  await cluster.command('scontrol', 'update', 'partition=debug', 'maxtime=30');
  const [{ job_id }] = (await agent.call('job_list', {})).jobs;
  const job = await agent.call('job_status', { job_id, wait_seconds: 60 });
  expect(job).toMatchObject({ outcome: 'converged', isolated: true, extra: { omp_threads: 2 } });
  await tunnel.reopen();
  await workbench.expectRunStatus(/^Converged in/);
  await expect(workbench.legend).toContainText(/DISPLACEMENT/i);
  await expect(workbench.region('Properties')).toContainText(/Slurm state\s*COMPLETED/);

  await workbench.command('Connect an agent');
  await dialog.getByRole('radio', { name: 'HTTP' }).click();
  await expect(dialog).toContainText(`${tunnel.url}/mcp`);
});
