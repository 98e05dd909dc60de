import { CELL_TYPES } from '../cell-types';
import type { Cells } from '../cells';
import { IndexColumn } from '../columns';
import type { Grid } from '../grid';
import type { ClipPlane } from '../query/clip';
import { FACE_SLOTS, freeFaces } from '../query/skin';
import { compose, interpolate } from './blend';
import { Cutter } from './cutter';
import { dimensionOf, type Figure } from './figure';
import { subdivide, type Subdivision } from './subdivide';

export type Geometry = Pick<Grid, 'nodes' | 'cells'>;

const INSIDE = 1;
const OUTSIDE = 2;
const UNKNOWN = 4;
const CROSSED = INSIDE | OUTSIDE;
/** A node this near to a plane, against the size of its coordinates, is on it. */
const ROUNDING = 1e-14;

/** How far each node is behind the plane, in lengths of the normal. */
export function depthsBehind(xyz: Float64Array, { point, normal }: ClipPlane): Float64Array {
  const [x, y, z] = normal;
  const offset = point[0] * x + point[1] * y + point[2] * z;
  const depths = new Float64Array(xyz.length / 3);
  for (let node = 0; node < depths.length; node++) {
    const alongX = xyz[3 * node] * x;
    const alongY = xyz[3 * node + 1] * y;
    const alongZ = xyz[3 * node + 2] * z;
    const depth = offset - alongX - alongY - alongZ;
    const noise = ROUNDING * (Math.abs(alongX) + Math.abs(alongY) + Math.abs(alongZ));
    depths[node] = Math.abs(depth) <= noise ? 0 : depth;
  }
  return depths;
}

/** For each cell, the sides that its nodes are on. */
function sidesOf({ offsets, connectivity }: Cells, levels: Float64Array): Uint8Array {
  const ofNodes = new Uint8Array(levels.length);
  for (let node = 0; node < levels.length; node++) {
    if (!Number.isFinite(levels[node])) ofNodes[node] = UNKNOWN;
    else ofNodes[node] = levels[node] > 0 ? INSIDE : OUTSIDE;
  }
  const sides = new Uint8Array(offsets.length - 1);
  for (let cell = 0, i = 0; cell < sides.length; cell++) {
    let side = 0;
    for (const end = offsets[cell + 1]; i < end; i++) side |= ofNodes[connectivity[i]];
    sides[cell] = side;
  }
  return sides;
}

function figureOf({ nodes }: Geometry, parts: Subdivision, cutter: Cutter): Figure {
  const blend = compose(parts.blend, cutter.points.finish());
  return {
    blend,
    coordinates: interpolate(blend, nodes.coordinates, 3),
    simplices: cutter.simplices.finish(),
    edges: cutter.edges.toArray(),
  };
}

function cutFromInside(geometry: Geometry, levels: Float64Array): Figure {
  const sides = sidesOf(geometry.cells, levels);
  const crossed = new IndexColumn();
  for (let cell = sides.indexOf(CROSSED); cell >= 0; cell = sides.indexOf(CROSSED, cell + 1)) {
    crossed.push(cell);
  }
  const parts = subdivide(geometry.cells, levels.length, crossed.toArray());
  const cutter = new Cutter(interpolate(parts.blend, levels, 1));
  cutter.cutTetrahedra(parts.simplices[3], parts.baseRims);
  cutter.cutTriangles(parts.simplices[2]);
  cutter.cutLines(parts.simplices[1]);
  return figureOf(geometry, parts, cutter);
}

/** Where a nodal level is zero. Cells with a level that is not finite are left out. */
export function contour(geometry: Geometry, levels: Float64Array): Figure {
  const figure = cutFromInside(geometry, levels);
  if (dimensionOf(figure.simplices) >= 0) return figure;
  // A boundary at zero is met only from the side that the cells are on.
  const reversed = levels.map((level) => -level);
  return cutFromInside(geometry, reversed);
}

const skins = new WeakMap<Cells, Uint32Array>();

/** What is seen of the part where a level is above zero. Solids are closed by their cut. */
export function clip(geometry: Geometry, levels: Float64Array): Figure {
  const { cells } = geometry;
  const sides = sidesOf(cells, levels);
  const skin = skins.get(cells) ?? freeFaces(cells, levels.length);
  skins.set(cells, skin);
  const shown = new IndexColumn();
  for (let cell = 0; cell < sides.length; cell++) {
    const isWholeAndSeen = sides[cell] === INSIDE && CELL_TYPES[cells.types[cell]].dimension < 3;
    if (isWholeAndSeen || sides[cell] === CROSSED) shown.push(cell);
  }
  const faces = skin.filter((code) => sides[Math.floor(code / FACE_SLOTS)] & INSIDE);
  const parts = subdivide(cells, levels.length, shown.toArray(), faces);
  const cutter = new Cutter(interpolate(parts.blend, levels, 1));
  cutter.cutTetrahedra(parts.simplices[3], parts.baseRims);
  cutter.keepTriangles(parts.simplices[2], parts.rims);
  cutter.keepLines(parts.simplices[1]);
  cutter.keepVertices(parts.simplices[0]);
  return figureOf(geometry, parts, cutter);
}
