import { CELL_TYPES, type CellType } from '../../mesh/cell-types';
import { nodesOfCell, type Cells } from '../../mesh/cells';
import { accumulate, IndexColumn } from '../../mesh/columns';

/** Cells that can be selected, with those that meet at each node. */
export class Items {
  private atNodes?: { starts: Uint32Array; items: Uint32Array };

  constructor(
    readonly cells: Cells,
    private readonly nodeCount: number,
    /** The element that each belongs to. */
    readonly parents: Uint32Array = new Uint32Array(),
  ) {}

  get count(): number {
    return this.cells.types.length;
  }

  typeOf(item: number): CellType {
    return CELL_TYPES[this.cells.types[item]];
  }

  nodesOf(item: number): Uint32Array {
    return nodesOfCell(this.cells, item);
  }

  at(node: number): Uint32Array {
    const { starts, items } = (this.atNodes ??= this.groupByNode());
    return items.subarray(starts[node], starts[node + 1]);
  }

  /** Those that have all these nodes. */
  holding(nodes: ArrayLike<number>): number[] {
    const { offsets, connectivity } = this.cells;
    const found: number[] = [];
    for (const item of this.at(nodes[0])) {
      let held = 1;
      for (let i = 1; i < nodes.length && held === i; i++) {
        for (let place = offsets[item]; place < offsets[item + 1] && held === i; place++) {
          if (connectivity[place] === nodes[i]) held++;
        }
      }
      if (held === nodes.length && found.at(-1) !== item) found.push(item);
    }
    return found;
  }

  private groupByNode() {
    const { offsets, connectivity } = this.cells;
    const starts = new Uint32Array(this.nodeCount + 1);
    for (let i = 0; i < connectivity.length; i++) starts[connectivity[i] + 1]++;
    accumulate(starts);
    const next = starts.slice();
    const items = new Uint32Array(connectivity.length);
    for (let item = 0; item < this.count; item++) {
      for (let i = offsets[item]; i < offsets[item + 1]; i++) items[next[connectivity[i]]++] = item;
    }
    return { starts, items };
  }
}

export class ItemCollector {
  private readonly types = new IndexColumn();
  private readonly offsets = new IndexColumn();
  private readonly connectivity = new IndexColumn();
  private readonly parents = new IndexColumn();

  constructor() {
    this.offsets.push(0);
  }

  /** `places` chooses among `nodes`; all of them by default. */
  add(cell: CellType, parent: number, nodes: Uint32Array, places?: readonly number[]): void {
    for (let i = 0; i < cell.nodeCount; i++) this.connectivity.push(nodes[places?.[i] ?? i]);
    this.offsets.push(this.connectivity.length);
    this.types.push(cell.code);
    this.parents.push(parent);
  }

  finish(nodeCount: number): Items {
    const cells = {
      types: Uint8Array.from(this.types.toArray()),
      offsets: this.offsets.toArray(),
      connectivity: this.connectivity.toArray(),
      ids: new Uint32Array(),
    };
    return new Items(cells, nodeCount, this.parents.toArray());
  }
}
