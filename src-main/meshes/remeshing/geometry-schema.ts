import { z } from 'zod';
import { MAX_GENERATED_ELEMENTS } from '../../mesh/generate/shape';
import { WorkbenchError } from '../../platform/errors';
import { alternativesHint } from '../../platform/suggest';

export const length = z.number().min(1e-30).max(1e30);
export const coordinate = z.number().min(-1e30).max(1e30);
export const expression = z.string().min(1).max(2000);
const count = z.int().positive();
const point = z.array(coordinate).length(2);
const loop = z.array(point).min(3);
const rings = { n_radial: count, n_theta: count };

const sizeSource = z
  .strictObject({
    point: point.nullish(),
    segment: z.array(point).length(2).nullish(),
    size: length,
    growth: z.number().positive().default(0.3),
  })
  .refine((source) => !source.point !== !source.segment, 'give either point or segment');

const GEOMETRY_PARAMS = {
  annulus: z.object({
    r_inner: length,
    r_outer: length,
    ...rings,
    angle: z.number().min(1e-6).max(360).default(360),
    triangles: z.boolean().default(false),
  }),
  disc: z.object({ radius: length, ...rings }),
  sphere: z.object({ radius: length, divisions: count }),
  cylinder: z.object({
    radius: length,
    height: length,
    ...rings,
    n_z: count,
    inner_radius: z.number().min(0).nullish(),
  }),
  polygon: z.object({
    vertices: loop,
    holes: z.array(loop).nullish(),
    refinements: z.int().min(0).max(10).default(0),
    target_size: length.nullish(),
    size_field: expression.nullish(),
    size_sources: z.array(sizeSource).max(200).nullish(),
    max_elements: count.max(MAX_GENERATED_ELEMENTS).default(200_000),
    smooth_iterations: z.int().min(0).max(100).default(0),
  }),
};

export type GeometryKind = keyof typeof GEOMETRY_PARAMS;
export type GeometryParams<Kind extends GeometryKind> = z.output<(typeof GEOMETRY_PARAMS)[Kind]>;

export function readParams<Kind extends GeometryKind>(kind: Kind, given: object) {
  const schema = GEOMETRY_PARAMS[kind];
  const names = Object.keys(schema.shape);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new WorkbenchError('ValidationError', `The ${kind} has no param "${unknown}".`, {
      hint: alternativesHint(unknown, names, 'params'),
    });
  }
  const present = Object.entries(given).filter(([, value]) => value !== null);
  const parsed = schema.safeParse(Object.fromEntries(present));
  if (parsed.success) return parsed.data as GeometryParams<Kind>;
  const issues = parsed.error.issues.slice(0, 5);
  const message = issues.map((issue) => `params.${issue.path.join('.')}: ${issue.message}`);
  throw new WorkbenchError('ValidationError', `${message.join('; ')}.`, {
    hint: `The ${kind} takes ${names.join(', ')}.`,
  });
}
