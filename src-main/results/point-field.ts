import path from 'node:path';
import type { ReadPointField } from '../meshes/remeshing/remesh';
import type { Compute } from '../platform/compute-process';
import { WorkbenchError } from '../platform/errors';
import type { PathPolicy } from '../platform/paths';
import { alternativesHint } from '../platform/suggest';
import { chooseRecord } from './choose-record';
import { RESULT_INDEX_FILE } from './index-schema';
import { readIndex } from './read-index';
import { resolveFile } from './source';
import type { ResultTasks } from './tasks';

type Query = Parameters<ReadPointField>[0];

async function chooseFile({ file, series, time, step }: Query, paths: PathPolicy) {
  if (path.basename(file) !== RESULT_INDEX_FILE) {
    if ((series ?? time ?? step) === undefined) return file;
    throw new WorkbenchError('InvalidArguments', `${file} is one step of one series.`, {
      hint: `To choose a series, time or step, give the case's ${RESULT_INDEX_FILE}.`,
    });
  }
  const { records } = await readIndex(path.dirname(file), paths);
  if (series === undefined) return paths.resolve(chooseRecord(records, { time, step }).file);
  const ofSeries = records.filter((record) => record.series === series);
  if (ofSeries.length === 0) {
    const known = new Set(records.map((record) => record.series));
    throw new WorkbenchError('NotFound', `${file} has no series ${series}.`, {
      status: 404,
      hint: alternativesHint(series, [...known], 'series'),
    });
  }
  // A series that is named counts, whoever wrote it.
  const eligible = ofSeries.map((record) => ({ ...record, source: 'workbench' as const }));
  return paths.resolve(chooseRecord(eligible, { time, step }).file);
}

/** Reads one scalar at the points of a result file, or of a step in a result index. */
export function pointFieldReader(compute: Compute<ResultTasks>, paths: PathPolicy): ReadPointField {
  return async (query) => {
    const file = await chooseFile(query, paths);
    const { warnings } = await resolveFile(file, paths);
    return { ...(await compute.run('pointScalar', { file, variable: query.variable })), warnings };
  };
}
