import { expect, test } from 'vitest';
import { CELL_TYPES, CELLS, describeCell } from '../cell-types';
import { flipCells } from '../edit/flip';
import { oneCellMesh, REFERENCE_SIZES } from '../testing/reference-cells';
import { cellQuality, summarizeQuality } from './quality';

const CASES = CELL_TYPES.filter((cell) => cell.dimension > 1).map(
  (cell) => [describeCell(cell), cell] as const,
);

test.each(CASES)('a %s has its size, and is invalid once inverted', (_, cell) => {
  const mesh = oneCellMesh(cell, `Element${cell.dimension}D${cell.nodeCount}N`);
  const { size, scaledJacobian } = cellQuality(mesh);
  expect(size[0]).toBeCloseTo(REFERENCE_SIZES[cell.family], 12);
  expect(scaledJacobian[0]).toBeGreaterThan(0.7);
  mesh.elements[0].connectivity = flipCells(cell, mesh.elements[0].connectivity);
  expect(cellQuality(mesh).size[0]).toBeCloseTo(-size[0], 12);
  expect(summarizeQuality(mesh).invalid).toBe(1);
});

test('a regular tetrahedron is ideal', () => {
  const mesh = oneCellMesh(CELLS.tetrahedron4);
  mesh.nodes.coordinates.set([0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0, 1]);
  const { scaledJacobian, aspectRatio, minAngle } = cellQuality(mesh, true);
  expect(scaledJacobian[0]).toBeCloseTo(1, 12);
  expect(aspectRatio[0]).toBe(1);
  expect(minAngle[0]).toBeCloseTo((Math.acos(1 / 3) * 180) / Math.PI, 10);
});

test('a dented quadrilateral is invalid, with an angle over 180 degrees', () => {
  const mesh = oneCellMesh(CELLS.quadrilateral4, 'Element2D4N');
  mesh.nodes.coordinates.set([0.25, 0.25], 6);
  const { scaledJacobian, maxAngle } = cellQuality(mesh, true);
  expect(scaledJacobian[0]).toBeCloseTo(-0.8, 12);
  expect(maxAngle[0]).toBeCloseTo(180 + (Math.asin(0.8) * 180) / Math.PI, 10);
});

test('a parabolic edge adds two thirds of its bulge to the area', () => {
  const mesh = oneCellMesh(CELLS.triangle6, 'Element2D6N');
  mesh.nodes.coordinates[3 * 3 + 1] = -0.3;
  expect(cellQuality(mesh).size[0]).toBeCloseTo(0.5 + 0.2, 12);
});

test.each([CELLS.line3, CELLS.triangle6, CELLS.tetrahedron10, CELLS.hexahedron20])(
  'a quadratic $family folds once a middle node passes the quarter point',
  (cell) => {
    const mesh = oneCellMesh(cell);
    const invalidAt = (x: number) => {
      mesh.nodes.coordinates[3 * cell.cornerCount] = x;
      return summarizeQuality(mesh).invalid;
    };
    expect([invalidAt(0.26), invalidAt(0.24)]).toEqual([0, 1]);
  },
);
