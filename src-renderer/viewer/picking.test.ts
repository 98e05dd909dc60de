import { expect, test } from 'vitest';
import { pick } from './picking';

// Two triangles that cover each other, the second in front, and a beam beside them.
const mesh = {
  points: Float32Array.from(
    [
      [0, 0, 0],
      [100, 0, 0],
      [0, 100, 0],
      [0, 0, 5],
      [100, 0, 5],
      [0, 100, 5],
      [200, 0, 0],
      [200, 100, 0],
    ].flat(),
  ),
  triangles: Uint32Array.of(0, 1, 2, 3, 4, 5),
  lines: Uint32Array.of(6, 7),
  vertices: new Uint32Array(),
};

test.each([
  ['the nearest node of the front face', 70, 10, 4],
  ['the front corner from just outside it', -3, -3, 3],
  ['the nearer end of a beam', 204, 70, 7],
  ['nothing in empty space', 150, 50, undefined],
])('picks %s', (_, x, y, node) => {
  expect(pick(mesh, x, y)?.node).toBe(node);
});
