import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CELLS, describeCell } from '../../mesh/cell-types';
import { cellsOfBlocks } from '../../mesh/cells';
import { structuredMesh } from '../../mesh/generate/structured';
import { pointAt } from '../../mesh/query/bounds';
import { tripleProduct } from '../../mesh/query/measure';
import { BODY_CELLS, filledCube } from '../../mesh/testing/filled-cube';
import { oneCellMesh } from '../../mesh/testing/reference-cells';
import { filterGrid } from './filter-grid';

/** A grid with nodal fields given as functions of x, y and z, and its cells' ids as OWN_ID. */
function gridOf(mesh, formulas = {}) {
  const { nodes } = mesh;
  const cells = cellsOfBlocks(mesh.elements);
  const fields = Object.entries(formulas).map(([name, formula]) => {
    const rows = [...nodes.ids].map((_, node) =>
      [formula(...pointAt(nodes.coordinates, node))].flat(),
    );
    const values = Float64Array.from(rows.flat());
    return { name, association: 'point', components: rows[0].length, values };
  });
  const values = Float64Array.from(cells.ids);
  const ownId = { name: 'OWN_ID', association: 'cell', components: 1, values };
  return { nodes, cells, cellKind: 'element', fields: [...fields, ownId] };
}

function block(dimension, divisions, triangles = false) {
  const each = (value) => Array.from({ length: dimension }, () => value);
  const kind = dimension === 2 ? 'rectangle' : 'box';
  return structuredMesh({ kind, size: each(1), divisions: each(divisions), triangles });
}

const run = (grid, filter, ...variables) => filterGrid(grid, { filter, variables });
const linear = (x, y, z) => 1 + 2 * x + 3 * y + 4 * z;
const radius = (x, y, z) => Math.hypot(x - 0.5, y - 0.5, z - 0.5);
const rotation = (x, y) => [0.5 - y, x - 0.5, 0];

function enclosedVolume({ positions, triangles }, apex) {
  const xyz = Float64Array.from([...positions, ...apex]);
  let volume = 0;
  for (let i = 0; i < triangles.length; i += 3) {
    volume += tripleProduct(xyz, positions.length / 3, ...triangles.subarray(i, i + 3)) / 6;
  }
  return volume;
}

function pointsOf({ positions, origin }) {
  return Array.from({ length: positions.length / 3 }, (_, point) =>
    origin.map((start, axis) => start + positions[3 * point + axis]),
  );
}

describe.each(BODY_CELLS.map((cell) => [describeCell(cell), cell]))('%s', (_, cell) => {
  const grid = gridOf(filledCube(cell), { T: linear });
  const isSolid = cell.dimension === 3;

  test('a slanted slice has the exact size and mean of a linear field', () => {
    const { measure, statistics } = run(
      grid,
      { kind: 'slice', normal: [1, 1, 1], point: [0.5, 0.5, isSolid ? 0.5 : 0] },
      'T',
    );
    expect(measure.kind).toBe(isSolid ? 'area' : 'length');
    expect(measure.value).toBeCloseTo(isSolid ? 0.75 * Math.sqrt(3) : Math.SQRT2, 12);
    expect(statistics[0].mean[0]).toBeCloseTo(isSolid ? 5.5 : 3.5, 12);
  });

  test.each([0, 0.5, 1])('a slice through the nodes at x = %d counts once', (x) => {
    const { measure } = run(grid, { kind: 'slice', normal: [1, 0, 0], point: [x, 0, 0] });
    expect(measure.value).toBeCloseTo(1, 12);
  });

  test('a threshold that keeps all has the size of the model', () => {
    const { measure, statistics } = run(grid, { kind: 'threshold', variable: 'T' }, 'T');
    expect(measure.value).toBeCloseTo(1, 12);
    expect(statistics[0].integral[0]).toBeCloseTo(isSolid ? 5.5 : 3.5, 12);
  });

  if (!isSolid) return;
  test('any clip through the centre is closed, and holds half of the cube', () => {
    const slope = fc.integer({ min: -3, max: 3 });
    const normals = fc.tuple(slope, slope, slope).filter((normal) => normal.some(Boolean));
    const holdsHalf = (normal) => {
      const { surface } = run(grid, { kind: 'clip', normal });
      // Only a closed surface gives the same volume from any apex.
      expect(enclosedVolume(surface, [0, 0, 0])).toBeCloseTo(0.5, 5);
      expect(enclosedVolume(surface, [3, -2, 5])).toBeCloseTo(0.5, 5);
    };
    fc.assert(fc.property(normals, holdsHalf), { seed: 1, numRuns: 15 });
  });
});

