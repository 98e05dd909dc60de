import { expect, test } from 'vitest';
import { CELL_TYPES, CELLS, describeCell } from './cell-types';
import { cellsOfBlocks } from './cells';
import { sequence } from './columns';
import { shapeOfName } from './entity-names';
import { IdIndex, NOT_FOUND } from './id-index';
import { drawCells } from './query/drawing';
import { areaVector, signedVolume } from './query/measure';
import { oneCellMesh, REFERENCE_SIZES, referenceCoordinates } from './testing/reference-cells';

const ofDimension = (dimension: number) =>
  CELL_TYPES.filter((cell) => cell.dimension === dimension).map(
    (cell) => [describeCell(cell), cell] as const,
  );

test.each(ofDimension(3))('the faces of a %s close it and face outward', (_, cell) => {
  const { nodes, elements } = oneCellMesh(cell);
  const volume = signedVolume(nodes.coordinates, cell, sequence(cell.nodeCount), 0);
  expect(volume).toBeCloseTo(REFERENCE_SIZES[cell.family], 14);

  const { triangles, outline } = drawCells(nodes.coordinates, cellsOfBlocks(elements));
  const sides = [...triangles.nodes].map((from, i, all) => [
    from,
    all[i % 3 === 2 ? i - 2 : i + 1],
  ]);
  expect(sides.map(String).sort()).toEqual(sides.map((side) => String(side.toReversed())).sort());
  expect(new Set(triangles.nodes).size).toBe(Math.min(cell.nodeCount, 26));
  expect(outline.length / 2).toBe(cell.edges.flatMap((chain) => chain.slice(1)).length);
});

test.each(ofDimension(2))('the triangles of a %s cover it', (_, cell) => {
  const area = new Float64Array(3);
  areaVector(area, referenceCoordinates(cell), cell, sequence(cell.nodeCount), 0);
  expect(area[2]).toBeCloseTo(REFERENCE_SIZES[cell.family], 14);
  expect(new Set(cell.triangles).size).toBe(cell.nodeCount);
});

test.each([
  ['elements', 'Element3D4N', CELLS.tetrahedron4],
  ['elements', 'MembraneElement3D4N', CELLS.quadrilateral4],
  ['elements', 'SolidShellElementSprism3D6N', CELLS.prism6],
  ['elements', 'LinearTrussElement3D3N', CELLS.line3],
  ['elements', 'VMS3D', CELLS.tetrahedron4],
  ['elements', 'SphericParticle3D', CELLS.point],
  ['elements', 'GenericElement', undefined],
  ['conditions', 'SurfaceCondition3D6N', CELLS.triangle6],
  ['conditions', 'ThermalFace2D3N', CELLS.line3],
  ['geometries', 'Tetrahedra3D10', CELLS.tetrahedron10],
] as const)('among %s, %s has its Kratos shape', (kind, name, cell) => {
  expect(shapeOfName(kind, name)).toBe(cell);
});

test('ids are found whether they are dense, sparse or both', () => {
  const ids = Uint32Array.of(5_000_000, 0xffff_ffff, 0, 4_000_000, ...sequence(2000, 1));
  const index = IdIndex.of(ids);
  expect(ids.map((id) => index.indexOf(id))).toEqual(sequence(ids.length));
  expect([2001, 5_000_001, 0xffff_fffe].map((id) => index.indexOf(id))).toEqual([
    NOT_FOUND,
    NOT_FOUND,
    NOT_FOUND,
  ]);
});
