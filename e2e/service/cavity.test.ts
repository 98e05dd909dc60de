import { expect, test } from 'vitest';
import { useService } from '../support/fixtures';
import { solveCleanly } from '../support/presets';

const workbench = useService();

// Ghia, Ghia and Shin (1982), table I at Re 100: u on the vertical centre line, by 128 y.
// prettier-ignore
const GHIA = [
  [0, 0], [7, -0.03717], [8, -0.04192], [9, -0.04775], [13, -0.06434], [22, -0.1015],
  [36, -0.15662], [58, -0.2109], [64, -0.20581], [79, -0.13641], [94, 0.00332], [109, 0.23151],
  [122, 0.68717], [123, 0.73722], [124, 0.78871], [125, 0.84123], [128, 1],
];

test("the cavity's centre line is within 3 % of the lid's speed of Ghia's", async () => {
  const { agent } = workbench;
  const { job_id } = await solveCleanly(agent, { preset: 'lid-driven-cavity' });
  const line = {
    points: [
      [0.5, 0],
      [0.5, 1],
    ],
    num_samples: 129,
  };
  const { samples } = await agent.call('results_line', { job_id, variable: 'VELOCITY_X', ...line });
  expect(samples).toHaveLength(129);
  for (const [place, speed] of GHIA) {
    expect(Math.abs(samples[place].value - speed), `at ${place}/128`).toBeLessThan(0.03);
  }
  const { balance } = await agent.call('results_integrate', { job_id, quantity: 'flow_rate' });
  expect(balance.relative_imbalance).toBe(0);
});
