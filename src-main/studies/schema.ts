import { z } from 'zod';
import { executionSchema } from '../jobs/execution';
import { freshnessSchema, jobStateSchema, jobStatusSchema } from '../jobs/schema';
import { actorSchema } from '../platform/command';
import { responseSchema, specificationSchema } from './specification';

export const studyStateSchema = z.enum([
  'running',
  'interrupted',
  'succeeded',
  'completed_with_errors',
  'cancelled',
]);

const measuredSchema = z.union([
  z.object({
    value: z.number(),
    reduction: z.string(),
    samples: z.array(z.looseObject({ time: z.number().nullable(), response_value: z.number() })),
    warnings: z.array(z.string()).optional(),
  }),
  z.object({ error: z.string() }),
]);

const meshLevelSchema = z.looseObject({
  num_nodes: z.number(),
  num_elements: z.number(),
  element_size: z.number().describe('The root of the mean length, area or volume of an element'),
  order: z.number().optional().describe('Of its elements: 1 is linear'),
});

const differenceSchema = z.object({
  absolute_difference: z.number(),
  relative_difference: z.number().nullable(),
  within_tolerance: z.boolean(),
});

const comparisonSchema = z.union([differenceSchema, z.object({ error: z.string() })]);

export const variantSchema = z.object({
  index: z.number(),
  job_id: z.string(),
  state: jobStateSchema,
  outcome: jobStatusSchema.shape.outcome,
  overrides: z.array(z.object({ file: z.string(), pointer: z.string(), value: z.json() })),
  divisions: z.array(z.number()).optional(),
  mesh: meshLevelSchema.optional(),
  responses: z.record(z.string(), measuredSchema),
  job: jobStatusSchema.nullable(),
  comparisons: z
    .record(z.string(), z.object({ previous: comparisonSchema, finest: comparisonSchema }))
    .optional()
    .describe('In the results of a mesh study'),
});

/** From the three finest meshes. */
export const meshConvergenceSchema = z.object({
  verdict: z.enum([
    'converging',
    'exact',
    'oscillating',
    'diverging',
    'point_moves',
    'too_few_levels',
  ]),
  observed_order: z.number().nullable(),
  extrapolated: z.number().nullable().describe("Richardson's"),
  gci: z.number().nullable().describe('The error band of the finest value, as a fraction of it'),
  doubts: z.array(z.string()).optional().describe('Why not to trust a converging value'),
  message: z.string(),
});

const studySummarySchema = z.object({
  study_id: z.string(),
  state: studyStateSchema,
  title: z.string().describe('What it varies'),
  summary: z.string(),
  source_case_dir: z.string(),
  study_dir: z.string(),
  actor: actorSchema,
  created_at: z.number(),
  finished_at: z.number().nullable(),
  coordinator_pid: z.number().nullable(),
  counts: z.record(jobStateSchema, z.number()).describe('Of variants'),
  ...freshnessSchema.shape,
  warnings: z.array(z.string()),
});

export const studyStatusSchema = studySummarySchema.extend({
  specification: specificationSchema,
  responses: z.array(responseSchema),
  max_concurrency: z.number(),
  ...executionSchema.shape,
  variants: z.array(variantSchema),
});

export const listedStudySchema = studyStatusSchema.extend({
  variants: z
    .array(variantSchema.pick({ index: true, job_id: true, state: true }))
    .describe('The first 20'),
});

export const studyResultsSchema = z.object({
  study_id: z.string(),
  state: studyStateSchema,
  variants: z.array(variantSchema),
  warnings: z.array(z.string()),
  csv_file: z.string().optional(),
  convergence: z.record(z.string(), meshConvergenceSchema).optional().describe('Of a mesh study'),
});

export type StudyState = z.infer<typeof studyStateSchema>;
export type Measured = z.infer<typeof measuredSchema>;
export type MeshLevel = z.infer<typeof meshLevelSchema>;
export type MeshConvergence = z.infer<typeof meshConvergenceSchema>;
export type Variant = z.infer<typeof variantSchema>;
export type StudySummary = z.infer<typeof studySummarySchema>;
export type StudyStatus = z.infer<typeof studyStatusSchema>;

declare module '../platform/events' {
  interface EventPayloads {
    /** When it is made, a few times a second while variants change, and at once when it ends. */
    'study.updated': StudySummary;
    'study.deleted': { study_id: string };
  }
}
