import { IndexColumn } from './columns';
import { NOT_FOUND } from './id-index';

const WIDTH = 4;
const UNUSED = 0xffff_ffff;

/** Numbers sets of up to four nodes, in any order: the corners of edges and faces. */
export class NodeSets {
  size = 0;
  private readonly keys = new IndexColumn();
  /** Holds number + 1, so that a fresh table is empty. */
  private table = new Uint32Array(1024);
  private readonly key = new Uint32Array(WIDTH);

  /** The set is `nodes[start + place]` for each of the places. */
  find(nodes: Uint32Array, start: number, places: readonly number[]): number {
    this.load(nodes, start, places);
    return this.table[this.slotOf(this.key, 0)] - 1;
  }

  /** The set's number, which is the next one if the set is new. */
  add(nodes: Uint32Array, start: number, places: readonly number[]): number {
    const found = this.find(nodes, start, places);
    if (found !== NOT_FOUND) return found;
    if (2 * this.size >= this.table.length) this.grow();
    this.table[this.slotOf(this.key, 0)] = ++this.size;
    for (let i = 0; i < WIDTH; i++) this.keys.push(this.key[i]);
    return this.size - 1;
  }

  private load(nodes: Uint32Array, start: number, places: readonly number[]): void {
    const { key } = this;
    for (let i = 0; i < WIDTH; i++) {
      const node = i < places.length ? nodes[start + places[i]] : UNUSED;
      let j = i;
      for (; j > 0 && key[j - 1] > node; j--) key[j] = key[j - 1];
      key[j] = node;
    }
  }

  private slotOf(source: Uint32Array, start: number): number {
    const { table } = this;
    const keys = this.keys.values;
    let hash = 0;
    for (let i = 0; i < WIDTH; i++) {
      hash = Math.imul(hash ^ source[start + i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (; ; hash++) {
      const slot = hash & (table.length - 1);
      if (table[slot] === 0) return slot;
      const stored = WIDTH * (table[slot] - 1);
      let same = 0;
      while (same < WIDTH && keys[stored + same] === source[start + same]) same++;
      if (same === WIDTH) return slot;
    }
  }

  private grow(): void {
    this.table = new Uint32Array(4 * this.table.length);
    for (let set = 0; set < this.size; set++) {
      this.table[this.slotOf(this.keys.values, WIDTH * set)] = set + 1;
    }
  }
}
