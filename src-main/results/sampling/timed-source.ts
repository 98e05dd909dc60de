import path from 'node:path';
import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';
import type { ResultRecord } from '../index-schema';
import { readIndexFile } from '../read-index';
import { resolveSeries, seriesOf, type Series } from '../series';
import { resolveSource, sourceSchema, type SourceDependencies } from '../source';

const listedFileSchema = z.looseObject({
  file: pathArgument,
  time: z.number(),
  step: z.number().optional(),
  series: z.string().optional(),
});

export const timedSourceSchema = z
  .union([pathArgument, z.array(listedFileSchema).min(1).max(100_000), sourceSchema.strict()])
  .describe(
    'A result-index.json, a result file, a list of {file, time}, or {job_id}, {session_id}',
  );

export type TimedSource = z.infer<typeof timedSourceSchema>;

export function ofOneSeries(records: ResultRecord[], wanted?: string | null): ResultRecord[] {
  const namesOf = (some: ResultRecord[]) => [...new Set(some.map(({ series }) => series))];
  const names = namesOf(records);
  const float64 = namesOf(records.filter(({ source }) => source === 'workbench'));
  const choices = wanted ? names.filter((name) => name === wanted) : float64;
  const [name, another] = wanted || choices.length > 0 ? choices : names;
  if (name !== undefined && another === undefined)
    return records.filter(({ series }) => series === name);
  if (another !== undefined) {
    throw new WorkbenchError('AmbiguousResult', 'The source has several series.', {
      hint: `Name one series: ${names.join(', ')}.`,
    });
  }
  const message = wanted ? `The source has no series ${wanted}.` : 'The index lists no results.';
  throw new WorkbenchError('NotFound', message, {
    status: 404,
    hint: wanted ? alternativesHint(wanted, names, 'series') : 'Run the case first.',
  });
}

/** The steps that a source stands for: only one, if it is a result file or names a moment. */
export async function resolveTimed(
  source: TimedSource,
  series: string | null | undefined,
  deps: SourceDependencies,
): Promise<Series> {
  const { paths } = deps;
  const choose = async (run: ResultRecord[], job_id?: string) => {
    const records = ofOneSeries(run, series).toSorted((a, b) => a.time - b.time);
    for (const { file } of records) paths.resolve(file);
    const found = seriesOf(records, run);
    return { ...found, warnings: [...found.warnings, ...(await deps.staleWarnings({ job_id }))] };
  };
  if (Array.isArray(source)) {
    return choose(
      source.map(({ file, time, step, series: name = 'default' }, i) => {
        return { file: paths.resolve(file), time, step: step ?? i + 1, series: name };
      }),
    );
  }
  if (typeof source === 'string' && path.extname(source).toLowerCase() === '.json') {
    const { records, jobId } = await readIndexFile(paths.resolve(source));
    return choose(records, jobId);
  }
  const named = typeof source === 'string' ? { file: source } : source;
  if (series && named.job_id) return choose(await deps.jobRecords(named.job_id), named.job_id);
  if (series) {
    throw new WorkbenchError('InvalidArguments', 'Only an index, a list or a job has series.', {
      hint: 'Leave out the series.',
    });
  }
  const input = { ...named, file: named.file && paths.resolve(named.file) };
  const namesMoment = (input.step ?? input.time ?? input.mode) !== undefined;
  if (!input.file && !namesMoment) return resolveSeries(input, deps);
  const one = await resolveSource(input, deps);
  return { name: 'default', isOneMoment: true, steps: [one], warnings: one.warnings };
}
