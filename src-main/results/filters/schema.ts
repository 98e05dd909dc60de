import { z } from 'zod';
import { surfaceSchema } from '../../meshes/surface-schema';
import { uint32Schema } from '../../platform/arrays';
import { surfaceFieldSchema, variableSchema } from '../field-schema';

const coordinate = z.number().min(-1e100).max(1e100);
const point = z.array(coordinate).min(2).max(3);
export const variableName = z.string().min(1).max(200);
const scalar = variableName.describe('A scalar, a component, or a vector for its magnitude');
const vector = variableName.describe('A vector at the nodes');
const association = z.enum(['point', 'cell']).optional().describe('If both have the variable');

const plane = {
  normal: point.describe('A clip removes the side that it points to'),
  point: point.optional().describe("On the plane, undeformed; the model's centre by default"),
};

export const filterSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('slice'), ...plane }),
  z.strictObject({ kind: z.literal('clip'), ...plane }),
  z.strictObject({
    kind: z.literal('isosurface'),
    variable: scalar,
    value: z.number().optional().describe('The middle of its range by default'),
  }),
  z.strictObject({
    kind: z.literal('threshold'),
    variable: scalar,
    association,
    min: z.number().optional(),
    max: z.number().optional(),
  }),
  z.strictObject({
    kind: z.literal('arrows'),
    variable: vector,
    count: z.int().min(1).max(10_000).optional().describe('At most; 300 by default'),
    scale: z.number().positive().max(1000).optional().describe('Times the length that fits'),
    length_per_unit: z.number().positive().max(1e100).optional().describe('In place of scale'),
  }),
  z.strictObject({
    kind: z.literal('streamlines'),
    variable: vector,
    count: z.int().min(1).max(200).optional().describe('Of seeds, at most; 30 by default'),
    seeds: z.array(point).min(1).max(200).optional().describe('In place of count'),
  }),
]);

const byComponent = z.array(z.number()).nullable();

const statisticsSchema = variableSchema.extend({
  integral: byComponent,
  mean: byComponent.describe('Weighted by size'),
  min: byComponent,
  max: byComponent,
});

/** Its points are new, so `node_ids` and `node_indices` are empty. `bounds` are the model's. */
const filterSurfaceSchema = surfaceSchema.extend({
  nearest_node_indices: uint32Schema.describe('Each point: the node that weighs most in it'),
  nearest_node_ids: uint32Schema.describe('Empty if the file has no ids'),
});

export const filteredSchema = z.object({
  empty_reason: z.string().nullable().describe('Why there is nothing to draw'),
  measure: z
    .object({ kind: z.enum(['count', 'length', 'area', 'volume']), value: z.number() })
    .nullable()
    .describe("Undeformed: of the cut (a clip's too), the cells kept, the arrows or the lines"),
  statistics: z.array(statisticsSchema).describe('Of each variable, on what is measured'),
  count: z.number().optional().describe('Of cells kept, arrows or streamlines'),
  length_per_unit: z.number().optional().describe('Of arrows'),
  value: z.number().optional().describe('Of an isosurface'),
  range: z
    .tuple([z.number(), z.number()])
    .optional()
    .describe("Of the filter's scalar, in the whole model"),
  geometry_key: z.string(),
  surface: filterSurfaceSchema.optional().describe('Left out if the caller has it'),
  fields: z.array(surfaceFieldSchema).describe("On the surface, with the whole model's ranges"),
  warnings: z.array(z.string()),
});

export type Filter = z.infer<typeof filterSchema>;
export type FilterOf<Kind extends Filter['kind']> = Extract<Filter, { kind: Kind }>;
export type FilterSurface = z.infer<typeof filterSurfaceSchema>;
export type Filtered = z.infer<typeof filteredSchema>;
export type FilterNumbers = Omit<Filtered, 'geometry_key' | 'surface' | 'fields'>;
