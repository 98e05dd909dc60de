import { sequence } from '../../mesh/columns';

export class DisjointSets {
  private readonly parents: Uint32Array;

  constructor(size: number) {
    this.parents = sequence(size);
  }

  /** The least member of its set. */
  find(member: number): number {
    const { parents } = this;
    let at = member;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  join(one: number, other: number): void {
    const a = this.find(one);
    const b = this.find(other);
    this.parents[Math.max(a, b)] = Math.min(a, b);
  }
}
