import { z } from 'zod';
import type { Vector3 } from '../platform/arrays';
import { WorkbenchError } from '../platform/errors';
import type { Place } from './probe';
import type { Shown } from './source';

export const variableName = z.string().min(1).max(200);
export const pointArgument = z.array(z.number().min(-1e100).max(1e100)).min(2).max(3);

export const placeSchema = z.object({
  point: pointArgument.nullish().describe('[x, y, z], undeformed'),
  node_id: z.int().min(0).optional(),
  element_id: z.int().min(0).optional(),
  association: z
    .enum(['point', 'cell'])
    .optional()
    .describe('If both have the variable; point by default'),
  interpolate: z
    .boolean()
    .optional()
    .describe("At the point itself, by the cell's shape functions"),
});

export const indexArgument = z
  .int()
  .min(0)
  .nullish()
  .describe('0-based place in the file, not an id');

type PlaceInput = z.infer<typeof placeSchema> & {
  node_index?: number | null;
  entity_index?: number | null;
};

export function toVector(point: number[]): Vector3 {
  return [point[0], point[1], point.at(2) ?? 0];
}

/** `shown` is the window's state if it shows this result; its picked point is then the default. */
export function placeOf(input: PlaceInput, indexName: string, shown?: Shown): Place {
  const { point, node_index, entity_index, node_id, element_id } = input;
  const places: Place[] = [];
  if (point) places.push({ point: toVector(point) });
  if (typeof node_index === 'number') places.push({ nodeIndex: node_index });
  if (typeof entity_index === 'number') places.push({ entityIndex: entity_index });
  if (node_id !== undefined) places.push({ nodeId: node_id });
  if (element_id !== undefined) places.push({ elementId: element_id });
  if (places.length === 1) return places[0];
  const picked = places.length === 0 && shown?.selection?.coordinates;
  if (picked) return { point: picked };
  throw new WorkbenchError('InvalidArguments', `A probe needs one place, not ${places.length}.`, {
    hint: `Give exactly one of point, node_id, ${indexName} and element_id.`,
  });
}
