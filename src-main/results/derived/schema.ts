import { z } from 'zod';
import { vector3Schema } from '../../platform/arrays';

export const yieldStressArgument = z
  .number()
  .positive()
  .optional()
  .describe("For SAFETY_FACTOR, in the case's units; by default the materials'");

const extremeSchema = z.object({
  value: z.number(),
  node_id: z.number().optional(),
  node_index: z.number().optional(),
  element_id: z.number().optional(),
  condition_id: z.number().optional(),
  cell_index: z.number().optional(),
  coordinates: vector3Schema.describe("Undeformed; of a cell, its centre's"),
  step: z.number().optional(),
  time: z.number().optional(),
  mode: z.number().optional(),
});

export const extremesSchema = z.object({
  min: extremeSchema.nullable().describe('Null if no value is finite'),
  max: extremeSchema.nullable(),
  non_finite_count: z.number(),
});

export type Extreme = z.infer<typeof extremeSchema>;
export type FoundExtremes = z.infer<typeof extremesSchema>;
