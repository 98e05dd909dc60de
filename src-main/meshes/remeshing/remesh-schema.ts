import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { meshProblemSchema } from '../problem-schema';
import { meshSummarySchema } from '../summary-schema';
import { workWaitArgument } from '../work';
import { meshPath, overwriteArgument } from '../writing';
import { coordinate, expression, length } from './geometry-schema';

const point = z.array(coordinate).min(2).max(3);
const variable = z.string().regex(/^[A-Za-z]\w{0,199}$/, 'expected a name such as TEMPERATURE');
const mode = z.enum(['inside', 'surface']).default('inside');
const partPaths = z.array(z.string()).max(1000).nullish();

export const remeshArguments = z.object({
  input_mdpa: meshPath.describe('Of 3-node triangles or 4-node tetrahedra'),
  output_mdpa: meshPath,
  strategy: z.enum(['levelset', 'hessian', 'uniform']).default('levelset'),
  region: z
    .discriminatedUnion('type', [
      z.strictObject({ type: z.literal('sphere'), center: point, radius: length, mode }),
      z.strictObject({ type: z.literal('box'), min: point, max: point, mode }),
    ])
    .nullish()
    .describe('levelset: where min_size holds'),
  distance_expression: expression.nullish().describe('levelset: min_size holds where it is zero'),
  field_variable: variable.nullish().describe('hessian: a scalar, or a component'),
  field_expression: expression.nullish().describe('hessian: the field, in x, y and z'),
  min_size: length.nullish().describe('max_size / 4 by default; the one size of uniform'),
  max_size: length.nullish().describe('The mean edge length by default'),
  transition_distance: length.nullish().describe('levelset: 3 max_size by default'),
  preserve_sub_model_parts: partPaths.describe('Reported in preserved; all by default'),
  freeze_sub_model_parts: partPaths.describe('Their nodes and cells stay as they are'),
  check_fields: z
    .array(z.strictObject({ variable, expression }))
    .max(20)
    .nullish()
    .describe('Known fields whose transfer error is reported'),
  interpolation_error: length.default(0.04).describe("hessian: the target, in the field's unit"),
  field_results: pathArgument.nullish().describe('hessian: a result-index.json, .vtk or .vtu'),
  field_series: z.string().nullish(),
  field_time: z.number().nullish(),
  field_step: z.int().nullish(),
  passes: z.int().min(1).max(6).default(1),
  feature_angle: z
    .number()
    .min(0.1)
    .max(90)
    .default(1)
    .describe('Degrees. Sharper kinks of the boundary stay; gentler ones become curves'),
  overwrite: overwriteArgument,
  applications: z.array(z.string()).max(100).nullish().describe('Only checked to be installed'),
  timeout: z.number().positive().max(86_400).default(600).describe('Seconds for each pass'),
  wait_seconds: workWaitArgument,
});

export type RemeshOptions = z.output<typeof remeshArguments>;

const sizedSummary = meshSummarySchema.extend({
  element_size: z.object({ min: z.number(), mean: z.number(), max: z.number() }),
});
const partState = z.object({
  nodes: z.number(),
  elements: z.number(),
  conditions: z.number(),
  bounding_box: z.object({ min: z.array(z.number()), max: z.array(z.number()) }),
  length: z.number(),
  area: z.number(),
  volume: z.number(),
});

export const remeshedSchema = z.object({
  written_to: z.string(),
  strategy: remeshArguments.shape.strategy.unwrap(),
  passes: z.array(z.object({ pass: z.number(), nodes: z.number(), elements: z.number() })),
  mesh_kind: z.enum(['planar2d', 'volume3d', 'surface3d']),
  settings: z.object({
    strategy: z.string(),
    minimal_size: z.number(),
    maximal_size: z.number(),
    transition_distance: z.number(),
    interpolation_error: z.number(),
    feature_angle: z.number(),
  }),
  before: sizedSummary,
  after: sizedSummary,
  change: z.object({
    nodes: z.number(),
    elements: z.number(),
    conditions: z.number(),
    element_count_ratio: z.number(),
  }),
  preserved: z.record(
    z.string(),
    z.object({ ok: z.boolean(), measure_change: z.number(), before: partState, after: partState }),
  ),
  transfer: z.record(
    z.string(),
    z.object({
      expression: z.string(),
      max_abs_error: z.number(),
      mean_abs_error: z.number(),
      value_range: z.array(z.number()),
    }),
  ),
  fields_written: z.array(z.string()),
  valid: z.boolean(),
  issues: z.array(z.string()),
  warnings: z.array(z.string()),
  problems: z.array(meshProblemSchema),
});
