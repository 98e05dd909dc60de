import { describe, expect, test } from 'vitest';
import { meshSurface } from '../mesh-surface';
import { findProblems } from '../validation';
import { CELLS, describeCell, type CellType } from '../../mesh/cell-types';
import { sequence } from '../../mesh/columns';
import { writeMdpa } from '../../mesh/formats/mdpa/write';
import { structuredMesh } from '../../mesh/generate/structured';
import { NO_SIZE, type Mesh } from '../../mesh/model';
import { pointAt } from '../../mesh/query/bounds';
import { findPart } from '../../mesh/query/parts';
import { summarizeQuality } from '../../mesh/query/quality';
import { freeSides, orientOutward } from '../../mesh/query/sides';
import { selectNodes } from '../../mesh/select/selector';
import { orderOf } from '../../mesh/shape-functions';
import { BODY_CELLS, filledCube, totalSize } from '../../mesh/testing/filled-cube';
import { oneCellMesh } from '../../mesh/testing/reference-cells';
import { EVERY_BLOCK, parseMesh, refusalOf } from '../../mesh/testing/samples';
import { convertCells, type ConversionOptions } from '../../mesh/edit/convert-cells';
import { extrudeMesh } from '../../mesh/edit/extrude';
import { flipCells } from '../../mesh/edit/flip';
import { countOf, nodesOfMembers } from '../../mesh/edit/members';
import { addToPart } from '../../mesh/edit/parts';

const convert = (mesh: Mesh, mode: ConversionOptions['mode']) => convertCells(mesh, { mode }).mesh;
const named = (cells: CellType[]) => cells.map((cell) => [describeCell(cell), cell] as const);
const rowsOf = (blocks: { cell: CellType; connectivity: Uint32Array }[]) =>
  blocks
    .flatMap(({ cell: { nodeCount }, connectivity }) =>
      [...sequence(connectivity.length / nodeCount)].map((row) =>
        connectivity
          .slice(row * nodeCount, (row + 1) * nodeCount)
          .sort()
          .join(),
      ),
    )
    .sort();

/** Whole, conforming, positive, and wrapped in outward conditions. */
function expectUnitCube(written: Mesh, dimension: number) {
  const mesh = parseMesh(writeMdpa(written));
  expect(findProblems({ mesh }, 'a')).toEqual([]);
  expect(summarizeQuality(mesh).invalid).toBe(0);
  expect(totalSize(mesh, mesh.elements)).toBeCloseTo(1, 11);
  expect(totalSize(mesh, mesh.conditions)).toBeCloseTo(2 * dimension, 11);
  expect(rowsOf(mesh.conditions)).toEqual(rowsOf(freeSides(mesh)));
  expect(orientOutward(mesh).flipped).toBe(0);
  const places = Array.from(mesh.nodes.ids, (_, node) =>
    pointAt(mesh.nodes.coordinates, node)
      .map((x) => x.toFixed(7))
      .join(),
  );
  expect(new Set(places).size).toBe(places.length);
  for (const part of mesh.parts) {
    const { elements, conditions } = part;
    expect(part.nodes.toSorted()).toEqual(nodesOfMembers(mesh, { elements, conditions }));
  }
}

describe.each(named(BODY_CELLS))('a mesh of the %s', (_, cell) => {
  const { dimension } = cell;

  test('is refined, with its CAD cells', () => {
    const mesh = filledCube(cell);
    expectUnitCube(mesh, dimension);
    mesh.cad = {
      recipe: {},
      placement: [],
      cells: mesh.conditions.map((one) => ({ ...one, tag: 1 })),
    };
    const { cad, ...fine } = convert(mesh, 'refine_uniform');
    expectUnitCube(fine, dimension);
    expect(rowsOf(cad?.cells ?? [])).toEqual(rowsOf(fine.conditions));
    const children = cell.family === 'pyramid' ? 10 : 2 ** dimension;
    expect(countOf(fine, 'elements')).toBe(children * countOf(mesh, 'elements'));
    const { coordinates } = mesh.nodes;
    expect(fine.nodes.coordinates.subarray(0, coordinates.length)).toEqual(coordinates);
  });

  test('changes order and comes back', () => {
    const mesh = filledCube(cell);
    const linear = convert(
      orderOf(cell) === 1 ? convert(mesh, 'linear_to_quadratic') : mesh,
      'quadratic_to_linear',
    );
    expectUnitCube(linear, dimension);
    expect(linear.elements[0].cell.nodeCount).toBe(cell.cornerCount);
  });

  test('has its inward conditions turned', () => {
    const mesh = filledCube(cell);
    const conditions = mesh.conditions.map((one) => ({
      ...one,
      connectivity: flipCells(one.cell, one.connectivity),
    }));
    expect(orientOutward({ ...mesh, conditions })).toEqual({
      mesh,
      flipped: countOf(mesh, 'conditions'),
    });
  });
});

