import { accumulate } from '../columns';
import type { EntityBlock } from '../model';

const MAX_EDGES = 4;

/** Each cell has four slots, for its edges. A slot holds its one twin's place plus one, or 0. */
function twinEdges(from: Uint32Array, to: Uint32Array, nodeCount: number): Uint32Array {
  const starts = new Uint32Array(nodeCount + 1);
  for (let slot = 0; slot < from.length; slot++) {
    if (from[slot] !== to[slot]) starts[Math.min(from[slot], to[slot]) + 1]++;
  }
  accumulate(starts);
  const next = starts.slice();
  const slots = new Uint32Array(starts[nodeCount]);
  for (let slot = 0; slot < from.length; slot++) {
    if (from[slot] !== to[slot]) slots[next[Math.min(from[slot], to[slot])]++] = slot;
  }
  const twins = new Uint32Array(from.length);
  const uses = new Uint32Array(nodeCount);
  const firstUse = new Uint32Array(nodeCount);
  const higher = (slot: number) => Math.max(from[slot], to[slot]);
  for (let low = 0; low < nodeCount; low++) {
    const group = slots.subarray(starts[low], starts[low + 1]);
    for (const slot of group) if (uses[higher(slot)]++ === 0) firstUse[higher(slot)] = slot;
    for (const slot of group) {
      const first = firstUse[higher(slot)];
      if (uses[higher(slot)] !== 2 || first === slot) continue;
      twins[slot] = first + 1;
      twins[first] = slot + 1;
    }
    for (const slot of group) uses[higher(slot)] = 0;
  }
  return twins;
}

/**
 * Marks the cells, counted across the blocks, that face the other way than most of their sheet.
 * Sheets end where more than two cells meet.
 */
export function cellsAgainstTheirSheet(blocks: EntityBlock[], nodeCount: number): Uint8Array {
  const count = blocks.reduce((sum, { ids }) => sum + ids.length, 0);
  const from = new Uint32Array(count * MAX_EDGES);
  const to = new Uint32Array(count * MAX_EDGES);
  let slot = 0;
  for (const { cell, connectivity } of blocks) {
    for (let start = 0; start < connectivity.length; start += cell.nodeCount, slot += MAX_EDGES) {
      for (let corner = 0; corner < cell.cornerCount; corner++) {
        from[slot + corner] = connectivity[start + corner];
        to[slot + corner] = connectivity[start + ((corner + 1) % cell.cornerCount)];
      }
    }
  }
  const twins = twinEdges(from, to, nodeCount);
  const isAgainst = new Uint8Array(count);
  const isSeen = new Uint8Array(count);
  const queue = new Uint32Array(count);
  for (let seed = 0; seed < count; seed++) {
    if (isSeen[seed]) continue;
    isSeen[seed] = 1;
    queue[0] = seed;
    let size = 1;
    let against = 0;
    for (let head = 0; head < size; head++) {
      const cell = queue[head];
      against += isAgainst[cell];
      for (let edge = cell * MAX_EDGES; edge < (cell + 1) * MAX_EDGES; edge++) {
        const twin = twins[edge] - 1;
        const neighbour = Math.floor(twin / MAX_EDGES);
        if (twin < 0 || isSeen[neighbour]) continue;
        isSeen[neighbour] = 1;
        // Neighbours that agree run along their edge in opposite directions.
        isAgainst[neighbour] = isAgainst[cell] ^ Number(from[twin] === from[edge]);
        queue[size++] = neighbour;
      }
    }
    if (2 * against > size) for (const cell of queue.subarray(0, size)) isAgainst[cell] ^= 1;
  }
  return isAgainst;
}
