import path from 'node:path';
import { AROUND_DISC, blocks, oscillators, plateWithDisc } from '../support/coupled-cases';
import { tempFolder } from '../support/service';
import { expect, test } from './fixture';

test('an FSI case shows both its bodies, and its coupling iterations @slow', async ({
  workbench,
  agent,
}) => {
  const directory = tempFolder('fsi');
  await agent.call('create_fsi_project', {
    directory,
    fluid_divisions: [16, 6],
    end_time: 0.5,
    ramp_time: 0.5,
  });
  await workbench.openCase(directory);
  await workbench.run(/^Converged in 5 steps/);
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.vtu$/);
  await workbench.showTab('Convergence');
  await expect(workbench.page.locator('.convergence-plots')).toContainText('Iterations');
});

test('both blocks of a CoSimulation are drawn', async ({ workbench, agent }) => {
  const { case_dir } = await agent.call('create_cosim_project', await blocks(agent));
  await workbench.openCase(case_dir);
  await workbench.run(/^Converged in 2 steps/);
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.vtu$/);
  // The far end of B, which moves twice as much as A.
  await expect(workbench.legend).toContainText('8.589');
});

test('solvers without a mesh run, and plot their iterations @slow', async ({
  workbench,
  agent,
}) => {
  const { case_dir } = await agent.call('create_cosim_project', oscillators());
  await workbench.command('Open a case by its path');
  await workbench.enter('Folder path', case_dir);
  await workbench.run(/^Converged in 50 steps/);
  await workbench.showTab('Convergence');
  await expect(workbench.page.locator('.convergence-plots')).toContainText('Iterations');
});

test('the timeline spans the stages @slow', async ({ workbench, agent }) => {
  const directory = tempFolder('stages');
  const stages = ['light', 'heavy'].map((name) => ({ name, template: 'structural_static' }));
  await agent.call('create_multistage_project', { directory, stages, create_demo_mesh: true });
  const parameters_file = path.join(directory, 'ProjectParameters.json');
  for (const [stage, modulus] of Object.entries({ light: 1e6, heavy: 2e6 })) {
    const load = {
      kind: 'line_load',
      model_part: 'Structure.right',
      modulus,
      direction: [0, -1, 0],
    };
    await agent.call('add_boundary_condition', { parameters_file, stage, ...load });
  }
  await workbench.openCase(directory);
  await workbench.run(/^Converged in 2 steps/);
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.vtu$/);
  await expect(workbench.legend).toContainText('Stage 2');
});

test('a remeshed plate shows its field @slow', async ({ workbench, agent }) => {
  const { case_dir, parameters_file } = await plateWithDisc(agent);
  await agent.call('add_remeshing_process', { parameters_file, ...AROUND_DISC });
  await workbench.openCase(case_dir);
  await workbench.run();
  await expect(workbench.viewport).toHaveAttribute('data-drawn', /\.vtu$/);
  await expect(workbench.legend).toContainText('TEMPERATURE');
});
