import type { JobStatus } from '../../jobs/schema';
import { waitAtMost } from '../../platform/clock';
import { WorkbenchError } from '../../platform/errors';
import { formatNumber } from '../../reports/markup';
import { measureResponses } from '../../studies/responses/measure';
import type { StageOf } from '../definition';
import { callerFor, caseFolderOf, prepareCase, readResponses, writeTable } from './solving';
import { columnUnits } from './units';
import type { StageResult, StageWork } from './work';

const PROGRESS_SECONDS = 1;

type SolveWork = StageWork<StageOf<'solve'>>;

async function adoptOrStart(work: SolveWork): Promise<string> {
  const all = await work.services.jobs.list();
  const earlier = all.findLast(({ meta }) => meta.source_case_dir === caseFolderOf(work));
  if (earlier) return earlier.meta.job_id;
  const request = { ...(await prepareCase(work)), isolate: true };
  return (await callerFor(work)('run_simulation', request)).job_id;
}

function failureOf({ job_id, outcome, error, summary }: JobStatus): WorkbenchError | undefined {
  if (outcome === 'converged') return undefined;
  if (error) return new WorkbenchError(error.type, error.message, error);
  return new WorkbenchError('NotConverged', summary, {
    hint: `A pipeline only takes the numbers of a run that converged. See job ${job_id}.`,
  });
}

export async function runSolve(work: SolveWork): Promise<StageResult> {
  const { stage, services, signal } = work;
  const job_id = await adoptOrStart(work);
  const job = services.jobs.get(job_id);
  do {
    work.update({ job_id, summary: job.status.summary });
    if (signal.aborted) await job.cancel();
  } while (!(await waitAtMost(job.ended, PROGRESS_SECONDS, signal)));

  const status = await job.freshStatus();
  const failure = failureOf(status);
  if (failure) signal.throwIfAborted();
  const ended = { job_id, records: await job.records(), case_dir: status.case_dir };
  const responses = failure ? [] : stage.responses;
  const read = readResponses(
    stage,
    await measureResponses(responses, ended, services.compute.client()),
  );
  const rows = [{ job_id, outcome: status.outcome, parameters: {}, values: read.values }];
  await writeTable(work, rows);
  const [first] = Object.entries(read.values);
  const summary = first ? `${first[0]} = ${formatNumber(first[1] ?? NaN)}.` : status.summary;
  const warnings = [...status.warnings, ...read.warnings];
  return {
    output: { summary, warnings, rows, units: columnUnits(work) },
    failure: failure ?? read.failure,
  };
}
