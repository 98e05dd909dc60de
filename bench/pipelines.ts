import assert from 'node:assert';
import { startWorkbench } from './contenders';
import { formatTime, median, timeInTurns, type Row } from './measure';

export async function unchangedPipeline(): Promise<Row[]> {
  const ours = await startWorkbench();
  const countJobs = async () => (await ours.call('job_list', { limit: 0 })).count;
  const run = async (use_cache: boolean) => {
    const request = { pipeline: 'material-choice', use_cache, wait_seconds: 300 };
    assert.equal((await ours.call('run_pipeline', request)).status, 'succeeded');
  };
  await run(false);
  const solvers = await countJobs();
  await run(true);
  const solversAgain = (await countJobs()) - solvers;
  const times = await timeInTurns(5, [() => run(false), () => run(true)]);
  const [anew, cached] = times.map(median);
  await ours.close();
  return [
    {
      measure: 'Pipeline, solvers started: unchanged / the first time',
      figures: `${solversAgain} / ${solvers} (in ${formatTime(cached)} / ${formatTime(anew)})`,
      ratio: solversAgain / solvers,
      goal: { atMost: 0 },
    },
  ];
}
