import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever } from '../support/reference-cases';
import { tempFolder } from '../support/service';
import { expect, test } from './fixture';

test('a run saves checkpoints, resumes, runs again and is deleted @slow', async ({
  workbench,
  agent,
}) => {
  const { page } = workbench;
  const { case_dir } = await agent.call('create_project', {
    preset: 'transient-conduction',
    overrides: { end_time: 4 },
    directory: tempFolder(),
  });
  await workbench.openCase(case_dir);
  await workbench.treeRow('Solver').click();
  await workbench.button('Checkpoints…').click();
  await workbench.fill('Save every', 3);
  await workbench.button('Save').click();
  await workbench.run(/^Converged in 8 steps/);
  const properties = workbench.region('Properties');
  await expect(properties).toContainText(/Disk use[\d.]+ kB, [\d.]+ kB in checkpoints/);

  await workbench.button('Resume…').click();
  await workbench.choose('Checkpoint', 'Step 3, time 1.5 s');
  await workbench.fill('End time', 5);
  await workbench.button('Resume').click();
  await workbench.expectRunStatus(/^Converged in 7 steps/);

  await workbench.button('Run again').click();
  await expect(properties).toContainText('Repeats');
  await workbench.expectRunStatus(/^Converged in 7 steps/);
  await expect(workbench.legend).toContainText('TEMPERATURE');

  await workbench.button('Delete the run…').click();
  await expect(page.getByRole('dialog')).toContainText(/This frees .* in 3 runs/);
  await workbench.button('Delete').click();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.mdpa$/);
  const runs = page.getByRole('row').filter({ hasText: 'Converged' });
  await expect(runs).toHaveCount(2);

  await runs.first().click();
  await expect(workbench.legend).toContainText('TEMPERATURE');
  const [{ job_id }] = (await agent.call('job_list')).jobs;
  await agent.call('job_delete', { job_id });
  await expect(runs).toHaveCount(1);
  await expect(workbench.legend).toBeHidden();
});

test('a run takes in a file from outside its case @slow', async ({ workbench, agent }) => {
  const file = path.join(tempFolder(), 'loads.txt');
  writeFileSync(file, 'measured');
  await workbench.openCase(await buildCantilever(agent));
  await workbench.button('Run with options…').click();
  const submit = workbench.dialog.getByRole('button', { name: 'Run', exact: true });
  await workbench.fill('Outside files', `${file} -> ../loads.txt`);
  await submit.click();
  await expect(workbench.dialog.getByRole('alert')).toContainText('../loads.txt');
  await workbench.fill('Outside files', `${file} -> data/loads.txt`);
  await submit.click();
  await workbench.expectRunStatus(/^Converged in/);
  const [{ job_id }] = (await agent.call('job_list')).jobs;
  const { case_dir } = await agent.call('job_status', { job_id });
  expect(readFileSync(path.join(case_dir, 'data/loads.txt'), 'utf8')).toBe('measured');
});
