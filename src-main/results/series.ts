import { WorkbenchError } from '../platform/errors';
import { chooseRecords } from './choose-record';
import type { ResultRecord } from './index-schema';
import { findRecord } from './read-index';
import {
  fromRecord,
  resolveSource,
  staleWarningsOf,
  type Source,
  type SourceDependencies,
  type SourceInput,
} from './source';

export interface Series {
  name: string;
  /** The caller chose one result, not a run. */
  isOneMoment?: boolean;
  /** In the order written. Only a file that no index lists lacks a time. */
  steps: Source[];
  /** Of the series as a whole. */
  warnings: string[];
}

/** `run` has the job's other records too, which may tell of a step that failed. */
export function seriesOf(records: ResultRecord[], run: ResultRecord[] = records): Series {
  const stages = new Set(records.map(({ stage }) => stage));
  if (stages.size > 1) {
    throw new WorkbenchError(
      'AmbiguousResult',
      'The job has several stages, each with its clock.',
      {
        hint: `Give stage: ${[...stages].join(', ')}.`,
      },
    );
  }
  const failure = run.findIndex(({ converged }) => converged === false);
  const later = new Set(failure < 0 ? [] : run.slice(failure + 1));
  const steps = records.map((record) =>
    fromRecord(record, later.has(record) ? [run[failure], record] : [record]),
  );
  const doubt = steps.find(({ warnings }) => warnings.length > 0);
  return { name: records[0].series, steps, warnings: doubt?.warnings ?? [] };
}

/** All the steps, or modes, of the run that a source names. Its step, time and mode are ignored. */
export async function resolveSeries(input: SourceInput, deps: SourceDependencies): Promise<Series> {
  const { file, job_id, session_id, stage, model_part: modelPart } = input;
  const anyMoment = { ...input, step: undefined, time: undefined, mode: undefined };
  const last = await resolveSource(anyMoment, deps);
  let run: ResultRecord[] = [];
  let records: ResultRecord[] = [];
  if (file) {
    const found = await findRecord(file, deps.paths);
    run = found.records;
    records = run.filter(
      (record) => record.series === found.record?.series && record.stage === found.record.stage,
    );
  } else if (job_id) {
    run = await deps.jobRecords(job_id);
    records = chooseRecords(run, { stage, modelPart });
  } else if (session_id) {
    run = records = deps.sessions.written(session_id, modelPart);
  }
  if (records.length === 0) return { name: 'default', steps: [last], warnings: last.warnings };
  // An index is a file in the case, so what it lists is confined like any argument.
  if (!session_id) for (const record of records) deps.paths.resolve(record.file);
  const { warnings, ...series } = seriesOf(records, run);
  return { ...series, warnings: [...warnings, ...(await staleWarningsOf(input, deps))] };
}
