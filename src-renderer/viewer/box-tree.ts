import type { Vector3 } from '../client/types';

const LEAF_SIZE = 8;

/** A bounding volume hierarchy over triangles, lines or points. */
export class BoxTree {
  /** The primitives, those of each leaf together. */
  private readonly order: Uint32Array;
  /** By tree node: its box as lowest and highest x, y, z. */
  private readonly boxes: number[] = [];
  /** By tree node: its range in `order`, and its two children, which are 0 for a leaf. */
  private readonly links: number[] = [];

  constructor(
    private readonly positions: Float32Array,
    private readonly indices: Uint32Array,
    private readonly corners: number,
  ) {
    const count = indices.length / corners;
    this.order = new Uint32Array(count);
    const centers = new Float32Array(3 * count);
    for (let primitive = 0; primitive < count; primitive++) {
      this.order[primitive] = primitive;
      for (let i = primitive * corners; i < (primitive + 1) * corners; i++) {
        for (let axis = 0; axis < 3; axis++) {
          centers[3 * primitive + axis] += positions[3 * indices[i] + axis] / corners;
        }
      }
    }
    if (count > 0) this.build(0, count, centers);
  }

  private build(start: number, end: number, centers: Float32Array): number {
    const { boxes, links } = this;
    const node = links.length / 4;
    links.push(start, end, 0, 0);
    boxes.push(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
    if (end - start <= LEAF_SIZE) {
      this.enclosePrimitives(node, start, end);
      return node;
    }
    const middle = this.split(start, end, centers);
    const left = this.build(start, middle, centers);
    const right = this.build(middle, end, centers);
    links[4 * node + 2] = left;
    links[4 * node + 3] = right;
    for (let side = 0; side < 6; side++) {
      const outermost = side < 3 ? Math.min : Math.max;
      boxes[6 * node + side] = outermost(boxes[6 * left + side], boxes[6 * right + side]);
    }
    return node;
  }

  private enclosePrimitives(node: number, start: number, end: number) {
    const { boxes, order, corners, indices, positions } = this;
    for (let place = start; place < end; place++) {
      for (let i = order[place] * corners; i < (order[place] + 1) * corners; i++) {
        for (let axis = 0; axis < 3; axis++) {
          const value = positions[3 * indices[i] + axis];
          if (value < boxes[6 * node + axis]) boxes[6 * node + axis] = value;
          if (value > boxes[6 * node + 3 + axis]) boxes[6 * node + 3 + axis] = value;
        }
      }
    }
  }

  /** Parts a range across the middle of its longest side, and gives where the second half starts. */
  private split(start: number, end: number, centers: Float32Array): number {
    const { order } = this;
    let widest = { axis: 0, width: -1, middle: 0 };
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let place = start; place < end; place++) {
        const value = centers[3 * order[place] + axis];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      if (high - low > widest.width) widest = { axis, width: high - low, middle: (low + high) / 2 };
    }
    let boundary = start;
    for (let place = start; place < end; place++) {
      const primitive = order[place];
      if (centers[3 * primitive + widest.axis] >= widest.middle) continue;
      order[place] = order[boundary];
      order[boundary++] = primitive;
    }
    return boundary > start && boundary < end ? boundary : (start + end) >>> 1;
  }

  private meets(node: number, point: Vector3, direction: Vector3, reach: number): boolean {
    let enters = -Infinity;
    let leaves = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const low = this.boxes[6 * node + axis] - reach - point[axis];
      const high = this.boxes[6 * node + 3 + axis] + reach - point[axis];
      const step = direction[axis];
      if (step === 0 && (low > 0 || high < 0)) return false;
      if (step === 0) continue;
      enters = Math.max(enters, Math.min(low / step, high / step));
      leaves = Math.min(leaves, Math.max(low / step, high / step));
    }
    return enters <= leaves;
  }

  /** The primitives that may lie within `reach` of an endless line. */
  alongLine(point: Vector3, direction: Vector3, reach: number): number[] {
    const { links, order } = this;
    const found: number[] = [];
    const waiting = links.length > 0 ? [0] : [];
    for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
      if (!this.meets(node, point, direction, reach)) continue;
      if (links[4 * node + 2] > 0) waiting.push(links[4 * node + 2], links[4 * node + 3]);
      else
        for (let place = links[4 * node]; place < links[4 * node + 1]; place++)
          found.push(order[place]);
    }
    return found;
  }
}
