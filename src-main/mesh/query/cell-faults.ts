import { spaceDimension } from '../entity-names';
import type { EntityBlock } from '../model';
import { areaVector, cellExtent, signedVolume } from './measure';

export type CellFault = 'not_planar' | 'inverted_element' | 'degenerate_element';

const PLANE_TOLERANCE = 1e-6;
const SIZE_TOLERANCE = 1e-14;
const Z_AXIS = [2];

const area = new Float64Array(3);

function faultOf(
  xyz: Float64Array,
  block: EntityBlock,
  start: number,
  isPlane: boolean,
): CellFault | undefined {
  const { cell, connectivity } = block;
  const extent = cellExtent(xyz, cell, connectivity, start);
  if (isPlane && cellExtent(xyz, cell, connectivity, start, Z_AXIS) > PLANE_TOLERANCE * extent) {
    return 'not_planar';
  }
  let size = extent;
  if (cell.dimension === 3) size = signedVolume(xyz, cell, connectivity, start);
  if (cell.dimension === 2) {
    areaVector(area, xyz, cell, connectivity, start);
    size = isPlane ? area[2] : Math.hypot(area[0], area[1], area[2]);
  }
  if (Math.abs(size) <= SIZE_TOLERANCE * extent ** cell.dimension) return 'degenerate_element';
  return size < 0 ? 'inverted_element' : undefined;
}

/** Cells that are meant to have no size. */
export const MAY_BE_FLAT = /Spring|Damper|Bushing|Interface|Joint|Link/;

/** The rows of a block of elements that Kratos cannot integrate as they are, by fault. */
export function cellFaults(
  coordinates: Float64Array,
  block: EntityBlock,
  meshExtent = Infinity,
): Map<CellFault, number[]> {
  const faults = new Map<CellFault, number[]>();
  if (block.cell.dimension === 0 || MAY_BE_FLAT.test(block.name)) return faults;
  const isPlane = spaceDimension(block.name) === 2;
  const { cell, connectivity } = block;
  // No cell is wider than the mesh, so most solids pass on their volume alone.
  const soundVolume = SIZE_TOLERANCE * meshExtent ** 3;
  const isSolid = cell.dimension === 3 && !isPlane;
  for (let row = 0; row < block.ids.length; row++) {
    const start = row * cell.nodeCount;
    if (isSolid && signedVolume(coordinates, cell, connectivity, start) > soundVolume) continue;
    const fault = faultOf(coordinates, block, start, isPlane);
    if (!fault) continue;
    const rows = faults.get(fault) ?? [];
    rows.push(row);
    faults.set(fault, rows);
  }
  return faults;
}
