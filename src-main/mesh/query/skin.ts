import { CELL_TYPES } from '../cell-types';
import type { Cells } from '../cells';
import { accumulate, IndexColumn } from '../columns';

// One cheap pass finds the few faces near the boundary. Those are grouped by their lowest node with
// a counting sort, and matched exactly within each small group.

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

function scramble(value: number): number {
  const mixed = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  const again = Math.imul(mixed ^ (mixed >>> 16), 0x45d9f3b);
  return again ^ (again >>> 16);
}

/** Each face toggles a hash of itself at its corners, so twins cancel and inner nodes end at 0. */
function markBoundaryNodes({ types, offsets, connectivity }: Cells, nodeCount: number): Int32Array {
  const keys = new Int32Array(nodeCount);
  for (let node = 0; node < nodeCount; node++) keys[node] = scramble(node + 1);
  const marks = new Int32Array(nodeCount);
  for (let cell = 0; cell < types.length; cell++) {
    const start = offsets[cell];
    const first = types[cell] * FACE_SLOTS * 4;
    const end = first + 4 * FACE_COUNTS[types[cell]];
    for (let corners = first; corners < end; corners += 4) {
      const a = connectivity[start + FACE_CORNERS[corners]];
      const b = connectivity[start + FACE_CORNERS[corners + 1]];
      const c = connectivity[start + FACE_CORNERS[corners + 2]];
      const d = connectivity[start + FACE_CORNERS[corners + 3]];
      const isQuad = FACE_CORNERS[corners + 3] !== FACE_CORNERS[corners + 2];
      const hash = scramble((keys[a] + keys[b] + keys[c] + (isQuad ? keys[d] : 0)) | 0);
      marks[a] ^= hash;
      marks[b] ^= hash;
      marks[c] ^= hash;
      if (isQuad) marks[d] ^= hash;
    }
  }
  return marks;
}

/** The faces with two marked corners. One hash that cancels by chance thus loses no free face. */
function candidateFaces({ types, offsets, connectivity }: Cells, marks: Int32Array) {
  const codes = new IndexColumn();
  const lowestNodes = new IndexColumn();
  for (let cell = 0; cell < types.length; cell++) {
    const start = offsets[cell];
    let anyMark = 0;
    for (let place = start; place < offsets[cell + 1]; place++)
      anyMark |= marks[connectivity[place]];
    for (let face = 0; anyMark !== 0 && face < FACE_COUNTS[types[cell]]; face++) {
      const corners = (types[cell] * FACE_SLOTS + face) * 4;
      const count = FACE_CORNERS[corners + 3] === FACE_CORNERS[corners + 2] ? 3 : 4;
      let marked = 0;
      let lowest = NONE;
      for (let corner = 0; corner < count; corner++) {
        const node = connectivity[start + FACE_CORNERS[corners + corner]];
        if (marks[node] !== 0) marked++;
        lowest = Math.min(lowest, node);
      }
      if (marked < 2) continue;
      codes.push(cell * FACE_SLOTS + face);
      lowestNodes.push(lowest);
    }
  }
  return { codes: codes.toArray(), lowestNodes: lowestNodes.toArray() };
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
  const { codes, lowestNodes } = candidateFaces(cells, markBoundaryNodes(cells, nodeCount));
  const starts = new Uint32Array(nodeCount + 1);
  for (const node of lowestNodes) starts[node + 1]++;
  const largestGroup = starts.reduce((largest, count) => Math.max(largest, count), 0);
  accumulate(starts);
  const faces = new Int32Array(starts[nodeCount]);
  const next = starts.slice();
  for (let i = 0; i < codes.length; i++) faces[next[lowestNodes[i]]++] = codes[i];
  const matcher = new Matcher(cells, faces, nodeCount, largestGroup);
  for (let node = 0; node < nodeCount; node++) matcher.match(node, starts[node], starts[node + 1]);
  return matcher.free.toArray().sort();
}
