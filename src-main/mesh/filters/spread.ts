import { takeRows } from '../edit/rows';
import type { Field } from '../grid';
import { boundsOf } from '../query/bounds';
import { IndexColumn } from '../columns';
import type { Bounds } from '../../platform/arrays';

const TRIALS = 8;

export function vectorAt({ values, components }: Field, node: number): [number, number, number] {
  const start = node * components;
  return [values[start], values[start + 1], components > 2 ? values[start + 2] : 0];
}

/** The nodes at which a vector has a direction. */
export function movingNodes({ values, components }: Field): Uint32Array {
  const nodes = new IndexColumn();
  for (let node = 0; node < values.length / components; node++) {
    let size = 0;
    for (let k = 0; k < components; k++) size += Math.abs(values[node * components + k]);
    if (size > 0 && size < Infinity) nodes.push(node);
  }
  return nodes.toArray();
}

/** Of each box of a lattice, the point that is nearest to its centre. */
function onePerBox(xyz: Float64Array, { min, max }: Bounds, spacing: number): number[] {
  const counts = min.map((low, axis) => Math.max(1, Math.round((max[axis] - low) / spacing)));
  const densities = counts.map((count, axis) => count / (max[axis] - min[axis] || 1));
  const distances = new Float64Array(xyz.length / 3);
  const nearest = new Map<number, number>();
  for (let point = 0; point < distances.length; point++) {
    let box = 0;
    for (let axis = 0; axis < 3; axis++) {
      const place = (xyz[3 * point + axis] - min[axis]) * densities[axis];
      const row = Math.min(Math.floor(place), counts[axis] - 1);
      box = box * counts[axis] + row;
      distances[point] += (place - row - 0.5) ** 2;
    }
    const rival = nearest.get(box);
    if (rival === undefined || distances[point] < distances[rival]) nearest.set(box, point);
  }
  return [...nearest.values()];
}

/** At most `count` of some nodes, even in space however the mesh is graded. */
export function spreadNodes(coordinates: Float64Array, nodes: Uint32Array, count: number) {
  if (nodes.length <= count) return nodes;
  const xyz = takeRows(coordinates, nodes, 3);
  const bounds = boundsOf(xyz);
  const longest = Math.max(...bounds.max.map((high, axis) => high - bounds.min[axis])) || 1;
  let [fine, coarse] = [longest / (count + 1), longest];
  let chosen = [0];
  for (let trial = 0; trial < TRIALS; trial++) {
    const spacing = Math.sqrt(fine * coarse);
    const found = onePerBox(xyz, bounds, spacing);
    if (found.length > count) fine = spacing;
    else [coarse, chosen] = [spacing, found];
  }
  return Uint32Array.from(chosen, (point) => nodes[point]);
}
