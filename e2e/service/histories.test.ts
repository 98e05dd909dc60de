import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runToEnd, startSession, useService } from '../support/fixtures';
import { expectWithin } from '../support/presets';
import { editJson } from '../support/reference-cases';
import { tempFolder } from '../support/service';

const workbench = useService();
const call = (tool, args) => workbench.agent.call(`results_${tool}`, args);
const tip = { variable: 'DISPLACEMENT_Y', point: [1, 0, 0] };

async function presetCase(preset, edit) {
  const directory = tempFolder('history');
  await workbench.agent.call('create_project', { directory, preset });
  editJson(directory, edit);
  return directory;
}

const logOf = ({ job_id }) => path.join(workbench.service.home, 'jobs', job_id, 'stdout.log');

test('the dynamic cantilever swings at the frequency of beam theory @slow', async () => {
  const folder = await presetCase('dynamic-cantilever', (parameters) => {
    parameters.problem_data.end_time = 0.078125;
    parameters.solver_settings.time_stepping.time_step = 0.00048828125;
  });
  const { job_id } = await runToEnd(workbench.agent, folder);
  const history = await call('time_history', { job_id, ...tip });
  expect(history.samples).toHaveLength(160);
  expect(history.samples[159]).toMatchObject({ time: 0.078125, step: 160, coordinates: tip.point });
  const theory = (1.875104 ** 2 / (2 * Math.PI)) * Math.sqrt((2.1e11 * 0.05 ** 2) / (12 * 7850));
  expectWithin(history.dominant_frequency.frequency_hz, theory, 0.015);

  const source = path.join(folder, 'result-index.json');
  const late = await call('time_history', { source, ...tip, from_time: 0.05 });
  expect(late.samples.at(-1).value).toBe(history.samples[159].value);
  expect(late.dominant_frequency).toEqual({
    frequency_hz: null,
    note: expect.stringContaining('too short'),
  });
  const itself = await call('compare', {
    reference: source,
    candidate: { job_id },
    mode: 'history',
    ...tip,
  });
  expect(itself).toMatchObject({ passed: true, compared_components: 160, max_absolute_error: 0 });
});

test('a session gives its present state, and its history from a watch', async () => {
  const folder = await presetCase('dynamic-cantilever', (parameters) => {
    parameters.output_processes = {};
  });
  const session = await startSession(workbench.agent, folder);
  const { session_id } = session;
  const { name } = await session.call('watch', { kind: 'point', ...tip });
  await session.call('advance', { steps: 3 });
  const present = await call('probe', { session_id, ...tip });
  expect(present).toMatchObject({
    step: 3,
    value: await session.valueAt(present.node_id, tip.variable),
  });
  for (const query of [tip, { watch: name }]) {
    const { samples, watch } = await call('time_history', { session_id, ...query });
    expect([watch, samples.length, samples[2].value]).toEqual([name, 3, present.value]);
  }
  expect(await call('time_history', { session_id, ...tip, variable: 'VELOCITY_Y' })).toMatchObject({
    samples: [{ step: 3 }],
    warnings: [expect.stringContaining('session_watch')],
  });
  await session.call('advance', { steps: 1 });
  expect((await call('probe', { session_id, ...tip })).value).not.toBe(present.value);
  expect(await call('convergence', { session_id })).toMatchObject({ num_converged: 4 });
});

test("a session's own output gives a history without a watch", async () => {
  const session = await startSession(
    workbench.agent,
    await presetCase('dynamic-cantilever', () => {}),
  );
  const { session_id } = session;
  await session.call('advance', { steps: 3 });
  const { samples } = await call('time_history', { session_id, ...tip });
  expect(samples.map(({ step }) => step)).toEqual([1, 2, 3]);
  expectWithin(samples[2].value, (await call('probe', { session_id, ...tip })).value, 1e-6);
});

test.each([true, false])(
  'a job and its bare log agree on convergence (converged: %s)',
  async (converges) => {
    const folder = await presetCase('cantilever', ({ solver_settings }) => {
      Object.assign(solver_settings, {
        analysis_type: 'non_linear',
        echo_level: 1,
        max_iteration: 4,
        ...(!converges && {
          residual_relative_tolerance: 1e-30,
          residual_absolute_tolerance: 1e-30,
        }),
      });
    });
    const job = await runToEnd(workbench.agent, folder);
    const [ofJob, ofLog] = await Promise.all([
      call('convergence', { job_id: job.job_id }),
      call('convergence', { log_file: logOf(job) }),
    ]);
    expect(ofJob).toMatchObject({
      num_steps: 1,
      num_not_converged: converges ? 0 : 1,
      current_step: 1,
    });
    expect(ofJob.steps).toMatchObject(ofLog.steps);
    expect(ofLog.steps[0].residual_ratios).toHaveLength(ofJob.max_iterations_in_a_step);
  },
);

test("a coupled log counts coupling iterations, and not its solvers' steps", async () => {
  const log_file = path.join(tempFolder('log'), 'run.log');
  const step = (number, verdict) => [
    `\u001b[1mtime=0.${number} | step=${number}\u001b[0m`,
    ...[1, 2].flatMap((k) => [
      `Coupling iteration: \u001b[1m${k} / 2`,
      'Solid: STEP:  7',
      'Convergence achieved after 9 / 10 iterations',
    ]),
    `### CONVERGENCE WAS ${verdict} ###`,
  ];
  writeFileSync(log_file, [...step(1, 'ACHIEVED'), ...step(2, 'NOT ACHIEVED')].join('\r\n'));
  expect((await call('convergence', { log_file })).steps).toMatchObject([
    { step: 1, time: 0.1, iterations: 2, converged: true },
    { step: 2, time: 0.2, iterations: 2, converged: false },
  ]);
});