test('a clip removes the side of its normal, and its cut shows the elements that stay', () => {
  const grid = gridOf(block(3, 2), { T: linear });
  const { surface, fields, statistics } = run(
    grid,
    { kind: 'clip', normal: [1, 0, 0] },
    'OWN_ID',
    'T',
  );
  expect(Math.max(...pointsOf(surface).map(([x]) => x))).toBe(0.5);
  expect(surface.cell_ids).toHaveLength(4);
  expect([...fields[0].values]).toEqual([...surface.cell_ids]);
  expect(statistics[1]).toMatchObject({ min: [2], max: [9] });
  expect(fields[1].component_ranges).toEqual([[1, 10]]);
  expect(surface.node_ids).toHaveLength(0);
});

test.each([0.3, 0.5])('a slice at x = %d shows the edges of elements, not of their parts', (x) => {
  const { surface } = run(gridOf(block(3, 2)), {
    kind: 'slice',
    normal: [1, 0, 0],
    point: [x, 0, 0],
  });
  const points = pointsOf(surface);
  expect(surface.edges.length).toBeGreaterThan(surface.outline.length);
  for (const end of surface.edges) {
    expect(points[end].slice(1).some((value) => Number.isInteger(2 * value))).toBe(true);
  }
});

test('a slice of a beam is a point', () => {
  const grid = gridOf(oneCellMesh(CELLS.line3), { T: linear });
  const { measure, statistics } = run(
    grid,
    { kind: 'slice', normal: [1, 0], point: [0.25, 0] },
    'T',
  );
  expect(measure).toEqual({ kind: 'count', value: 1 });
  expect(statistics[0].mean).toEqual([1.5]);
});

test('steps on one mesh share a slice, but not its values', () => {
  const filter = { kind: 'slice', normal: [0, 0, 1] };
  const first = run(gridOf(block(3, 3), { T: () => 1 }), filter, 'T');
  const query = { filter, variables: ['T'], geometry_key: first.geometry_key };
  const second = filterGrid(gridOf(block(3, 3), { T: () => 0.1 }), query);
  expect(second.surface).toBeUndefined();
  expect(new Set(second.fields[0].values)).toEqual(new Set([0.1]));
});

test.each([true, false])('an isosurface of the radius is a sphere (tetrahedra: %s)', (split) => {
  const grid = gridOf(block(3, 20, split), { R: radius });
  const { measure, statistics } = run(grid, { kind: 'isosurface', variable: 'R', value: 0.4 }, 'R');
  expect(Math.abs(measure.value / (4 * Math.PI * 0.4 ** 2) - 1)).toBeLessThan(0.01);
  expect(statistics[0].min[0]).toBeCloseTo(0.4, 12);
});

test("an isoline of a rotation's speed is a circle", () => {
  const grid = gridOf(block(2, 40), { V: rotation });
  const { measure } = run(grid, { kind: 'isosurface', variable: 'V', value: 0.4 });
  expect(measure.kind).toBe('length');
  expect(measure.value).toBeCloseTo(2 * Math.PI * 0.4, 2);
});

test('a threshold keeps whole elements, by node or by element', () => {
  const grid = gridOf(block(3, 4), { X: (x) => x });
  const byNode = run(grid, { kind: 'threshold', variable: 'X', min: 0.8 });
  expect(byNode.count).toBe(16);
  expect(enclosedVolume(byNode.surface, [2, 1, 3])).toBeCloseTo(0.25, 6);
  const byElement = run(grid, { kind: 'threshold', variable: 'OWN_ID', min: 7, max: 8 });
  expect([...byElement.surface.cell_ids]).toEqual([7, 8]);
});