test.each(named(BODY_CELLS.filter((cell) => cell.cornerCount > cell.dimension + 1)))(
  'a mesh of the %s splits into conforming simplices however its nodes are numbered',
  (_, cell) => {
    for (let seed = 1; seed <= 4; seed++) {
      const mesh = filledCube(cell, seed);
      const split = convert(mesh, cell.dimension === 2 ? 'quad_to_tri' : 'hex_to_tet');
      expectUnitCube(split, cell.dimension);
      const each = { hexahedron: 6, prism: 3 }[cell.family as string] ?? 2;
      expect(countOf(split, 'elements')).toBe(each * countOf(mesh, 'elements'));
    }
  },
);

test.each(named(BODY_CELLS.filter((cell) => cell.dimension === 2)))(
  'a mesh of the %s is extruded up or down, whichever way it runs',
  (_, cell) => {
    const flat = filledCube(cell);
    const elements = flat.elements.map((one) => ({
      ...one,
      connectivity: flipCells(cell, one.connectivity, [0, 2]),
    }));
    const cap_condition_names = { [cell.nodeCount]: `SurfaceLoadCondition3D${cell.nodeCount}N` };
    for (const sign of [1, -1]) {
      const heights = [0.25 * sign, 0.75 * sign];
      const { mesh, notes } = extrudeMesh(
        { ...flat, elements },
        { heights, z0: 2, cap_condition_names },
      );
      expectUnitCube(mesh, 3);
      expect(notes.join()).not.toContain('inward');
      const [top] = findPart(mesh, 'zmax').nodes;
      expect(mesh.nodes.coordinates[3 * top + 2]).toBe(Math.max(2, 2 + sign));
    }
  },
);

test('lines are extruded into a strip whose caps are its outward edges', () => {
  const line = structuredMesh({ kind: 'line', size: [2], divisions: [2] });
  for (const height of [3, -3]) {
    const cap_condition_names = { 2: 'LineLoadCondition3D2N' };
    const { mesh } = extrudeMesh(line, { heights: [height], z0: 0, cap_condition_names });
    expect(totalSize(mesh, mesh.elements)).toBeCloseTo(6, 12);
    expect([countOf(mesh, 'conditions'), orientOutward(mesh).flipped]).toEqual([4, 0]);
  }
});

test('refinement follows a curved edge', () => {
  const mesh = oneCellMesh(CELLS.triangle6, 'Element2D6N');
  mesh.nodes.coordinates[3 * 3 + 1] = -0.3;
  const fine = convert(mesh, 'refine_uniform');
  expect(totalSize(fine, fine.elements)).toBeCloseTo(0.7, 12);
});

test('a dented quadrilateral is split through its dent', () => {
  const mesh = oneCellMesh(CELLS.quadrilateral4, 'Element2D4N');
  mesh.nodes.coordinates.set([0, 0, 0, 10, -1, 0, 9, 0, 0, 10, 1, 0]);
  expect(summarizeQuality(convert(mesh, 'quad_to_tri')).invalid).toBe(0);
});

