import { z } from 'zod';
import { WorkbenchError } from '../../platform/errors';
import { sequence, sortedUnique } from '../columns';
import { indicesOfIds } from '../edit/members';
import { maskOf } from '../edit/rows';
import type { Mesh } from '../model';
import { boundsOf, distanceBetween } from '../query/bounds';
import { findPart, membersOf } from '../query/parts';
import { compileExpression, MAX_EXPRESSION_LENGTH, type PointFunction } from './expression';

const RELATIVE_TOLERANCE = 1e-9;
export const MAX_LISTED = 1_000_000;

export const idListSchema = z.array(z.int().min(0)).max(MAX_LISTED);
export const pointSchema = z.array(z.number()).min(2).max(3).describe('x, y and optionally z');

export const selectorSchema = z
  .strictObject({
    ids: idListSchema.nullish(),
    part: z.string().nullish().describe('Dotted path without the root'),
    box: z.strictObject({ min: pointSchema, max: pointSchema }).nullish(),
    sphere: z.strictObject({ center: pointSchema, radius: z.number().min(0) }).nullish(),
    plane: z.strictObject({ point: pointSchema, normal: pointSchema }).nullish(),
    expression: z
      .string()
      .max(MAX_EXPRESSION_LENGTH)
      .nullish()
      .describe('Keeps nodes where it is <= 0, e.g. x**2 + y**2 - 1'),
    all: z.boolean().nullish(),
    tolerance: z.number().min(0).nullish().describe('1e-9 of the bounding diagonal by default'),
  })
  .describe('Nodes that meet every key');

export type Selector = z.infer<typeof selectorSchema>;

function refuse(message: string, hint: string): never {
  throw new WorkbenchError('InvalidSelector', message, { hint });
}

function beyondBox({ min, max }: NonNullable<Selector['box']>): PointFunction {
  const [x0, y0, z0 = -Infinity] = min;
  const [x1, y1, z1 = Infinity] = max;
  if (x0 > x1 || y0 > y1 || z0 > z1) refuse("The box's min is above its max.", 'Swap the two.');
  return (x, y, z) => Math.max(x0 - x, x - x1, y0 - y, y - y1, z0 - z, z - z1);
}

function beyondSphere({ center, radius }: NonNullable<Selector['sphere']>): PointFunction {
  const [cx, cy, cz = 0] = center;
  return (x, y, z) => Math.hypot(x - cx, y - cy, z - cz) - radius;
}

function offPlane({ point, normal }: NonNullable<Selector['plane']>): PointFunction {
  const length = Math.hypot(...normal);
  if (length === 0) refuse("The plane's normal is zero.", 'Give a direction, such as [1, 0, 0].');
  const [px, py, pz = 0] = point;
  const [nx, ny, nz = 0] = normal.map((value) => value / length);
  return (x, y, z) => Math.abs((x - px) * nx + (y - py) * ny + (z - pz) * nz);
}

export function defaultTolerance(mesh: Mesh): number {
  const { min, max } = boundsOf(mesh.nodes.coordinates);
  return RELATIVE_TOLERANCE * distanceBetween(min, max);
}

/** Ascending indices of the nodes that meet every key of the selector. There may be none. */
export function selectNodes(mesh: Mesh, selector: Selector): Uint32Array {
  const { ids, part, box, sphere, plane, expression, all } = selector;
  const tests = [
    box && beyondBox(box),
    sphere && beyondSphere(sphere),
    plane && offPlane(plane),
    typeof expression === 'string' && compileExpression(expression),
  ].filter((test) => typeof test === 'function');
  if (tests.length === 0 && !ids && typeof part !== 'string' && !all) {
    refuse(
      'The selector is empty.',
      'Give ids, part, box, sphere, plane, expression or all: true.',
    );
  }

  const xyz = mesh.nodes.coordinates;
  const count = mesh.nodes.ids.length;
  let nodes = ids ? sortedUnique(indicesOfIds(mesh, 'nodes', ids)) : sequence(count);
  if (typeof part === 'string') {
    const inPart = maskOf(count, membersOf(findPart(mesh, part), 'nodes'));
    nodes = nodes.filter((node) => inPart[node]);
  }
  const tolerance = selector.tolerance ?? defaultTolerance(mesh);
  for (const test of tests) {
    nodes = nodes.filter((at) => test(xyz[3 * at], xyz[3 * at + 1], xyz[3 * at + 2]) <= tolerance);
  }
  return nodes;
}
