import { CELL_TYPES } from '../cell-types';
import type { Cells } from '../cells';
import { IndexColumn, sequence } from '../columns';
import type { Grid } from '../grid';
import type { ClipPlane } from '../query/clip';
import { FACE_SLOTS, freeFaces } from '../query/skin';
import { compose, interpolate } from './blend';
import { Cutter } from './cutter';
import { dimensionOf, type Figure } from './figure';
import { CELLS_IN_RUN, type Reach } from './reach';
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
  return depthsAlong(xyz, x, y, z, point[0] * x + point[1] * y + point[2] * z);
}

function depthsAlong(xyz: Float64Array, x: number, y: number, z: number, offset: number) {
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

/** The sides that a cell's nodes are on. */
function sidesOf({ offsets, connectivity }: Cells, cell: number, levels: Float64Array): number {
  let sides = 0;
  for (let i = offsets[cell]; i < offsets[cell + 1]; i++) {
    const level = levels[connectivity[i]];
    if (!Number.isFinite(level)) return UNKNOWN;
    sides |= level > 0 ? INSIDE : OUTSIDE;
  }
  return sides;
}

// Long loops end their functions: V8 compiles a loop while it runs, and throws that work away at
// the first line after it.
function findCrossed(cells: Cells, levels: Float64Array, reach: Reach, crossed: IndexColumn): void {
  const { offsets, connectivity } = cells;
  const { runs, ofCell } = reach;
  for (let i = 0; i < runs.length; i++) {
    const start = runs[i] * CELLS_IN_RUN;
    const end = Math.min(offsets.length - 1, start + CELLS_IN_RUN);
    for (let cell = start; cell < end; cell++) {
      if (Math.abs(levels[connectivity[offsets[cell]]]) > ofCell) continue;
      if (sidesOf(cells, cell, levels) === CROSSED) crossed.push(cell);
    }
  }
}

function crossedCells(cells: Cells, levels: Float64Array, reach?: Reach): Uint32Array {
  const everyRun = () => sequence(Math.ceil(cells.types.length / CELLS_IN_RUN));
  const crossed = new IndexColumn();
  findCrossed(cells, levels, reach ?? { ofCell: Infinity, runs: everyRun() }, crossed);
  return crossed.toArray();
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

function cutFromInside(geometry: Geometry, levels: Float64Array, reach?: Reach): Figure {
  const crossed = crossedCells(geometry.cells, levels, reach);
  const parts = subdivide(geometry.cells, levels.length, crossed);
  const cutter = new Cutter(interpolate(parts.blend, levels, 1));
  cutter.cutTetrahedra(parts.simplices[3], parts.baseRims);
  cutter.cutTriangles(parts.simplices[2]);
  cutter.cutLines(parts.simplices[1]);
  return figureOf(geometry, parts, cutter);
}

/**
 * Where a nodal level is zero. Cells with a level that is not finite are left out.
 * If the levels are distances, `reach` rules out most cells unseen.
 */
export function contour(geometry: Geometry, levels: Float64Array, reach?: Reach): Figure {
  const figure = cutFromInside(geometry, levels, reach);
  if (dimensionOf(figure.simplices) >= 0) return figure;
  // A boundary at zero is met only from the side that the cells are on.
  const reversed = levels.map((level) => -level);
  return cutFromInside(geometry, reversed, reach);
}

const skins = new WeakMap<Cells, Uint32Array>();

/** What is seen of the part where a level is above zero. Solids are closed by their cut. */
export function clip(geometry: Geometry, levels: Float64Array): Figure {
  const { cells } = geometry;
  const sides = cells.types.map((_, cell) => sidesOf(cells, cell, levels));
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
