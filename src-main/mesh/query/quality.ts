import { rowsWhere } from '../edit/rows';
import { spaceDimension } from '../entity-names';
import type { EntityBlock, Mesh } from '../model';
import { MAY_BE_FLAT } from './cell-faults';
import { CellGauge } from './cell-gauge';

/** One value for each cell, in file order. NaN where a measure does not apply. */
export interface Quality {
  /** 1 is ideal; 0 or less is flat, inside out or folded over. */
  scaledJacobian: Float64Array;
  /** The longest edge over the shortest. */
  aspectRatio: Float64Array;
  /** Length, area or volume. */
  size: Float64Array;
  /** In degrees; empty unless asked for. */
  minAngle: Float64Array;
  maxAngle: Float64Array;
}

export function qualityOfBlocks(
  coordinates: Float64Array,
  blocks: readonly EntityBlock[],
  withAngles = false,
): Quality {
  const count = blocks.reduce((sum, { ids }) => sum + ids.length, 0);
  const column = (length: number) => new Float64Array(length).fill(NaN);
  const quality = {
    scaledJacobian: column(count),
    aspectRatio: column(count),
    size: column(count),
    minAngle: column(withAngles ? count : 0),
    maxAngle: column(withAngles ? count : 0),
  };
  let first = 0;
  for (const block of blocks) {
    if (block.cell.dimension > 0) measureBlock(coordinates, block, quality, first);
    first += block.ids.length;
  }
  return quality;
}

function measureBlock(xyz: Float64Array, block: EntityBlock, quality: Quality, first: number) {
  const { cell, connectivity, ids } = block;
  const gauge = new CellGauge(cell, spaceDimension(block.name) === 2);
  const isRated = !MAY_BE_FLAT.test(block.name);
  for (let row = 0; row < ids.length; row++) {
    gauge.measure(xyz, connectivity, row * cell.nodeCount);
    quality.size[first + row] = gauge.size;
    if (!isRated) continue;
    quality.scaledJacobian[first + row] = gauge.scaledJacobian;
    quality.aspectRatio[first + row] = gauge.aspectRatio;
    if (quality.minAngle.length === 0) continue;
    gauge.measureAngles();
    quality.minAngle[first + row] = gauge.minAngle;
    quality.maxAngle[first + row] = gauge.maxAngle;
  }
}

export function cellQuality(mesh: Mesh, withAngles = false): Quality {
  return qualityOfBlocks(mesh.nodes.coordinates, mesh.elements, withAngles);
}

/** Of the finite values; null if there is none. */
export function spreadOf(values: Float64Array) {
  let min = Infinity;
  let max = -Infinity;
  let total = 0;
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!Number.isFinite(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    total += value;
    count++;
  }
  if (count === 0) return { min: null, max: null, mean: null, total };
  return { min, max, mean: total / count, total };
}

/** Indices of the cells that are flat, inside out or folded over. */
export function invalidCells({ scaledJacobian }: Quality): number[] {
  const indices = [];
  for (let i = 0; i < scaledJacobian.length; i++) if (scaledJacobian[i] <= 0) indices.push(i);
  return indices;
}

/** The rows whose Jacobian is negative somewhere, as in a dented or badly curved cell. */
export function foldedRows(coordinates: Float64Array, block: EntityBlock): Uint32Array {
  const { cell } = block;
  const isJacobianConstant = cell.nodeCount === cell.dimension + 1;
  if (isJacobianConstant) return new Uint32Array();
  const { scaledJacobian } = qualityOfBlocks(coordinates, [block]);
  return rowsWhere(scaledJacobian.length, (row) => scaledJacobian[row] < 0);
}

export function summarizeQuality(mesh: Mesh) {
  const quality = cellQuality(mesh);
  const { min, mean } = spreadOf(quality.scaledJacobian);
  const invalid = invalidCells(quality).length;
  return { min, mean, max_aspect_ratio: spreadOf(quality.aspectRatio).max, invalid };
}
