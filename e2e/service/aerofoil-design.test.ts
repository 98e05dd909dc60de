import { expect, test } from 'vitest';
import { startSession, useService } from '../support/fixtures';
import { expectWithin } from '../support/presets';
import { tempFolder } from '../support/service';

const workbench = useService();
const PANEL_METHOD_LIFT = 0.2417;
const COARSE = { divisions: [48, 24] };

async function open(overrides = {}) {
  const directory = tempFolder();
  await workbench.agent.call('create_project', { preset: 'naca0012', overrides, directory });
  return startSession(workbench.agent, directory);
}

test('an agent evaluates, differentiates and restarts warm', async () => {
  const session = await open();
  expect(session.interface.inputs.x_surface.shape).toEqual([128, 2]);
  expect(session.interface.outputs.f_surface.shape).toEqual([128, 2]);

  const cold = await session.call('evaluate', { inputs: { alpha_deg: 2 } });
  expect(cold).toMatchObject({ converged: true, warnings: [], inputs: { mach: 0.5 } });

  const request = { of: ['cl'], wrt: ['alpha_deg', 'x_surface'] };
  const { derivatives, info } = await session.call('gradients', request);
  expect(derivatives.cl.x_surface).toMatchObject({ _array: true, shape: [128, 2] });
  expect(info).toMatchObject({ mode: 'adjoint', tangent: 'exact', primal_solves: 0 });
  expect(info.linear_solves).toHaveLength(1);

  const warm = await session.call('evaluate', { inputs: { alpha_deg: 2.5 } });
  expect(warm).toMatchObject({ converged: true, warm_started: true });
  expect(warm.nonlinear_iterations).toBeLessThan(cold.nonlinear_iterations);
  expectWithin((warm.outputs.cl - cold.outputs.cl) / 0.5, derivatives.cl.alpha_deg, 0.002);

  const slow = await session.call('evaluate', { inputs: { alpha_deg: 2, mach: 0.05 } });
  expectWithin(slow.outputs.cl, PANEL_METHOD_LIFT, 0.03);
});

test('the wake follows the stream to the other side, as in a new run', async () => {
  const [turned, fresh] = [
    await open(COARSE),
    await open({ ...COARSE, angle_of_attack_degrees: -3 }),
  ];
  await turned.call('evaluate');
  const { outputs } = await turned.call('evaluate', { inputs: { alpha_deg: -3 } });
  expectWithin(outputs.cl, (await fresh.call('evaluate')).outputs.cl, 1e-8);
});

test('gradients hold on a changed shape, and forces add up to the lift @slow', async () => {
  const session = await open(COARSE);
  const { coordinates } = await session.call('surface', { full_arrays: true });
  const x_surface = coordinates.map(([x]) => [0, 0.04 * x * (1 - x)]);
  const plain = await session.call('evaluate');
  const { outputs } = await session.call('evaluate', { inputs: { x_surface }, full_arrays: true });
  // Thin-aerofoil theory gives 4π times the camber, which compressibility and thickness raise.
  expectWithin(outputs.cl - plain.outputs.cl, (4 * Math.PI * 0.01 * 1.1) / Math.sqrt(0.75), 0.1);

  const wrt = ['alpha_deg', 'mach', 'x_surface'];
  const gradients = await session.call('gradients', { wrt, check: true, full_arrays: true });
  expect(gradients.check.passed, JSON.stringify(gradients.check)).toBe(true);

  const [angle, pressure] = [(2 * Math.PI) / 180, (1.225 * 170 ** 2) / 2];
  const lifting = [-Math.sin(angle) / pressure, Math.cos(angle) / pressure];
  const shares = outputs.f_surface.map(([x, y]) => x * lifting[0] + y * lifting[1]);
  expectWithin(
    shares.reduce((sum, one) => sum + one),
    outputs.cl,
    1e-10,
  );
  const seeds = { f_surface: coordinates.map(() => lifting) };
  const product = await session.call('adjoint', { seeds, wrt: ['x_surface'], full_arrays: true });
  const expected = gradients.derivatives.cl.x_surface.flat();
  const missed = product.derivatives.x_surface.flat().map((value, at) => value - expected[at]);
  expect(Math.hypot(...missed) / Math.hypot(...expected)).toBeLessThan(1e-6);
});

test('a transonic solve is flagged in a session and in a job', async () => {
  const session = await open({ ...COARSE, mach_infinity: 0.75 });
  const { warnings } = await session.call('evaluate');
  expect(
    warnings.filter((text) => text.includes('two lift values disagree')),
    warnings.join(),
  ).toHaveLength(1);
  const { case_dir } = session;
  await session.call('close');
  const job = await workbench.agent.call('run_simulation', { case_dir, wait_seconds: 100 });
  expect(job.warnings.join()).toContain('two lift values disagree');
});
