import type { Vector3 } from '../../platform/arrays';
import type { Cells } from '../cells';
import { NumberColumn } from '../columns';
import type { Field } from '../grid';
import { boundsOf, pointAt } from '../query/bounds';
import { BlendBuilder } from './blend';
import type { Geometry } from './cut';
import { SimplexCollector, type Figure } from './figure';
import { vectorAt } from './spread';

const HEAD_SIDES = 6;
/** Shares of the arrow's length. */
const HEAD_LENGTH = 0.4;
const HEAD_RADIUS = 0.18;
/** Shares of the model's longest side. */
const LONGEST_ARROW = 0.15;
const THINNEST_SIDE = 0.02;

/** The length for each unit of the vector that makes the longest arrow about reach the next. */
export function fittingScale(xyz: Float64Array, vector: Field, nodes: Uint32Array): number {
  const { min, max } = boundsOf(xyz);
  const sides = max.map((high, axis) => high - min[axis]);
  const longest = Math.max(...sides) || 1;
  const wide = sides.filter((side) => side > THINNEST_SIDE * longest);
  const room = wide.reduce((product, side) => product * side, 1 / nodes.length);
  const length = Math.min(1.5 * room ** (1 / (wide.length || 1)), LONGEST_ARROW * longest);
  const peak = nodes.reduce((most, n) => Math.max(most, Math.hypot(...vectorAt(vector, n))), 0);
  return length / peak;
}

function oneCellOfEachNode({ offsets, connectivity }: Cells, nodeCount: number): Uint32Array {
  const owners = new Uint32Array(nodeCount);
  for (let cell = 0; cell < offsets.length - 1; cell++) {
    for (let i = offsets[cell]; i < offsets[cell + 1]; i++) owners[connectivity[i]] = cell;
  }
  return owners;
}

/** Two vectors as long as the given one, at right angles to it and to each other. */
function across([x, y, z]: Vector3): [Vector3, Vector3] {
  const length = Math.hypot(x, y, z);
  const inPlane = Math.hypot(x, y);
  const [cosine, sine] = inPlane > 0 ? [x / inPlane, y / inPlane] : [1, 0];
  return [
    [-sine * length, cosine * length, 0],
    [-cosine * z, -sine * z, inPlane],
  ];
}

/** A line and a cone from each node. All of an arrow takes its node's values, so it moves whole. */
export function arrows(
  geometry: Geometry,
  vector: Field,
  nodes: Uint32Array,
  scale: number,
): Figure {
  const xyz = geometry.nodes.coordinates;
  const owners = oneCellOfEachNode(geometry.cells, xyz.length / 3);
  const points = new BlendBuilder();
  const coordinates = new NumberColumn();
  const simplices = new SimplexCollector();
  for (const node of nodes) {
    const along = vectorAt(vector, node);
    const [side, up] = across(along);
    const addPoint = (forward: number, radius = 0, angle = 0) => {
      pointAt(xyz, node).forEach((start, axis) => {
        const outward = Math.cos(angle) * side[axis] + Math.sin(angle) * up[axis];
        coordinates.push(start + scale * (forward * along[axis] + radius * outward));
      });
      return points.copy(node);
    };
    simplices.line(owners[node], addPoint(0), addPoint(1 - HEAD_LENGTH));
    const tip = addPoint(1);
    const rim = Array.from({ length: HEAD_SIDES }, (_, i) =>
      addPoint(1 - HEAD_LENGTH, HEAD_RADIUS, (2 * Math.PI * i) / HEAD_SIDES),
    );
    rim.forEach((from, i) =>
      simplices.triangle(owners[node], from, rim[(i + 1) % HEAD_SIDES], tip),
    );
  }
  return {
    blend: points.finish(),
    coordinates: coordinates.toArray(),
    simplices: simplices.finish(),
    edges: new Uint32Array(),
  };
}
