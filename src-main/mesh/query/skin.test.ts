import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CELL_TYPES } from '../cell-types';
import { cellsOfBlocks } from '../cells';
import { structuredMesh } from '../generate/structured';
import { FACE_SLOTS, freeFaces } from './skin';

function withoutSome(cells, isKept) {
  const kept = [...cells.types.keys()].filter(isKept);
  const size = cells.offsets[1];
  return {
    types: Uint8Array.from(kept, (cell) => cells.types[cell]),
    offsets: Uint32Array.from({ length: kept.length + 1 }, (_, index) => index * size),
    connectivity: Uint32Array.from(
      kept.flatMap((cell) =>
        Array.from(cells.connectivity.subarray(cell * size, (cell + 1) * size)),
      ),
    ),
  };
}

function facesUsedOnce({ types, offsets, connectivity }) {
  const users = new Map();
  types.forEach((type, cell) =>
    CELL_TYPES[type].faces.forEach(({ nodes }, face) => {
      const key = `${Array.from(nodes, (place) => connectivity[offsets[cell] + place]).sort()}`;
      users.set(key, [...(users.get(key) ?? []), cell * FACE_SLOTS + face]);
    }),
  );
  return [...users.values()].filter((codes) => codes.length === 1).flat();
}

test('the skin of a block with any cavities is the faces that one cell uses', () => {
  const property = fc.property(
    fc.boolean(),
    fc.uniqueArray(fc.nat(215), { maxLength: 30 }),
    (triangles, gone) => {
      const mesh = structuredMesh({
        kind: 'box',
        size: [1, 1, 1],
        divisions: triangles ? [4, 3, 3] : [6, 6, 6],
        triangles,
      });
      const cells = withoutSome(cellsOfBlocks(mesh.elements), (cell) => !gone.includes(cell));
      expect([...freeFaces(cells, mesh.nodes.ids.length)]).toEqual(facesUsedOnce(cells));
    },
  );
  fc.assert(property, { seed: 7, numRuns: 60 });
});
