import path from 'node:path';
import { z } from 'zod';
import { executionSchema } from '../jobs/execution';
import { definitionSchema } from './definition';
import { frozenCaseSchema } from './frozen-case';
import { runSummarySchema, stageStatusSchema, type RunSummary, type StageStatus } from './schema';

/** All that a later service needs to go on with a run. */
export const runRecordSchema = runSummarySchema.omit({ summary: true, progress: true }).extend({
  version: z.literal(1),
  definition: definitionSchema,
  execution: executionSchema,
  use_cache: z.boolean(),
  cancel_requested: z.boolean(),
  cases: z.record(z.string(), frozenCaseSchema),
  stages: z.array(stageStatusSchema),
});

export type RunRecord = z.infer<typeof runRecordSchema>;

export const recordsFolder = (home: string) => path.join(home, 'pipelines', 'runs');
export const workFolder = (home: string, id: string) => path.join(home, 'pipelines', 'work', id);
export const inputsFolder = (home: string, id: string) => path.join(workFolder(home, id), 'inputs');

export const isGood = ({ status }: StageStatus) => status === 'succeeded' || status === 'cached';
export const isOver = ({ status }: StageStatus) => status !== 'pending' && status !== 'running';

function describe({ status, stages }: RunRecord): string {
  const having = (wanted: StageStatus['status']) => stages.filter((one) => one.status === wanted);
  const named = (some: StageStatus[]) => some.map((one) => `${one.name}: ${one.summary}`).join(' ');
  if (status === 'running') return named(having('running')) || 'Starting.';
  if (status === 'failed') return `Failed at ${named(having('failed'))}`;
  const counts = `${having('succeeded').length} computed, ${having('cached').length} cached`;
  return status === 'succeeded' ? `Succeeded: ${counts}.` : `Cancelled, with ${counts}.`;
}

export function summarize(record: RunRecord): RunSummary {
  const { id, pipeline, file, status, actor, created_at, finished_at, stages } = record;
  const progress = { done: stages.filter(isOver).length, total: stages.length };
  const summary = describe(record);
  return { id, pipeline, file, status, summary, actor, created_at, finished_at, progress };
}
