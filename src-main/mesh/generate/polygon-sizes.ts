import { WorkbenchError } from '../../platform/errors';
import { NumberColumn } from '../columns';
import { compileExpression } from '../select/expression';
import { distanceToSegment, type Point } from './outline';

export const UNIT_TRIANGLE_AREA = Math.sqrt(3) / 4;

export interface PolygonSizes {
  target_size?: number | null;
  size_field?: string | null;
  size_sources?:
    { point?: Point | null; segment?: Point[] | null; size: number; growth: number }[] | null;
  max_elements: number;
}

export function refuseOverBudget(count: number, limit: number): void {
  if (count <= limit) return;
  throw new WorkbenchError('TooLarge', `These sizes give more than ${limit} elements.`, {
    status: 413,
    hint: 'Ask for larger sizes or fewer refinements, or raise max_elements.',
  });
}

/** The size wanted at a point, or the least that a source wants within `reach` of it. */
export function sizeFunction(sizes: PolygonSizes, largest: number) {
  const field = sizes.size_field ? compileExpression(sizes.size_field) : () => largest;
  const sources = (sizes.size_sources ?? []).map(({ point, segment, size, growth }) => {
    const ends = segment ?? [point ?? [], point ?? []];
    return { from: ends[0], to: ends[1], size, growth };
  });
  return ([x, y]: Point, reach = 0) => {
    let least = Math.min(largest, field(x, y, 0));
    if (!(least > 0)) {
      throw new WorkbenchError('InvalidArguments', `size_field is ${least} at (${x}, ${y}).`, {
        hint: 'It must be positive all over the polygon. Add a smallest size, as in 0.01 + x*x.',
      });
    }
    for (const { from, to, size, growth } of sources) {
      const distance = Math.max(0, distanceToSegment(x, y, from, to) - reach);
      least = Math.min(least, size + growth * distance);
    }
    return least;
  };
}

/**
 * Samples the sizes on pieces of the given triangles, each about as small as the size on it.
 * Gives x, y and z of three corners and then their sizes, which is how Gmsh lists a view.
 */
export function sampleSizes(triangles: Point[][], sizes: PolygonSizes, largest: number) {
  const sizeAt = sizeFunction(sizes, largest);
  const samples = new NumberColumn();
  const pending = [...triangles];
  let estimate = 0;
  for (let corners = pending.pop(); corners; corners = pending.pop()) {
    const lengths = corners.map(([x, y], i, all) => {
      const [nextX, nextY] = all[(i + 1) % 3];
      return Math.hypot(nextX - x, nextY - y);
    });
    const longest = Math.max(...lengths);
    const first = lengths.indexOf(longest);
    const [a, b, c] = [...corners.slice(first), ...corners.slice(0, first)];
    const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    const values = corners.map((corner) => sizeAt(corner));
    if (longest > 2 * Math.min(...values, sizeAt(middle, longest))) {
      refuseOverBudget((pending.length + samples.length / 12) / 8, sizes.max_elements);
      pending.push([a, middle, c], [middle, b, c]);
      continue;
    }
    const area = Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    estimate += area / (UNIT_TRIANGLE_AREA * Math.max(...values) ** 2);
    refuseOverBudget(estimate, sizes.max_elements);
    for (const axis of [0, 1, 2]) for (const corner of corners) samples.push(corner[axis] ?? 0);
    for (const value of values) samples.push(value);
  }
  return samples.toArray();
}
