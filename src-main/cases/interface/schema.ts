// What sessions and jobs answer about a case's inputs and outputs.

import { z } from 'zod';

/** A number, or a row for each node of a surface. */
export const designValueSchema = z.union([z.number(), z.array(z.array(z.number()))]);
export const designValuesSchema = z.record(z.string(), designValueSchema);

const termSchema = z.object({
  kind: z.string(),
  shape: z.array(z.number()).describe('Empty for a number'),
  value: designValueSchema.nullable(),
  unit: z.string().nullable(),
});

export const interfaceSchema = z.object({
  inputs: z.record(
    z.string(),
    termSchema.extend({ min: z.number().optional(), max: z.number().optional() }),
  ),
  outputs: z.record(z.string(), termSchema),
});

export const evaluationSchema = z.object({
  converged: z.boolean(),
  reason: z.string(),
  nonlinear_iterations: z.number(),
  residual_norm: z.number().nullable(),
  warm_started: z.boolean(),
  inputs: designValuesSchema.describe('Of the state that is kept: the last good one on failure'),
  outputs: designValuesSchema.describe('Empty on failure'),
  warnings: z.array(z.string()),
});

export const gradientMethodSchema = z.enum(['adjoint', 'finite_differences']);

export const gradientInfoSchema = z.object({
  mode: gradientMethodSchema,
  method: z.string().describe('In words'),
  tangent: z.enum(['exact', 'differenced']).nullable(),
  linear_solves: z.array(
    z.object({ output: z.string(), iterations: z.number(), residual: z.number() }),
  ),
  primal_solves: z.number().describe('0 for an adjoint that is not checked'),
  seconds: z.number(),
});

export const gradientsSchema = z.object({
  derivatives: z.record(z.string(), designValuesSchema).describe('By output, then by input'),
  info: gradientInfoSchema,
  check: z
    .object({
      passed: z.boolean(),
      tolerance: z.number(),
      errors: z
        .record(z.string(), z.record(z.string(), z.number()))
        .describe("Against central differences, over the gradient's norm"),
    })
    .optional(),
  warnings: z.array(z.string()),
});

export const errorEstimateSchema = z.object({
  value: z.number(),
  estimate: z.number().describe('Of the exact value minus this one'),
  corrected: z.number(),
  method: z.string(),
  enriched_dofs: z.number(),
  indicator_field: z.string().describe('The element field that shows where the error arises'),
  diverges: z.boolean().describe('The output has no limit, as under a point load'),
  leaves_out: z.array(z.string()),
  warnings: z.array(z.string()),
});

export type DesignValue = z.infer<typeof designValueSchema>;
export type DesignValues = z.infer<typeof designValuesSchema>;
export type CaseInterface = z.infer<typeof interfaceSchema>;
export type Evaluation = z.infer<typeof evaluationSchema>;
export type Gradients = z.infer<typeof gradientsSchema>;
export type ErrorEstimate = z.infer<typeof errorEstimateSchema>;
