// What a session's status says about its design loop.

import { z } from 'zod';
import {
  errorEstimateSchema,
  evaluationSchema,
  gradientMethodSchema,
  gradientsSchema,
  interfaceSchema,
} from '../../cases/interface/schema';
import { actorSchema } from '../../platform/command';

const numbers = z.record(z.string(), z.number());

const constraintSchema = z.strictObject({
  output: z.string(),
  min: z.number().optional(),
  max: z.number().optional(),
});

const iterateSchema = z.object({
  iteration: z.number().describe('0 is the start'),
  objective: z.number(),
  violation: z.number().describe('Of the worst constraint, over its limit; 0 if all hold'),
  inputs: numbers.describe('Those varied that are numbers'),
  outputs: numbers.describe('The objective and those constrained'),
});

export const optimizationSchema = z.object({
  state: z.enum(['running', 'paused', 'finished', 'failed']),
  actor: actorSchema.describe('Who started or resumed it'),
  minimize: z.string(),
  vary: z.array(z.string()),
  bounds: z.record(z.string(), z.object({ min: z.number(), max: z.number() })),
  constraints: z.array(constraintSchema),
  method: gradientMethodSchema,
  max_iterations: z.number(),
  tolerance: z.number(),
  converged: z.boolean().describe('At a local optimum, with every constraint met'),
  feasible: z.boolean().describe('The last row of the history meets every constraint'),
  reason: z.string().nullable().describe('Why it stopped'),
  at_bounds: z.array(z.string()).describe('Inputs that the last row has on a bound'),
  evaluations: z.number(),
  history: z.array(iterateSchema),
});

const designStatusSchema = z.object({
  evaluation: evaluationSchema.omit({ inputs: true, outputs: true }).nullable(),
  gradients: gradientsSchema
    .extend({ derivatives: z.record(z.string(), numbers) })
    .nullable()
    .describe('Of this state, for inputs that are numbers'),
  estimates: z.record(z.string(), errorEstimateSchema).describe('Of this state, by output'),
  optimization: optimizationSchema.nullable(),
});

export const SESSION_COMMANDS = ['residual', 'reset', 'write_output'] as const;

export const NO_DESIGN = { evaluation: null, gradients: null, estimates: {}, optimization: null };

/** With defaults, since older records of sessions lack these keys. */
export const designStatusShape = {
  interface: interfaceSchema
    .default({ inputs: {}, outputs: {} })
    .describe('Values that are arrays are null here: session_state and session_evaluate give them'),
  commands: z.array(z.string()).default([]).describe('What session_command accepts'),
  counters: numbers.default({}).describe('Calls so far, by kind'),
  design: designStatusSchema.default(NO_DESIGN),
};

export type OptimizationStatus = z.infer<typeof optimizationSchema>;
export type DesignStatus = z.infer<typeof designStatusSchema>;
