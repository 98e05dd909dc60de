import { WorkbenchError } from '../platform/errors';
import { alternativesHint } from '../platform/suggest';
import type { ResultRecord } from './index-schema';

export interface RecordChoice {
  step?: number;
  time?: number;
  mode?: number;
  stage?: number;
  modelPart?: string;
}

const MAX_LISTED = 12;
/** Times are sums of steps, so 0.3 is stored as 0.30000000000000004. */
const TIME_TOLERANCE = 1e-9;

const distinct = <Value>(values: (Value | undefined)[]) =>
  [...new Set(values)].filter((value) => value !== undefined);

function listNearest(values: number[], wanted: number): string {
  const nearest = values
    .toSorted((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))
    .slice(0, MAX_LISTED);
  const listed = nearest.sort((a, b) => a - b).map((value) => Number(value.toPrecision(12)));
  const rest = values.length > MAX_LISTED ? ` (the nearest of ${values.length})` : '';
  return `${listed.join(', ')}${rest}`;
}

function narrow(records: ResultRecord[], key: 'stage' | 'step' | 'time' | 'mode', wanted?: number) {
  if (wanted === undefined) return records;
  const tolerance = key === 'time' ? TIME_TOLERANCE * Math.abs(wanted) : 0;
  const matching = records.filter((record) => Math.abs((record[key] ?? NaN) - wanted) <= tolerance);
  if (matching.length > 0) return matching;
  const known = distinct(records.map((record) => record[key]));
  throw new WorkbenchError('NotFound', `The job has no result for ${key} ${wanted}.`, {
    status: 404,
    hint:
      known.length > 0
        ? `Valid ${key}s: ${listNearest(known, wanted)}.`
        : `It has no ${key}s; leave ${key} out.`,
  });
}

function ofOnePart(records: ResultRecord[], wanted?: string): ResultRecord[] {
  const partOf = (record: ResultRecord) => record.model_part ?? record.series.split(':')[0];
  const parts = distinct(records.map(partOf));
  if (wanted === undefined) {
    if (parts.length === 1) return records;
    throw new WorkbenchError('AmbiguousResult', 'The job has results for several model parts.', {
      hint: `Give model_part: ${parts.join(', ')}.`,
    });
  }
  if (parts.includes(wanted)) return records.filter((record) => partOf(record) === wanted);
  throw new WorkbenchError('NotFound', `The job has no results for model part ${wanted}.`, {
    status: 404,
    hint: alternativesHint(wanted, parts, 'model parts'),
  });
}

/** A job's Float64 results of one model part, in the order written. */
export function chooseRecords(all: ResultRecord[], choice: RecordChoice): ResultRecord[] {
  const records = all.filter(({ source }) => source === 'workbench');
  if (records.length === 0) {
    throw new WorkbenchError('NotFound', 'The job has written no results to choose from.', {
      status: 404,
      hint: "job_status tells whether it still runs or has failed. results_list shows the case's own files, to give as file.",
    });
  }
  return ofOnePart(narrow(records, 'stage', choice.stage), choice.modelPart);
}

/** One of a job's Float64 results: by default its last step, or the first of its mode shapes. */
export function chooseRecord(all: ResultRecord[], choice: RecordChoice): ResultRecord {
  let records = chooseRecords(all, choice);
  for (const key of ['step', 'time', 'mode'] as const) records = narrow(records, key, choice[key]);

  const stages = distinct(records.map(({ stage }) => stage));
  if (stages.length > 1 && (choice.step ?? choice.time ?? choice.mode) !== undefined) {
    throw new WorkbenchError('AmbiguousResult', 'Several stages of the job have such a result.', {
      hint: `Give stage: ${stages.join(', ')}.`,
    });
  }
  const last = records[records.length - 1];
  if (last.mode === undefined) return last;
  const firstMode = records.findLast((record) => record.mode === 1 && record.stage === last.stage);
  return firstMode ?? last;
}
