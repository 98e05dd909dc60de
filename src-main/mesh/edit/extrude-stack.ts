import type { CellType } from '../cell-types';
import { concatenate, IndexColumn, sequence } from '../columns';
import { ENTITY_KINDS, type Mesh } from '../model';
import type { Sweep } from './extrude-cells';
import { inheritIds } from './lineage';
import { rowsWhere, takeRows } from './rows';

/** Every node at each layer's foot, and at its middle those that quadratic cells need there. */
export class Stack {
  readonly parents: Uint32Array;
  readonly hasMiddle: Uint8Array;
  private readonly middlePlaces: Uint32Array;
  private readonly perLayer: number;

  constructor(
    private readonly mesh: Mesh,
    readonly levels: number[],
    sweepOf: (cell: CellType) => Sweep,
  ) {
    const count = mesh.nodes.ids.length;
    this.hasMiddle = new Uint8Array(count);
    for (const { cell, connectivity } of ENTITY_KINDS.flatMap((kind) => mesh[kind])) {
      for (const { place } of sweepOf(cell).nodes.filter(({ step }) => step === 1)) {
        for (let i = place; i < connectivity.length; i += cell.nodeCount) {
          this.hasMiddle[connectivity[i]] = 1;
        }
      }
    }
    const middles = rowsWhere(count, (node) => this.hasMiddle[node] === 1);
    this.middlePlaces = new Uint32Array(count);
    middles.forEach((node, place) => (this.middlePlaces[node] = count + place));
    this.perLayer = count + middles.length;
    const all = sequence(count);
    this.parents = concatenate(levels.map((_, level) => (level % 2 === 0 ? all : middles)));
  }

  nodeAt(node: number, level: number): number {
    return (level >> 1) * this.perLayer + (level % 2 === 0 ? node : this.middlePlaces[node]);
  }

  lift(nodes: Uint32Array, level: number): Uint32Array {
    return nodes.map((node) => this.nodeAt(node, level));
  }

  nodes() {
    const coordinates = takeRows(this.mesh.nodes.coordinates, this.parents, 3);
    this.levels.forEach((z, level) => {
      for (let node = 0; node < this.hasMiddle.length; node++) {
        if (level % 2 === 0 || this.hasMiddle[node])
          coordinates[3 * this.nodeAt(node, level) + 2] = z;
      }
    });
    return { ids: inheritIds(this.mesh, 'nodes', this.parents), coordinates };
  }

  sweep(flat: CellType, connectivity: Uint32Array, { nodes }: Sweep) {
    const swept = new IndexColumn();
    const rows = new IndexColumn();
    for (let foot = 0; foot < this.levels.length - 1; foot += 2) {
      for (let start = 0; start < connectivity.length; start += flat.nodeCount) {
        for (const { place, step } of nodes) {
          swept.push(this.nodeAt(connectivity[start + place], foot + step));
        }
        rows.push(start / flat.nodeCount);
      }
    }
    return { connectivity: swept.toArray(), rows: rows.toArray() };
  }
}
