import { z } from 'zod';
import { vector3Schema } from '../../platform/arrays';
import { probeSchema } from '../reply-schema';

const { value, association } = probeSchema.shape;
const componentNames = z.array(z.string()).optional();

export const lineSchema = z.object({
  variable: z.string(),
  association,
  component_names: componentNames,
  length: z.number(),
  outside_count: z.number().describe('Samples outside the mesh'),
  samples: z.array(
    z.object({
      distance: z.number().describe('Along the path, from its start'),
      coordinates: vector3Schema,
      value: value.describe('Null outside the mesh, and where it is not finite'),
    }),
  ),
  warnings: z.array(z.string()),
});

export const frequencySchema = z.object({
  frequency_hz: z.number().nullable().describe('Null if the record shows none; see note'),
  period: z.number().optional(),
  amplitude: z.number().optional(),
  cycles: z.number().optional().describe('Within the record'),
  power_share: z.number().optional().describe('Of the whole oscillation, from 0 to 1'),
  component: z.number().optional().describe('Of a vector, the one that varies most, from 0'),
  note: z.string().optional(),
});

const historySampleSchema = z.object({
  file: z.string().nullable().describe("Null for a session's watch"),
  time: z.number(),
  step: z.number().optional(),
  converged: z.boolean().nullable().optional(),
  series: z.string(),
  variable: z.string(),
  association,
  entity_index: z.number().nullable().describe('0-based node or cell; if interpolated, the cell'),
  coordinates: vector3Schema.nullable(),
  distance_from_query: z.number().nullable(),
  value,
});

export const historySchema = z.object({
  variable: z.string(),
  association,
  component_names: componentNames,
  node_id: z.number().optional(),
  element_id: z.number().optional(),
  watch: z.string().optional().describe("The session's watch that gave the values"),
  samples: z.array(historySampleSchema),
  warnings: z.array(z.string()),
});

const errorsSchema = z.object({
  passed: z.boolean(),
  failure_count: z.number().describe('Components beyond the limit, or not finite'),
  compared_components: z.number(),
  max_absolute_error: z.number(),
  rms_error: z.number(),
  max_reference: z.number().describe('The largest absolute value, to judge the errors by'),
  non_finite_count: z.number().describe('Components that fail, and that the errors leave out'),
  outside_count: z.number().describe('Places outside the other mesh, which are not compared'),
});

const worstSchema = z.object({
  time: z.number().nullable(),
  entity_index: z.number().describe('In the reference'),
  component: z.number(),
  absolute_error: z.number(),
  coordinates: vector3Schema,
  reference_value: z.number(),
  candidate_value: z.number(),
});

const stepComparisonSchema = errorsSchema.extend({
  time: z.number().nullable(),
  candidate_time: z.number().nullable(),
  variable: z.string(),
  association,
  reference_file: z.string(),
  candidate_file: z.string(),
  component_max_absolute_error: z.array(z.number()),
  reference_value: value.optional(),
  candidate_value: value.optional(),
  reference_entity_index: z.number().nullable().optional(),
  candidate_entity_index: z.number().nullable().optional(),
  reference_coordinates: vector3Schema.optional(),
  candidate_coordinates: vector3Schema.optional(),
});

export const comparisonSchema = errorsSchema.extend({
  worst: worstSchema.nullable(),
  comparisons: z.array(stepComparisonSchema),
  atol: z.number(),
  rtol: z.number(),
  time_atol: z.number(),
  warnings: z.array(z.string()),
});

export type Line = z.infer<typeof lineSchema>;
export type Frequency = z.infer<typeof frequencySchema>;
export type HistorySample = z.infer<typeof historySampleSchema>;
export type History = z.infer<typeof historySchema>;
export type Errors = z.infer<typeof errorsSchema>;
export type Worst = z.infer<typeof worstSchema>;
export type StepComparison = z.infer<typeof stepComparisonSchema>;
