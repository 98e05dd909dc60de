import { expect, test } from 'vitest';
import { startSession, useService } from '../support/fixtures';
import { fix, grid, scalar, STEEL, writeCase } from '../support/physics-cases';

const workbench = useService();

test('an estimate corrects a bar under its weight, at changed inputs', async () => {
  const case_dir = writeCase({
    mesh: grid({ elementName: 'SmallDisplacementElement2D4N' }),
    values: { ...STEEL, POISSON_RATIO: 0 },
    processes: [fix('left'), scalar('domain', 'VOLUME_ACCELERATION_X', 10, { constrained: false })],
  });
  await workbench.agent.call('case_declare', {
    case_dir,
    inputs: { modulus: { kind: 'material', variable: 'YOUNG_MODULUS' } },
    outputs: { stretch: { kind: 'point', variable: 'DISPLACEMENT_X', point: [0.6, 0.1] } },
  });
  const session = await startSession(workbench.agent, case_dir);
  await session.call('evaluate', { inputs: { modulus: 7e10 } });

  const { stretch } = (await session.call('error_estimate')).estimates;
  const exact = ((STEEL.DENSITY * 10) / 7e10) * (0.6 - 0.6 ** 2 / 2);
  expect(stretch.corrected / exact).toBeCloseTo(1, 5);
  expect(stretch.estimate / (exact - stretch.value)).toBeCloseTo(1, 3);
  expect(stretch).toMatchObject({ diverges: false, warnings: [] });
  expect(stretch.leaves_out[0]).toMatch(/^Geometry/);
  expect((await session.call('status')).design.estimates.stretch).toEqual(stretch);
});
