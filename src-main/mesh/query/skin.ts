import { CELL_TYPES } from '../cell-types';
import type { Cells } from '../cells';
import { accumulate, IndexColumn } from '../columns';

// Faces are grouped by their lowest node with a counting sort, and matched within each small group.

/** A face is coded as its cell's index times this, plus its place among the cell's faces. */
export const FACE_SLOTS = 8;
const NONE = 0x7fff_ffff;

const FACE_COUNTS = Uint8Array.from(CELL_TYPES, (cell) => cell.faces.length);

/** Four corner places for each type and face; a triangle repeats its last. */
const FACE_CORNERS = new Uint8Array(CELL_TYPES.length * FACE_SLOTS * 4);
for (const { code, faces } of CELL_TYPES) {
  faces.forEach(({ cell, nodes }, face) => {
    const corners = [nodes[0], nodes[1], nodes[2], nodes[cell.cornerCount - 1]];
    FACE_CORNERS.set(corners, (code * FACE_SLOTS + face) * 4);
  });
}

function lowestCorner(connectivity: Uint32Array, start: number, corners: number): number {
  return Math.min(
    connectivity[start + FACE_CORNERS[corners]],
    connectivity[start + FACE_CORNERS[corners + 1]],
    connectivity[start + FACE_CORNERS[corners + 2]],
    connectivity[start + FACE_CORNERS[corners + 3]],
  );
}

function countFaces({ types, offsets, connectivity }: Cells, counts: Uint32Array): void {
  for (let cell = 0; cell < types.length; cell++) {
    const type = types[cell];
    for (let face = 0; face < FACE_COUNTS[type]; face++) {
      counts[lowestCorner(connectivity, offsets[cell], (type * FACE_SLOTS + face) * 4) + 1]++;
    }
  }
}

function placeFaces({ types, offsets, connectivity }: Cells, next: Uint32Array, faces: Int32Array) {
  for (let cell = 0; cell < types.length; cell++) {
    const type = types[cell];
    for (let face = 0; face < FACE_COUNTS[type]; face++) {
      const node = lowestCorner(connectivity, offsets[cell], (type * FACE_SLOTS + face) * 4);
      faces[next[node]++] = cell * FACE_SLOTS + face;
    }
  }
}

/** Finds the faces of one group that have no twin. Its three lowest corners identify a face. */
class Matcher {
  readonly free = new IndexColumn();
  /** By second corner: the latest face that has it, as a place in `faces` plus one. */
  private readonly latest: Int32Array;
  // By place in the group.
  private readonly earlier: Int32Array;
  private readonly thirds: Int32Array;
  private readonly hidden: Uint8Array;

  constructor(
    private readonly cells: Cells,
    private readonly faces: Int32Array,
    nodeCount: number,
    largestGroup: number,
  ) {
    this.latest = new Int32Array(nodeCount);
    this.earlier = new Int32Array(largestGroup);
    this.thirds = new Int32Array(largestGroup);
    this.hidden = new Uint8Array(largestGroup);
  }

  match(lowest: number, first: number, end: number): void {
    const { faces, latest, earlier, thirds, hidden } = this;
    const { types, offsets, connectivity } = this.cells;
    for (let place = 0; place < end - first; place++) {
      const code = faces[first + place];
      const cell = (code / FACE_SLOTS) | 0;
      const corners = (types[cell] * FACE_SLOTS + (code % FACE_SLOTS)) * 4;
      const start = offsets[cell];
      let second = NONE;
      let third = NONE;
      for (let i = 0; i < 4; i++) {
        const node = connectivity[start + FACE_CORNERS[corners + i]] | 0;
        if (node === lowest || node === second) continue;
        third = Math.min(third, Math.max(second, node));
        second = Math.min(second, node);
      }
      // A face of a collapsed cell may have no area.
      hidden[place] = third === NONE ? 1 : 0;
      if (third === NONE) continue;

      let twin = latest[second] - 1 - first;
      earlier[place] = twin;
      thirds[place] = third;
      latest[second] = first + place + 1;
      while (twin >= 0 && thirds[twin] !== third) twin = earlier[twin];
      if (twin >= 0) hidden[place] = hidden[twin] = 1;
    }
    for (let place = 0; place < end - first; place++) {
      if (hidden[place] === 0) this.free.push(faces[first + place]);
    }
  }
}

/** The faces of solids that no other solid shares, coded with FACE_SLOTS, in cell order. */
export function freeFaces(cells: Cells, nodeCount: number): Uint32Array {
  const starts = new Uint32Array(nodeCount + 1);
  countFaces(cells, starts);
  const largestGroup = starts.reduce((largest, count) => Math.max(largest, count), 0);
  accumulate(starts);
  const faces = new Int32Array(starts[nodeCount]);
  placeFaces(cells, starts.slice(), faces);
  const matcher = new Matcher(cells, faces, nodeCount, largestGroup);
  for (let node = 0; node < nodeCount; node++) matcher.match(node, starts[node], starts[node + 1]);
  return matcher.free.toArray().sort();
}
