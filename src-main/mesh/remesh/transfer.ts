import { pointAt } from '../query/bounds';
import type { Locator } from './locator';
import { diagonalOf, type Simplices } from './simplices';

/** Of the mesh's diagonal: a node this near to the old mesh lies on it. */
const ROUND_OFF = 1e-12;

/** Where each new node lies in the old mesh. */
export class Transfer {
  /** The new coordinates, less the round-off of MMG's scaling: kept nodes and planes are exact. */
  readonly coordinates: Float64Array;
  readonly count: number;
  private readonly corners: number;
  private readonly nodes: Uint32Array;
  private readonly weights: Float64Array;

  constructor(old: Simplices, locator: Locator, coordinates: Float64Array) {
    const corners = (this.corners = old.cell.nodeCount);
    const roundOff = ROUND_OFF * diagonalOf(old.coordinates);
    this.count = coordinates.length / 3;
    this.coordinates = coordinates.slice();
    this.nodes = new Uint32Array(corners * this.count);
    this.weights = new Float64Array(corners * this.count);
    for (let node = 0; node < this.count; node++) {
      locator.find(pointAt(coordinates, node));
      this.nodes.set(locator.nodes, corners * node);
      this.weights.set(locator.weights, corners * node);
      for (let axis = 0; axis < 3; axis++) {
        const onOld = this.valueAt(node, (from) => old.coordinates[3 * from + axis]);
        const isSame = Math.abs(onOld - coordinates[3 * node + axis]) <= roundOff;
        if (isSame) this.coordinates[3 * node + axis] = onOld;
      }
    }
  }

  /** The old nodes that have a share in a new one: one for a kept node, two on an edge. */
  sources(node: number): Uint32Array {
    const start = this.corners * node;
    const nodes = this.nodes.subarray(start, start + this.corners);
    return nodes.filter((_, i) => this.weights[start + i] > 0);
  }

  /** Linear, over the old nodes that have a value. A constant stays the same to the last bit. */
  valueAt(node: number, valueOf: (old: number) => number | undefined): number {
    let first: number | undefined;
    let change = 0;
    let total = 0;
    for (let i = this.corners * node; i < this.corners * (node + 1); i++) {
      const value = this.weights[i] > 0 ? valueOf(this.nodes[i]) : undefined;
      if (value === undefined) continue;
      first ??= value;
      change += this.weights[i] * (value - first);
      total += this.weights[i];
    }
    return (first ?? NaN) + change / total;
  }

  field(values: Float64Array): Float64Array {
    return new Float64Array(this.count).map((_, node) => this.valueAt(node, (old) => values[old]));
  }
}
