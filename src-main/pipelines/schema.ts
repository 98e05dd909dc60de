import { z } from 'zod';
import { jobStatusSchema } from '../jobs/schema';
import { actorSchema } from '../platform/command';
import { errorSchema } from '../platform/errors';
import { meshConvergenceSchema } from '../studies/schema';

/** One run of the solver: the only one of a solve stage, or a variant of a sweep. */
const rowSchema = z.object({
  job_id: z.string(),
  outcome: jobStatusSchema.shape.outcome,
  parameters: z.record(z.string(), z.json()),
  values: z.record(z.string(), z.number().nullable()).describe('By response; null if it failed'),
});

const unitsSchema = z.record(z.string(), z.string());

const verdictSchema = z.object({
  subject: z.string(),
  limit: z.string(),
  value: z.number().nullable().describe('The one nearest to the limit, or farthest beyond it'),
  passed: z.boolean(),
  reason: z.string().optional().describe('Why no value can be relied on'),
});

export const stageOutputSchema = z.object({
  summary: z.string(),
  warnings: z.array(z.string()),
  rows: z.array(rowSchema).optional(),
  units: z
    .object({ parameters: unitsSchema, values: unitsSchema })
    .optional()
    .describe("Of the rows' columns, where certain"),
  convergence: z.record(z.string(), meshConvergenceSchema).optional(),
  checks: z.array(verdictSchema).optional(),
});

const stageNodeSchema = z.object({
  name: z.string(),
  kind: z.enum(['mesh', 'solve', 'sweep', 'gate', 'report']),
  needs: z.array(z.string()),
  description: z.string().optional(),
});

export const stageStatusSchema = stageNodeSchema.extend({
  status: z.enum(['pending', 'running', 'succeeded', 'cached', 'failed', 'skipped', 'cancelled']),
  summary: z.string(),
  error: errorSchema.optional(),
  key: z.string().optional().describe('The hash of its inputs and the Kratos build'),
  folder: z.string().optional().describe('Holds its files'),
  cached_from: z.string().optional().describe('The run that computed it'),
  job_id: z.string().optional(),
  study_id: z.string().optional(),
  started_at: z.number().optional(),
  finished_at: z.number().optional(),
});

export const runStateSchema = z.enum(['running', 'succeeded', 'failed', 'cancelled']);

export const runSummarySchema = z.object({
  id: z.string(),
  pipeline: z.string(),
  file: z.string().nullable().describe('Null for an example'),
  status: runStateSchema,
  summary: z.string(),
  actor: actorSchema,
  created_at: z.number(),
  finished_at: z.number().nullable(),
  progress: z.object({ done: z.number(), total: z.number() }).describe('In stages'),
});

export const runStatusSchema = runSummarySchema.extend({
  stages: z.array(
    stageStatusSchema.extend({
      output: stageOutputSchema
        .extend({ row_count: z.number().optional() })
        .optional()
        .describe('With the first 50 rows. Its results.json has all'),
    }),
  ),
});

export const pipelineEntrySchema = z.object({
  name: z.string(),
  file: z.string().nullable().describe('Null for an example, which runs by its name'),
  description: z.string(),
  case_dir: z.string().optional().describe('Unless its case is a preset'),
  stages: z.array(stageNodeSchema),
  runs_script: z.boolean().describe('It meshes a .geo file, and so needs run_script'),
  error: errorSchema.optional().describe('Why it cannot run'),
});

export type Row = z.infer<typeof rowSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type StageOutput = z.infer<typeof stageOutputSchema>;
export type StageNode = z.infer<typeof stageNodeSchema>;
export type StageStatus = z.infer<typeof stageStatusSchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;
export type RunStatus = z.infer<typeof runStatusSchema>;
export type PipelineEntry = z.infer<typeof pipelineEntrySchema>;

declare module '../platform/events' {
  interface EventPayloads {
    /** When it starts, and whenever a stage changes. */
    'pipeline.updated': RunSummary;
  }
}
