import { z } from 'zod';
import { vector3Schema } from '../platform/arrays';

/** JSON has no NaN or infinity. */
const finite = z.number().nullable();
const associationSchema = z.enum(['point', 'cell']);

export const statisticsSchema = z.object({
  association: associationSchema,
  shape: z.array(z.number()),
  non_finite_count: z.number().describe('Points or cells left out of the figures'),
  min: finite.optional(),
  max: finite.optional(),
  mean: finite.optional(),
  abs_max: finite.optional(),
  min_magnitude: finite.optional(),
  max_magnitude: finite.optional(),
  mean_magnitude: finite.optional(),
  component_names: z.array(z.string()).optional(),
  component_min: z.array(finite).optional(),
  component_max: z.array(finite).optional(),
});

export const gridSummarySchema = z.object({
  num_points: z.number(),
  num_cells: z.number(),
  num_ranks: z.number().optional().describe('Of an MPI run, whose files are read as one'),
  point_variables: z.array(z.string()),
  cell_variables: z.array(z.string()),
  statistics: z
    .record(z.string(), statisticsSchema)
    .describe('Of cell data where no point data has the name'),
  cell_statistics: z
    .record(z.string(), statisticsSchema)
    .describe('Of cell data whose name point data also has'),
  warnings: z.array(z.string()),
});

export const probeSchema = z.object({
  variable: z.string(),
  association: associationSchema,
  node_index: z.number().nullable().describe('0-based, not an id; null for a cell variable'),
  node_id: z.number().optional(),
  cell_index: z.number().optional(),
  element_id: z.number().optional(),
  condition_id: z.number().optional(),
  inside: z.boolean().optional().describe('With interpolate: whether a cell has the point'),
  coordinates: vector3Schema,
  distance_from_query: z.number(),
  value: z.union([finite, z.array(finite)]).describe('Null where it is not finite'),
  component_names: z.array(z.string()).optional(),
  warnings: z.array(z.string()),
});

/** Which file was read and, if an index lists it, where in the run it stands. */
export const provenanceSchema = z.object({
  file: z.string(),
  time: z.number().optional(),
  step: z.number().optional(),
  converged: z.boolean().nullable().optional(),
  model_part: z.string().optional(),
  stage: z.number().optional(),
  mode: z.number().optional(),
  eigenvalue: z.number().optional(),
  frequency_hz: z.number().optional(),
});

export type Statistics = z.infer<typeof statisticsSchema>;
export type GridSummary = z.infer<typeof gridSummarySchema>;
export type Probe = z.infer<typeof probeSchema>;
export type Provenance = z.infer<typeof provenanceSchema>;
