import { expect, test } from 'vitest';
import { CELL_TYPES, CELLS, describeCell } from '../mesh/cell-types';
import { sequence } from '../mesh/columns';
import { referenceCoordinates } from '../mesh/reference-cell';
import { orderOf } from '../mesh/shape-functions';
import { curveSurface } from './curved-surface';
import { buildSurface } from './surface';

function draw(cell, copies = 1) {
  const nodes = { ids: new Uint32Array(), coordinates: referenceCoordinates(cell) };
  const cells = {
    ids: new Uint32Array(),
    types: new Uint8Array(copies).fill(cell.code),
    offsets: sequence(copies + 1).map((index) => index * cell.nodeCount),
    connectivity: sequence(copies * cell.nodeCount).map((place) => place % cell.nodeCount),
  };
  const built = buildSurface(nodes, cells, 'key');
  return { surface: built.surface, curved: curveSurface(built, cells) };
}

function extended(values, { starts, nodes, weights }) {
  const added = [...starts.subarray(1)].map((end, point) =>
    [...nodes.subarray(starts[point], end)].reduce(
      (sum, node, i) => sum + values[node] * weights[starts[point] + i],
      0,
    ),
  );
  return [...values, ...added];
}

function measureOf(indices, corners, [x, y, z]) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += corners) {
    const [u, v] = [1, 2].map((k) => [x, y, z].map((c) => c[indices[i + k]] - c[indices[i]]));
    const normal = [0, 1, 2].map(
      (k) => u[(k + 1) % 3] * v[(k + 2) % 3] - u[(k + 2) % 3] * v[(k + 1) % 3],
    );
    sum += corners === 2 ? Math.hypot(...u) : Math.hypot(...normal) / 2;
  }
  return sum;
}

const QUADRATIC = CELL_TYPES.filter((cell) => orderOf(cell) === 2);

test.each(QUADRATIC.map((cell) => [describeCell(cell), cell]))(
  'a %s is covered once, and a quadratic field is exact on it',
  (_name, cell) => {
    const { surface, curved } = draw(cell);
    const axes = [0, 1, 2].map((axis) => [...surface.positions].filter((_, i) => i % 3 === axis));
    const field = ([x, y, z]) => x.map((_, i) => x[i] ** 2 - 3 * x[i] * y[i] + y[i] * z[i] + z[i]);
    const fine = axes.map((values) => extended(values, curved));
    expect(extended(field(axes), curved)).toEqual(field(fine).map((v) => expect.closeTo(v, 12)));
    for (const [name, corners] of [
      ['triangles', 3],
      ['edges', 2],
      ['lines', 2],
    ]) {
      expect(measureOf(curved[name], corners, fine)).toBeCloseTo(
        measureOf(surface[name], corners, axes),
        12,
      );
    }
    expect(curved.edges.length + curved.lines.length).toBe(
      4 * (surface.edges.length + surface.lines.length),
    );
  },
);

test('many cells are cut more coarsely, and linear or very many cells not at all', () => {
  expect(draw(CELLS.triangle6).curved.triangle_cells.length).toBe(64);
  expect(draw(CELLS.triangle6, 1000).curved.triangle_cells.length).toBe(16_000);
  expect(draw(CELLS.triangle6, 4000).curved).toBeUndefined();
  expect(draw(CELLS.hexahedron8).curved).toBeUndefined();
});
