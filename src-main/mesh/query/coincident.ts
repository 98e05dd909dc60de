import { WorkbenchError } from '../../platform/errors';
import { NOT_FOUND } from '../id-index';
import { boundsOf, distanceBetween, pointAt } from './bounds';

/** Keeps the numbers of the grid's boxes within 32 bits. */
const SMALLEST_RELATIVE_BOX = 1e-8;
const COMPARISONS_PER_POINT = 200;
const FREE_COMPARISONS = 1e7;

function tooWide(tolerance: number): WorkbenchError {
  const message = `A distance of ${tolerance} takes in hundreds of nodes at a time.`;
  return new WorkbenchError('InvalidTolerance', message, {
    hint: 'Use a tolerance well below the shortest edge.',
  });
}

/** For each query point, the index of the nearest target within the tolerance, or NOT_FOUND. */
export function nearestWithin(targets: Float64Array, queries: Float64Array, tolerance: number) {
  const { min, max } = boundsOf(targets);
  const size = Math.max(2 * tolerance, SMALLEST_RELATIVE_BOX * distanceBetween(min, max)) || 1;
  const boxOf = (value: number, axis: number) => Math.floor((value - min[axis]) / size);
  const count = targets.length / 3;
  const firsts = new Int32Array(2 * count + 1).fill(NOT_FOUND);
  const slotOf = (i: number, j: number, k: number) =>
    ((Math.imul(i, 73856093) ^ Math.imul(j, 19349663) ^ Math.imul(k, 83492791)) >>> 0) %
    firsts.length;
  const nexts = new Int32Array(count);
  for (let target = 0; target < count; target++) {
    const [x, y, z] = pointAt(targets, target);
    const slot = slotOf(boxOf(x, 0), boxOf(y, 1), boxOf(z, 2));
    nexts[target] = firsts[slot];
    firsts[slot] = target;
  }

  const nearest = new Int32Array(queries.length / 3).fill(NOT_FOUND);
  let budget = FREE_COMPARISONS + COMPARISONS_PER_POINT * nearest.length;
  for (let query = 0; query < nearest.length; query++) {
    const point = pointAt(queries, query);
    const low = point.map((value, axis) => boxOf(Math.max(value - tolerance, min[axis]), axis));
    const high = point.map((value, axis) => boxOf(Math.min(value + tolerance, max[axis]), axis));
    let least = tolerance * tolerance;
    const search = (slot: number) => {
      for (let target = firsts[slot]; target !== NOT_FOUND; target = nexts[target]) {
        if (budget-- < 0) throw tooWide(tolerance);
        let square = 0;
        for (let axis = 0; axis < 3; axis++)
          square += (targets[3 * target + axis] - point[axis]) ** 2;
        if (square > least) continue;
        least = square;
        nearest[query] = target;
      }
    };
    for (let i = low[0]; i <= high[0]; i++) {
      for (let j = low[1]; j <= high[1]; j++) {
        for (let k = low[2]; k <= high[2]; k++) search(slotOf(i, j, k));
      }
    }
  }
  return nearest;
}
