import { z } from 'zod';
import { pathArgument } from '../platform/arguments';
import type { Vector3 } from '../platform/arrays';
import { WorkbenchError } from '../platform/errors';
import type { PathPolicy } from '../platform/paths';
import { chooseRecord, type RecordChoice } from './choose-record';
import type { ResultRecord } from './index-schema';
import { findRecord } from './read-index';
import { provenanceSchema, type Provenance } from './reply-schema';

/** The arguments that name one result file. */
export const sourceSchema = z.object({
  file: pathArgument.nullish().describe('A .vtk or .vtu file'),
  job_id: z
    .string()
    .min(1)
    .optional()
    .describe("In place of file: the job's last step, or first mode"),
  session_id: z.string().min(1).optional().describe('In place of file: its present state'),
  step: z.int().optional(),
  time: z.number().optional(),
  mode: z.int().min(1).optional(),
  stage: z.int().min(1).optional(),
  model_part: z.string().optional(),
});

/** What a session's watch has recorded. */
export interface WatchRecord {
  name: string;
  variable: string;
  association: 'point' | 'cell';
  /** Of a watch on one node: its id, and the root model part in which that counts. */
  node_id?: number;
  root: string;
  first_unconverged_step?: number;
  rows: { time: number; step: number; converged: boolean; value: number }[];
}

/** What results need of live sessions. Records have absolute files. */
export interface SessionResults {
  /** The present state, written to a scratch file. */
  present(sessionId: string, modelPart?: string): Promise<ResultRecord>;
  /** The case's own output of the steps so far. */
  written(sessionId: string, modelPart?: string): ResultRecord[];
  watches(sessionId: string): WatchRecord[];
}

export interface SourceDependencies {
  paths: PathPolicy;
  /** In order, with absolute files. */
  jobRecords(jobId: string): Promise<ResultRecord[]>;
  sessions: SessionResults;
  /** Says if the run's inputs have changed since. Nothing for a run that is not known. */
  staleWarnings(run: { job_id?: string; session_id?: string }): Promise<string[]>;
}

export interface Source {
  provenance: Provenance;
  warnings: string[];
}

function refuse(message: string): WorkbenchError {
  return new WorkbenchError('InvalidArguments', message, {
    hint: 'Give either file alone, or job_id or session_id with at most one of step, time and mode.',
  });
}

export function fromRecord(record: ResultRecord, run: ResultRecord[]): Source {
  const earlierFailure =
    record.first_unconverged_step ??
    run.slice(0, run.indexOf(record)).find(({ converged }) => converged === false)?.step;
  const warnings = [];
  if (record.converged === false) {
    warnings.push(`Step ${record.step} did not converge, so these values are not a solution.`);
  } else if (earlierFailure !== undefined) {
    warnings.push(
      `Step ${earlierFailure}, before this one, did not converge, so these values may be wrong.`,
    );
  }
  return { provenance: provenanceSchema.parse(record), warnings };
}

/** As much of the window's state as results need. */
export interface Shown {
  files: string[];
  job_id: string | null;
  session_id?: string | null;
  step: number | null;
  mode: number | null;
  selection: { model_part: string | null; coordinates: Vector3 | null } | null;
}

export type SourceInput = z.infer<typeof sourceSchema>;

export function isShown(
  { file, job_id, session_id }: SourceInput,
  shown: Shown | undefined,
): boolean {
  if (session_id) return session_id === shown?.session_id;
  return file ? Boolean(shown?.files.includes(file)) : (job_id ?? shown?.job_id) === shown?.job_id;
}

/** With no file, job or session named, a caller means the result that the engineer is looking at. */
export function orShown(input: SourceInput, shown: Shown | undefined): SourceInput {
  if (input.file || input.job_id || input.session_id || !shown) return input;
  const model_part = input.model_part ?? shown.selection?.model_part?.split('.')[0];
  if (shown.session_id) return { ...input, session_id: shown.session_id, model_part };
  if (!shown.job_id) return { ...input, file: shown.files.find((file) => /\.vt[ku]$/.test(file)) };
  const namesMoment = [input.step, input.time, input.mode].some((given) => given !== undefined);
  const moment = shown.mode === null ? { step: shown.step ?? undefined } : { mode: shown.mode };
  return { ...input, job_id: shown.job_id, model_part, ...(!namesMoment && moment) };
}

export async function resolveFile(file: string, paths: PathPolicy): Promise<Source> {
  const { record, records, warnings } = await findRecord(file, paths);
  return record ? fromRecord(record, records) : { provenance: { file }, warnings };
}

async function ofSession(id: string, choice: RecordChoice, { sessions }: SourceDependencies) {
  const present = await sessions.present(id, choice.modelPart);
  const earlier = sessions.written(id, choice.modelPart).filter(({ step }) => step < present.step);
  const records = [...earlier, present].map((record) => ({
    ...record,
    model_part: present.model_part,
    source: 'workbench' as const,
  }));
  return fromRecord(chooseRecord(records, { ...choice, modelPart: undefined }), records);
}

async function chooseSource(input: SourceInput, deps: SourceDependencies): Promise<Source> {
  const {
    file,
    job_id: jobId,
    session_id: sessionId,
    step,
    time,
    mode,
    stage,
    model_part: modelPart,
  } = input;
  const countGiven = (...values: unknown[]) => values.filter((value) => value !== undefined).length;
  if (file) {
    if (countGiven(jobId, sessionId, step, time, mode, stage, modelPart) > 0) {
      throw refuse(
        'A file is one step of one model part, so nothing else may choose among results.',
      );
    }
    return resolveFile(file, deps.paths);
  }
  if (countGiven(jobId, sessionId) > 1) throw refuse('Both a job and a session are named.');
  if (countGiven(step, time, mode) > 1)
    throw refuse('More than one of step, time and mode is given.');
  const choice = { step, time, mode, stage, modelPart };
  if (sessionId !== undefined) return ofSession(sessionId, choice, deps);
  if (jobId === undefined) throw refuse('No result is named.');
  const records = await deps.jobRecords(jobId);
  const record = chooseRecord(records, choice);
  // An index is a file in the case, so what it lists is confined like any argument.
  deps.paths.resolve(record.file);
  return fromRecord(record, records);
}

export async function staleWarningsOf(input: SourceInput, deps: SourceDependencies) {
  if (!input.file) return deps.staleWarnings(input);
  return deps.staleWarnings({ job_id: (await findRecord(input.file, deps.paths)).jobId });
}

export async function resolveSource(input: SourceInput, deps: SourceDependencies): Promise<Source> {
  const source = await chooseSource(input, deps);
  return { ...source, warnings: [...source.warnings, ...(await staleWarningsOf(input, deps))] };
}
