import { buildCantilever, CANTILEVER_TIP } from '../support/reference-cases';
import { AGENT_NAME, expect } from './fixture';
import { findColor } from './pixels';

/** An agent builds and runs the cantilever while the window shows it deformed. */
export async function runCantileverTogether(workbench, agent) {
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
}
