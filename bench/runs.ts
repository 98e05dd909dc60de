import assert from 'node:assert';
import path from 'node:path';
import { buildCase, SMALL, SMALL_CASE, type Recipe } from './cases';
import { startPeer, startWithWindow, startWorkbench, type Workbench } from './contenders';
import { formatTime, median, runBareKratos, seconds, timeInTurns, type Row } from './measure';

const TIP = { variable: 'DISPLACEMENT', point: [1, 0.1, 0] };
// Well over ten, since the estimate from a few steps can be a third too high.
const LONG_RUN_SECONDS = 16;

const LONG_RUNS: Record<string, Recipe> = {
  flow: {
    template: 'fluid_transient',
    overrides: { density: 1, dynamic_viscosity: 0.002, inlet_velocity: ['1+0.5*sin(t)', 0, 0] },
    size: [1, 0.2],
    divisions: [100, 20],
  },
  solid: {
    template: 'structural_static',
    overrides: {},
    size: [1, 0.2, 0.2],
    divisions: [40, 8, 8],
  },
};

export async function runToEnd({ call }: Workbench, case_dir: string, isolate = false) {
  const job = await call('run_simulation', { case_dir, isolate, wait_seconds: 300 });
  assert.equal(job.outcome, 'converged', job.summary);
  return job;
}

export async function runAndProbe({ name, recipe } = SMALL_CASE): Promise<Row[]> {
  const [ours, peer] = [await startWorkbench(), await startPeer()];
  const case_dir = await buildCase(ours, recipe);
  const withWorkbench = async () => {
    const { job_id } = await runToEnd(ours, case_dir);
    await ours.call('results_probe', { job_id, ...TIP });
  };
  const withPeer = async () => {
    await peer.call('run_simulation', { case_dir, wait_seconds: 60 });
    const file = path.join(case_dir, 'vtk_output/Structure_0_1.vtk');
    await peer.call('results_probe', { file, ...TIP });
  };
  const [own, bare] = (await timeInTurns(21, [withWorkbench, () => runBareKratos(case_dir)])).map(
    median,
  );
  const [theirs] = (await timeInTurns(3, [withPeer])).map(median);
  await Promise.all([ours.close(), peer.close()]);
  return [
    {
      measure: `${name}, run and probe / bare Kratos`,
      figures: `${formatTime(own)} / ${formatTime(bare)}`,
      ratio: own / bare,
      goal: { atMost: 0.5 },
    },
    {
      measure: `${name}, run and probe: the peer / ours`,
      figures: `${formatTime(theirs)} / ${formatTime(own)}`,
      ratio: theirs / own,
    },
  ];
}

/** As many steps as this machine needs for a long run. */
async function buildLongCase(workbench: Workbench, recipe: Recipe): Promise<string> {
  const withSteps = (end_time: number) =>
    buildCase(workbench, { ...recipe, overrides: { ...recipe.overrides, time_step: 1, end_time } });
  const [few, more] = [await withSteps(2), await withSteps(8)];
  const short = await seconds(() => runBareKratos(few));
  const perStep = ((await seconds(() => runBareKratos(more))) - short) / 6;
  return withSteps(Math.ceil(LONG_RUN_SECONDS / perStep));
}

export async function longRuns(): Promise<Row[]> {
  const workbench = await startWithWindow();
  const rows: Row[] = [];
  for (const [name, recipe] of Object.entries(LONG_RUNS)) {
    const case_dir = await buildLongCase(workbench, recipe);
    await workbench.call('case_open', { case_dir });
    await workbench.page.waitForSelector(`[data-drawn^="${case_dir}"]`);
    const contenders = [() => runToEnd(workbench, case_dir, true), () => runBareKratos(case_dir)];
    // The least of each, since all that other work on the machine can do is add time.
    const [own, bare] = (await timeInTurns(3, contenders)).map((times) => Math.min(...times));
    await workbench.page.waitForSelector('[data-drawn$=".vtu"]');
    rows.push({
      measure: `Long ${name} run, window following / bare Kratos`,
      figures: `${formatTime(own)} / ${formatTime(bare)}`,
      ratio: own / bare,
      goal: { atMost: 1.05 },
    });
  }
  await workbench.close();
  return rows;
}

export async function manySteps(): Promise<Row[]> {
  const workbench = await startWithWindow();
  const case_dir = await buildCase(workbench, { ...SMALL, overrides: { end_time: 5000 } });
  const { job_id, elapsed_seconds } = await runToEnd(workbench, case_dir, true);
  const bare = await seconds(() => runBareKratos(case_dir));
  const times: number[] = [];
  for (let since = 0, more = true; more;) {
    const page = await workbench.call('get_job_events', { job_id, since, limit: 5000 });
    for (const event of page.events) if (event.type === 'step') times.push(event.wall_seconds);
    [since, more] = [page.next_since, page.truncated];
  }
  await workbench.close();
  // Means, so that an occasional costly step counts. The first 500 wait for the window to settle.
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
  const [early, late] = [mean(times.slice(500, 1500)), mean(times.slice(-1000))];
  return [
    {
      measure: 'Cost of a step: steps 4001-5000 / 501-1500',
      figures: `${formatTime(late)} / ${formatTime(early)}`,
      ratio: late / early,
      goal: { atMost: 1.1 },
    },
    {
      measure: 'Long run of 5000 tiny steps, window following / bare Kratos',
      figures: `${formatTime(elapsed_seconds)} / ${formatTime(bare)}`,
      ratio: elapsed_seconds / bare,
      goal: { atMost: 1.05 },
    },
  ];
}