test('arrows point along the vector, in proportion to it', () => {
  const grid = gridOf(block(2, 30), { V: rotation });
  const { surface, fields, count, length_per_unit } = run(
    grid,
    { kind: 'arrows', variable: 'V', count: 100 },
    'V',
  );
  expect(count).toBeGreaterThan(70);
  expect(count).toBeLessThanOrEqual(100);
  const points = pointsOf(surface);
  for (let arrow = 0; arrow < count; arrow++) {
    const foot = surface.lines[2 * arrow];
    const tip = points[surface.triangles[18 * arrow + 2]];
    rotation(...points[foot]).forEach((value, axis) => {
      expect(tip[axis] - points[foot][axis]).toBeCloseTo(length_per_unit * value, 6);
      expect(fields[0].values[3 * foot + axis]).toBeCloseTo(value, 6);
    });
  }
});

test.each([2, 3])('streamlines of a rigid rotation are closed circles in %dD', (dimension) => {
  const grid = gridOf(block(dimension, 10, true), { V: rotation });
  const seeds = [
    [0.83, 0.5, dimension === 2 ? 0 : 0.37],
    [7, 7, 7],
  ];
  const { surface, measure, count, warnings } = run(grid, {
    kind: 'streamlines',
    variable: 'V',
    seeds,
  });
  expect(count).toBe(1);
  expect(warnings).toEqual([expect.stringContaining('No line starts at 1 of the seeds')]);
  for (const [x, y] of pointsOf(surface)) expect(Math.hypot(x - 0.5, y - 0.5)).toBeCloseTo(0.33, 4);
  expect(measure.value).toBeCloseTo(2 * Math.PI * 0.33, 2);
});

test('NaN is left out and reported', () => {
  const grid = gridOf(block(3, 4), { T: (x, y) => (y === 1 ? NaN : x) });
  const iso = run(grid, { kind: 'isosurface', variable: 'T', value: 0.4 });
  expect(iso.measure.value).toBeCloseTo(0.75, 12);
  expect(iso.warnings[0]).toContain('NaN or infinite at 25 of the nodes');
  const slice = run(grid, { kind: 'slice', normal: [1, 0, 0], point: [0.4, 0, 0] }, 'T');
  expect(slice.statistics[0].mean[0]).toBeCloseTo(0.4, 12);
  expect(slice.warnings[0]).toContain('leave out');
});

test.each([
  [{ kind: 'slice', normal: [0, 0, 1] }, 'lies in the plane'],
  [{ kind: 'slice', normal: [2, 0], point: [3, 0] }, 'nearest node is 2 away'],
  [{ kind: 'clip', normal: [1, 0], point: [-1, 0] }, 'removes the whole model'],
  [{ kind: 'isosurface', variable: 'T', value: 9 }, 'T runs from 1 to 6'],
  [{ kind: 'threshold', variable: 'T', min: 9 }, 'T runs from 1 to 6'],
  [{ kind: 'arrows', variable: 'V' }, 'V is zero'],
  [{ kind: 'streamlines', variable: 'V' }, 'V is zero'],
])('an empty result says why: %j', (filter, reason) => {
  const grid = gridOf(block(2, 2), { T: linear, V: () => [0, 0, 0] });
  expect(run(grid, filter, 'T')).toMatchObject({
    empty_reason: expect.stringContaining(reason),
    measure: null,
  });
});

test.each([
  [{ kind: 'slice', normal: [0, 0, 0] }, 'normal is zero'],
  [{ kind: 'isosurface', variable: 'OWN_ID', value: 1 }, 'is by element'],
  [{ kind: 'isosurface', variable: 'U', value: 1 }, 'no variable U'],
  [{ kind: 'threshold', variable: 'T', min: 2, max: 1 }, 'above the maximum'],
  [{ kind: 'arrows', variable: 'T' }, 'not a vector'],
])('refuses %j', (filter, message) => {
  expect(() => run(gridOf(block(2, 2), { T: linear }), filter)).toThrow(message);
});
