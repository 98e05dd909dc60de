// What a job is asked about a case's inputs and outputs, and what it answers.
import { z } from 'zod';
import type { Declarations } from '../../cases/interface/declarations';
import {
  designValuesSchema,
  gradientMethodSchema,
  gradientsSchema,
} from '../../cases/interface/schema';

export const DEFAULT_MAX_DOFS = 100_000;

const names = z.array(z.string()).min(1).nullish();

export const designArguments = z.object({
  of: names.describe('Declared outputs to compute'),
  wrt: names.describe('Declared inputs to differentiate them by'),
  method: gradientMethodSchema.nullish(),
  adapt_output: z
    .string()
    .min(1)
    .nullish()
    .describe('Refine until this output meets adapt_tolerance'),
  adapt_tolerance: z.number().gt(0).lt(1).nullish().describe('Relative: 0.001 is 0.1 %'),
  adapt_max_order: z.int().min(1).max(100).nullish(),
  adapt_max_dofs: z.int().min(1).max(10_000_000).nullish().describe(`Default ${DEFAULT_MAX_DOFS}`),
});

export const adaptationStepSchema = z.object({
  level: z.number(),
  change: z
    .enum(['start', 'order', 'local', 'surface', 'uniform'])
    .describe('What made this mesh. `surface` is `local` with all of the CAD surface'),
  order: z.number(),
  elements: z.number(),
  dofs: z.number(),
  value: z.number(),
  estimate: z.number().describe('Of the exact value minus this one'),
  corrected: z.number(),
  relative_error: z.number().nullable().describe('The estimate over the value, unsigned'),
  error_bound: z
    .number()
    .nullable()
    .describe('Relative, with a safety factor. Null until the history confirms the estimate'),
  seconds: z.number(),
});

const adaptationSchema = z.object({
  output: z.string(),
  tolerance: z.number().describe('Relative'),
  met: z.boolean(),
  reason: z.enum(['met', 'diverges', 'max_dofs', 'max_levels', 'cannot_refine', 'unfinished']),
  summary: z.string(),
  ...adaptationStepSchema.omit({ level: true, change: true, seconds: true }).shape,
  max_dofs: z.number(),
  geometry: z.enum(['cad', 'faceted']).describe('The shape for which the verdict holds'),
  mesh: z.string().describe("The final mesh, by its name among the job's artifacts"),
  indicator_field: z.string(),
  history: z.array(adaptationStepSchema),
  notes: z.array(z.string()),
});

const unitByName = z.record(z.string(), z.string().nullable());
const designUnitsSchema = z
  .object({ inputs: unitByName, outputs: unitByName })
  .describe('Empty for a pure number, null where unknown');

/** Each key is there only if it was asked for. */
export const designResultSchema = z
  .object({
    outputs: designValuesSchema,
    ...gradientsSchema.pick({ derivatives: true, info: true }).shape,
    adaptation: adaptationSchema,
    units: designUnitsSchema,
  })
  .partial();

export type DesignArguments = z.infer<typeof designArguments>;
export type Adaptation = z.infer<typeof adaptationSchema>;
export type AdaptationStep = z.infer<typeof adaptationStepSchema>;
export type DesignResult = z.infer<typeof designResultSchema>;

export interface AdaptationPlan {
  output: string;
  tolerance: number;
  max_order: number;
  max_dofs: number;
  /** The program that divides meshes. */
  refiner: string[];
  /** The arguments that load the CAD in Gmsh, if new nodes are to go onto it. */
  cad: object | null;
  notes: string[];
}

/** The manifest's section. */
export interface DesignPlan {
  declarations: Declarations;
  units: z.infer<typeof designUnitsSchema>;
  of: string[];
  wrt: string[];
  method: z.infer<typeof gradientMethodSchema>;
  adapt?: AdaptationPlan;
}
