import { WorkbenchError } from '../../platform/errors';
import type { StudyStatus, Variant } from '../../studies/schema';
import { MAX_VARIANTS, type Specification } from '../../studies/specification';
import { axisHeadings } from '../../studies/table';
import type { StageOf } from '../definition';
import { callerFor, caseFolderOf, prepareCase, readResponses, writeTable } from './solving';
import { columnUnits } from './units';
import { counted, type StageResult, type StageWork } from './work';

const PROGRESS_SECONDS = 1;
const MAX_RESUMES = 3;
const MAX_WARNINGS = 50;

type SweepWork = StageWork<StageOf<'sweep'>>;

async function adoptOrStart(work: SweepWork): Promise<string> {
  const call = callerFor(work);
  const { studies } = await call('study_list', { case_dir: caseFolderOf(work) });
  const earlier = studies.at(-1);
  if (earlier) return earlier.study_id;
  const { specification, responses, max_concurrency } = work.stage;
  const request = { ...(await prepareCase(work)), specification, responses, max_concurrency };
  return (await call('study_start', request)).study_id;
}

async function follow(study_id: string, work: SweepWork): Promise<void> {
  const call = callerFor(work);
  let study: StudyStatus = await call('study_status', { study_id, limit: 0 });
  for (let resumes = 0; study.state === 'running' || study.state === 'interrupted';) {
    work.update({ study_id, summary: study.summary });
    if (work.signal.aborted) study = await call('study_cancel', { study_id });
    else if (study.state === 'running') {
      study = await call('study_status', { study_id, limit: 0, wait_seconds: PROGRESS_SECONDS });
    } else if (resumes++ < MAX_RESUMES) study = await call('study_resume', { study_id });
    else {
      throw new WorkbenchError('StudyInterrupted', `Study ${study_id} keeps being interrupted.`, {
        hint: `Its files are in ${study.study_dir}.`,
      });
    }
  }
  work.update({ study_id });
  if (study.state !== 'succeeded') work.signal.throwIfAborted();
}

function parametersOf({ overrides, mesh }: Variant, specification: Specification) {
  if (specification.kind === 'mesh') {
    return { elements: mesh?.num_elements ?? null, element_size: mesh?.element_size ?? null };
  }
  const headings = axisHeadings({ specification });
  return Object.fromEntries(overrides.map(({ value }, axis) => [headings[axis], value]));
}

function failureOf(variants: Variant[]): WorkbenchError | undefined {
  const bad = variants.filter(({ outcome }) => outcome !== 'converged');
  if (bad.length === 0) return undefined;
  // A crash or a time-out is named, since no solver setting would mend it.
  const { index, job, state } = bad.find((variant) => variant.job?.error) ?? bad[0];
  const cause = job?.error?.message ?? job?.summary ?? state;
  const fate = job?.error ? 'gave no converged result' : 'did not converge';
  const message = `${bad.length} of ${counted(variants.length, 'variant')} ${fate}. Variant ${index}: ${cause}`;
  return new WorkbenchError(job?.error?.type ?? 'NotConverged', message, {
    hint: job?.error?.hint ?? 'A pipeline only takes a sweep whose variants all converged.',
  });
}

export async function runSweep(work: SweepWork): Promise<StageResult> {
  const { stage } = work;
  const study_id = await adoptOrStart(work);
  await follow(study_id, work);
  const results = await callerFor(work)('study_results', { study_id, limit: MAX_VARIANTS });
  const { variants, convergence } = results;
  const read = variants.map(({ responses }) => readResponses(stage, responses));
  const rows = variants.map((variant, index) => ({
    job_id: variant.job_id,
    outcome: variant.outcome,
    parameters: parametersOf(variant, stage.specification),
    values: read[index].values,
  }));
  await writeTable(work, rows);
  const all = new Set([...results.warnings, ...read.flatMap(({ warnings }) => warnings)]);
  const summary = `${counted(rows.length, 'variant')} converged.`;
  return {
    output: {
      summary,
      warnings: [...all].slice(0, MAX_WARNINGS),
      rows,
      units: columnUnits(work),
      convergence,
    },
    failure: failureOf(variants) ?? read.find(({ failure }) => failure)?.failure,
  };
}