test('bare nodes on the boundary gain no node inside, and fixed values are interpolated', () => {
  const plate = structuredMesh({
    kind: 'rectangle',
    size: [1, 1],
    divisions: [2, 2],
    triangles: true,
  });
  const rim = { expression: '0.5 - max(abs(x - 0.5), abs(y - 0.5))' };
  const nodes = selectNodes(plate, rim);
  const mesh = addToPart(plate, 'rim', { nodes });
  const field = (of: Mesh, node: number) => 1 + of.nodes.coordinates[3 * node];
  const block = {
    indices: nodes,
    isFlag: false,
    fixed: new Uint8Array(8).fill(1),
    sizes: new Int32Array(16).fill(NO_SIZE),
    values: Float64Array.from(nodes, (node) => field(mesh, node)),
  };
  mesh.nodalData = ['TEMPERATURE', 'POINT_LOAD_X'].map((variable) => ({ ...block, variable }));
  const fine = convert(mesh, 'refine_uniform');
  const [temperature, load] = fine.nodalData;
  expect(findPart(fine, 'rim').nodes).toEqual(selectNodes(fine, rim));
  expect(temperature.indices).toEqual(selectNodes(fine, rim));
  expect(temperature.fixed).toEqual(new Uint8Array(16).fill(1));
  expect(temperature.values).toEqual(
    Float64Array.from(temperature.indices, (node) => field(fine, node)),
  );
  expect(load.indices).toEqual(nodes);
});

test('no block is lost', () => {
  const mesh = parseMesh(EVERY_BLOCK);
  const lengths = (of: Mesh) => Object.values(of).map((blocks) => blocks.length);
  const fine = parseMesh(writeMdpa(convert(mesh, 'refine_uniform')));
  expect(lengths(fine)).toEqual(lengths(mesh));
  expect(fine.constraints).toEqual(mesh.constraints);
  expect(fine.elementalData[0].indices.length).toBe(4 * mesh.elementalData[0].indices.length);
  const solid = parseMesh(writeMdpa(extrudeMesh(mesh, { heights: [1, 1], z0: 0 }).mesh));
  expect(countOf(solid, 'constraints')).toBe(3 * countOf(mesh, 'constraints'));
  expect(solid.nodalData[0].indices.length).toBe(3 * mesh.nodalData[0].indices.length);
});

test('what cannot be done is refused', () => {
  const shell = oneCellMesh(CELLS.triangle3, 'ShellThinElement3D3N');
  expect(refusalOf(() => convert(shell, 'linear_to_quadratic')).hint).toContain('element_name');
  expect(refusalOf(() => convert(shell, 'hex_to_tet')).message).toContain('no cell');
  expect(refusalOf(() => convert(filledCube(CELLS.prism6), 'quad_to_tri')).hint).toContain(
    'hex_to_tet',
  );
  const plate = structuredMesh({ kind: 'rectangle', size: [1, 1], divisions: [100, 100] });
  const extrude = (heights: number[]) => refusalOf(() => extrudeMesh(plate, { heights, z0: 0 }));
  expect(extrude([1, -1]).message).toContain('-1');
  expect(extrude(Array.from({ length: 1000 }, () => 1)).type).toBe('TooLarge');
});

test('a valid hexahedron whose tetrahedra would be inverted is refused', () => {
  const mesh = oneCellMesh(CELLS.hexahedron8, 'Element3D8N');
  // A thin saddle, numbered so that its top and bottom are cut along crossing diagonals.
  const bottom = [0, 0, 0.2, 1, 0, 0, 1, 1, 0.2, 0, 1, 0];
  const top = [1, 0, 0.1, 0, 0, 0.3, 1, 1, 0.3, 0, 1, 0.1];
  mesh.nodes.coordinates.set([...bottom, ...top]);
  mesh.elements[0].connectivity.set([5, 4], 4);
  expect(summarizeQuality(mesh).invalid).toBe(0);
  expect(refusalOf(() => convert(mesh, 'hex_to_tet')).message).toContain('inverted');
});

test('each drawn triangle knows its CAD face, and a cut has none', () => {
  const mesh = structuredMesh({ kind: 'box', size: [2, 1, 1], divisions: [2, 1, 1] });
  mesh.cad = {
    recipe: {},
    placement: [],
    cells: freeSides(mesh).map((one) => ({ ...one, tag: 7 })),
  };
  const cut = meshSurface(mesh, { clip: { point: [1, 0, 0], normal: [-1, 0, 0] } });
  expect([...cut.cell_indices]).toEqual([1]);
  expect([...cut.triangle_sides]).toEqual([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);
  expect([...cut.triangle_cad_faces]).toEqual([7, 7, 7, 7, 7, 7, 7, 7, 0, 0, 7, 7]);
});
