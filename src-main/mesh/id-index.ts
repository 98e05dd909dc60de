export const NOT_FOUND = -1;

const ALWAYS_DENSE = 1 << 22;

/** Finds an index by id: in a table where ids are dense, and in a map where they are not. */
export class IdIndex {
  size = 0;
  /** Holds index + 1, so that a fresh table is empty. */
  private table = new Int32Array(1024);
  private readonly sparse = new Map<number, number>();

  static of(ids: Uint32Array): IdIndex {
    const index = new IdIndex();
    for (let i = 0; i < ids.length; i++) index.add(ids[i]);
    return index;
  }

  indexOf(id: number): number {
    const stored = id < this.table.length ? this.table[id] : 0;
    if (stored > 0 || this.sparse.size === 0) return stored - 1;
    return this.sparse.get(id) ?? NOT_FOUND;
  }

  /** Replaces ids by their indices, in place. Stops at an unknown id; gives how many were done. */
  translate(ids: Uint32Array): number {
    const { table } = this;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      const stored = id < table.length ? table[id] : 0;
      const index = stored > 0 ? stored - 1 : this.indexOf(id);
      if (index < 0) return i;
      ids[i] = index;
    }
    return ids.length;
  }

  /** Gives the id the next index. */
  add(id: number): void {
    if (id >= this.table.length && id < ALWAYS_DENSE + 4 * this.size) {
      const larger = new Int32Array(2 * id);
      larger.set(this.table);
      this.table = larger;
    }
    if (id < this.table.length) this.table[id] = ++this.size;
    else this.sparse.set(id, this.size++);
  }
}
