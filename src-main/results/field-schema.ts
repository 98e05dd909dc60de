import { z } from 'zod';
import { float64Schema, vector3Schema } from '../platform/arrays';

const rangeSchema = z.tuple([z.number(), z.number()]).nullable();

const extremePlaceSchema = z.object({
  id: z.number().nullable().describe('Of the node or element'),
  point: vector3Schema.describe("Undeformed; an element's centre"),
  displacement: vector3Schema.nullable(),
});

const placesSchema = z.object({ min: extremePlaceSchema, max: extremePlaceSchema }).nullable();

export const variableSchema = z.object({
  name: z.string(),
  association: z.enum(['point', 'cell']),
  components: z.number(),
  component_names: z.array(z.string()).describe('X, Y, Z; XX, YY, XY; empty for a scalar'),
});

/** A variable on what a viewer draws. Ranges span the whole model, interior included. */
export const surfaceFieldSchema = variableSchema.extend({
  values: float64Schema.describe('By drawn node or drawn cell, components interleaved'),
  component_ranges: z.array(rangeSchema).describe('Of finite values; null if there is none'),
  magnitude_range: rangeSchema,
  component_places: z.array(placesSchema).optional().describe('Where the ranges end'),
  magnitude_places: placesSchema.optional(),
  non_finite_count: z.number().describe('Nodes or cells without a finite value'),
});

export const frameFieldsSchema = z.object({
  geometry_key: z.string().describe('That of results_surface for the same file'),
  variables: z.array(variableSchema).describe('All that the file holds, but for ids'),
  fields: z.array(surfaceFieldSchema).describe('Those asked for that the file holds'),
});

export type ExtremePlace = z.infer<typeof extremePlaceSchema>;
export type Variable = z.infer<typeof variableSchema>;
export type SurfaceField = z.infer<typeof surfaceFieldSchema>;
export type FrameFields = z.infer<typeof frameFieldsSchema>;
