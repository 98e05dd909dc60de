import { WorkbenchError } from '../../platform/errors';
import { chooseRecords } from '../../results/choose-record';
import type { ResultRecord } from '../../results/index-schema';
import { modeWarnings } from '../../results/modes/commands';
import { ofOneSeries } from '../../results/sampling/timed-source';
import { seriesOf } from '../../results/series';
import { fromRecord } from '../../results/source';
import type { Measured } from '../schema';
import type { StudyResponse } from '../specification';
import { noValue, readExtreme, readIntegral, readPoint, type ResponseCompute } from './readings';

export { checkResponses } from './check';
export type { ResponseCompute } from './readings';

export interface MeasuredJob {
  job_id: string;
  /** In the order written, with absolute files. */
  records: ResultRecord[];
  case_dir: string;
}

type ModeResponse = Extract<StudyResponse, { kind: 'mode' }>;
type TimedResponse = Exclude<StudyResponse, ModeResponse>;

const withWarnings = (warnings: string[]) =>
  warnings.length > 0 && { warnings: [...new Set(warnings)] };

async function measureMode(
  { mode, reduction }: ModeResponse,
  run: ResultRecord[],
  compute: ResponseCompute,
): Promise<Measured> {
  const modes = run.filter((record) => record.mode !== undefined && record.source === 'workbench');
  const last = modes.at(-1);
  const latest = modes.filter(({ stage, step }) => stage === last?.stage && step === last?.step);
  const record = latest.find((one) => one.mode === mode);
  if (record?.eigenvalue === undefined) {
    throw noValue(
      `The run found ${latest.length} modes, and so no mode ${mode}.`,
      'Use a modal or buckling case that asks for enough eigenvalues.',
    );
  }
  const { file, step, eigenvalue, frequency_hz } = record;
  const isVibration = frequency_hz !== undefined;
  const { shapes } = await compute.run('describeModes', { files: [file], isVibration });
  const buckling_factor = isVibration ? undefined : eigenvalue;
  const doubts = modeWarnings([{ mode, file, eigenvalue, buckling_factor, ...shapes[0] }]);
  const value = frequency_hz ?? eigenvalue;
  return {
    value,
    reduction,
    samples: [{ time: null, step, mode, file, value, response_value: value }],
    ...withWarnings([...fromRecord(record, run).warnings, ...doubts]),
  };
}

/** Of the last stage that has steps in time. */
function stepsOf(response: TimedResponse, run: ResultRecord[]): ResultRecord[] {
  const timed = run.filter(({ mode }) => mode === undefined);
  if (timed.length === 0 && run.length > 0)
    throw noValue('The run has only modes, whose size means nothing.', 'Use kind "mode".');
  const series = 'point' in response ? response.series : undefined;
  const named = series === undefined ? timed : ofOneSeries(timed, series);
  const records = named.filter(({ stage }) => stage === named.at(-1)?.stage);
  if (series !== undefined) return records;
  const isOurs = records.some(({ source }) => source === 'workbench');
  return isOurs && !('point' in response) ? chooseRecords(records, {}) : ofOneSeries(records);
}

function read(response: TimedResponse, file: string, compute: ResponseCompute) {
  if ('point' in response) return readPoint(response, file, compute);
  if (response.kind === 'integral') return readIntegral(response, file, compute);
  return readExtreme(response, file, compute);
}

async function measureInTime(
  response: TimedResponse,
  run: ResultRecord[],
  compute: ResponseCompute,
): Promise<Measured> {
  const { reduction } = response;
  const records = stepsOf(response, run);
  const warnings = [...seriesOf(records, run).warnings];
  // A point's history is cheap, and is part of the reply.
  const needsAll = reduction !== 'final' || 'point' in response;
  const samples = [];
  for (const { file, series, time, step } of needsAll ? records : records.slice(-1)) {
    const reading = await read(response, file, compute);
    const { value, details } = reading;
    samples.push({ time, step, file, series, value, ...details, response_value: value });
    warnings.push(...reading.warnings);
  }
  const reduce = { final: (_: number, later: number) => later, min: Math.min, max: Math.max };
  const value = samples.map((one) => one.response_value).reduce((a, b) => reduce[reduction](a, b));
  return { value, reduction, samples, ...withWarnings(warnings) };
}

/** By name. A response that cannot be measured is an error of its own, and spoils no other. */
export async function measureResponses(
  responses: StudyResponse[],
  { records }: MeasuredJob,
  compute: ResponseCompute,
): Promise<Record<string, Measured>> {
  const measured: [string, Measured][] = [];
  for (const response of responses) {
    try {
      const found =
        response.kind === 'mode'
          ? await measureMode(response, records, compute)
          : await measureInTime(response, records, compute);
      measured.push([response.name, found]);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const hint = error instanceof WorkbenchError ? error.hint : undefined;
      measured.push([response.name, { error: [error.message, hint].filter(Boolean).join(' ') }]);
    }
  }
  return Object.fromEntries(measured);
}
