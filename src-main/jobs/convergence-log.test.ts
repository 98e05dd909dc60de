import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readConvergenceLog } from './convergence-log';

const LOG = `::[KSM Simulation]:: : STEP:  4
RESIDUAL CRITERION:  :: [ Obtained ratio = 29.7266; Expected ratio = 1e-06; Absolute norm = 479500; Expected norm =  1e-09]
DISPLACEMENT CRITERION:  :: [ Obtained ratio = 0.0646052; Expected ratio = 1e-08; Absolute norm = 0.0172406; Expected norm =  1e-14]
RESIDUAL CRITERION:  :: [ Obtained ratio = -nan; Expected ratio = 1e-06; Absolute norm = -nan; Expected norm =  1e-09]
DISPLACEMENT CRITERION:  :: [ Obtained ratio = 0.00196597; Expected ratio = 1e-08; Absolute norm = 0.000524371; Expected norm =  1e-14]
`;

test('criteria that take turns in the log are told apart', async () => {
  const folder = await mkdtemp(path.join(tmpdir(), 'log-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = path.join(folder, 'stdout.log');
  await writeFile(file, LOG);
  const { steps } = await readConvergenceLog({ file });
  expect(steps[0].criteria).toEqual([
    { name: 'RESIDUAL', ratios: [29.7266, null], tolerance: 1e-6 },
    { name: 'DISPLACEMENT', ratios: [0.0646052, 0.00196597], tolerance: 1e-8 },
  ]);
});
