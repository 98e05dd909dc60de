import path from 'node:path';
import { errorCode, WorkbenchError } from '../platform/errors';
import type { PathPolicy } from '../platform/paths';
import { readTextFile } from '../platform/text-file';
import { RESULT_INDEX_FILE, resultIndexSchema, type ResultRecord } from './index-schema';

const FOLDERS_ABOVE = 3;

export interface IndexContent {
  /** With absolute files. */
  records: ResultRecord[];
  warnings: string[];
  jobId?: string;
}

export async function readIndexFile(file: string): Promise<IndexContent> {
  const text = await readTextFile(file);
  try {
    const { records, job_id } = resultIndexSchema.parse(JSON.parse(text));
    const folder = path.dirname(file);
    return {
      records: records.map((record) => ({ ...record, file: path.resolve(folder, record.file) })),
      warnings: [],
      jobId: job_id,
    };
  } catch {
    throw new WorkbenchError('InvalidResult', `${file} is not a result index, or is damaged.`, {
      hint: `Give the ${RESULT_INDEX_FILE} of a run, or its job_id.`,
    });
  }
}

/** A damaged index costs the times and convergence, not the results themselves. */
export async function readIndex(folder: string, paths: PathPolicy): Promise<IndexContent> {
  const file = path.join(folder, RESULT_INDEX_FILE);
  try {
    if (!paths.allows(file)) return { records: [], warnings: [] };
    return await readIndexFile(file);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return { records: [], warnings: [] };
    return {
      records: [],
      warnings: [`${file} cannot be read, so times and convergence are unknown.`],
    };
  }
}

/** The nearest index that lists a file, and the file's record in it. */
export async function findRecord(
  file: string,
  paths: PathPolicy,
): Promise<IndexContent & { record?: ResultRecord }> {
  const warnings = new Set<string>();
  let folder = path.dirname(file);
  for (let level = 0; level <= FOLDERS_ABOVE; level++, folder = path.dirname(folder)) {
    const index = await readIndex(folder, paths);
    const record = index.records.findLast((listed) => listed.file === file);
    if (record) return { ...index, record };
    for (const warning of index.warnings) warnings.add(warning);
  }
  return { records: [], warnings: [...warnings] };
}
