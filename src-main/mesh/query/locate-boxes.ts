import { CELL_TYPES } from '../cell-types';
import type { Cells } from '../cells';
import { sequence } from '../columns';

const LEAF_SIZE = 16;
/** A curved cell bulges beyond its nodes, by less than this share of its size. */
const BULGE = 0.25;

interface Branch {
  start: number;
  end: number;
  /** The low corner, then the high one. */
  box: Float64Array;
  halves?: Branch[];
}

function holds(boxes: Float64Array, at: number, point: ArrayLike<number>, margin: number) {
  for (let axis = 0; axis < 3; axis++) {
    if (!(point[axis] >= boxes[at + axis] - margin && point[axis] <= boxes[at + axis + 3] + margin))
      return false;
  }
  return true;
}

function boxesOf(xyz: Float64Array, cells: Cells, reach: (type: number) => number): Float64Array {
  const { types, offsets, connectivity } = cells;
  const boxes = new Float64Array(6 * types.length);
  const margins = CELL_TYPES.map(
    ({ code, nodeCount, cornerCount }) => reach(code) + (nodeCount > cornerCount ? BULGE : 0),
  );
  for (let cell = 0; cell < types.length; cell++) {
    let size = 0;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = offsets[cell]; i < offsets[cell + 1]; i++) {
        const value = xyz[3 * connectivity[i] + axis];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      boxes[6 * cell + axis] = low;
      boxes[6 * cell + axis + 3] = high;
      size += (high - low) ** 2;
    }
    const margin = margins[types[cell]] * Math.sqrt(size);
    for (let i = 0; i < 6; i++) boxes[6 * cell + i] += i < 3 ? -margin : margin;
  }
  return boxes;
}

/** A tree of the cells' boxes. A branch is split when first entered, so one search costs little. */
export class CellBoxes {
  private readonly boxes: Float64Array;
  private readonly order: Uint32Array;
  private readonly root: Branch;

  /** `reach` widens the boxes of a cell type, as a share of each cell's size. */
  constructor(xyz: Float64Array, cells: Cells, reach: (type: number) => number) {
    this.boxes = boxesOf(xyz, cells, reach);
    this.order = sequence(cells.types.length);
    this.root = this.branch(0, cells.types.length);
  }

  /** The cells whose box has the point, in ascending order. */
  around(point: ArrayLike<number>, margin: number): number[] {
    const found: number[] = [];
    const open = [this.root];
    for (let branch = open.pop(); branch; branch = open.pop()) {
      if (!holds(branch.box, 0, point, margin)) continue;
      if (branch.end - branch.start > LEAF_SIZE) {
        open.push(...(branch.halves ??= this.split(branch)));
        continue;
      }
      for (let i = branch.start; i < branch.end; i++) {
        if (holds(this.boxes, 6 * this.order[i], point, margin)) found.push(this.order[i]);
      }
    }
    return found.sort((a, b) => a - b);
  }

  private branch(start: number, end: number): Branch {
    const { boxes, order } = this;
    const box = Float64Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
    for (let i = start; i < end; i++) {
      const at = 6 * order[i];
      for (let axis = 0; axis < 3; axis++) {
        if (boxes[at + axis] < box[axis]) box[axis] = boxes[at + axis];
        if (boxes[at + axis + 3] > box[axis + 3]) box[axis + 3] = boxes[at + axis + 3];
      }
    }
    return { start, end, box };
  }

  private split({ start, end, box }: Branch): Branch[] {
    const { boxes, order } = this;
    const spans = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);
    const axis = spans.indexOf(Math.max(...spans));
    const twiceMiddle = box[axis] + box[axis + 3];
    let low = start;
    for (let i = start; i < end; i++) {
      const cell = order[i];
      if (boxes[6 * cell + axis] + boxes[6 * cell + axis + 3] >= twiceMiddle) continue;
      order[i] = order[low];
      order[low++] = cell;
    }
    const cut = low === start || low === end ? (start + end) >>> 1 : low;
    return [this.branch(start, cut), this.branch(cut, end)];
  }
}
