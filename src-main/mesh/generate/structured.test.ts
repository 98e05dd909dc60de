import { describe, expect, test } from 'vitest';
import { cellsOfBlocks } from '../cells';
import { pointAt } from '../query/bounds';
import { cellFaults } from '../query/cell-faults';
import { areaVector } from '../query/measure';
import { conditionsWithoutParent } from '../query/orphans';
import { freeFaces } from '../query/skin';
import { refusalOf } from '../testing/samples';
import { structuredMesh, type StructuredMeshOptions } from './structured';

const RECTANGLE: StructuredMeshOptions = { kind: 'rectangle', size: [2, 3], divisions: [2, 3] };
const BOX: StructuredMeshOptions = { kind: 'box', size: [2, 3, 4], divisions: [2, 3, 4] };

describe.each([RECTANGLE, BOX].flatMap((grid) => [grid, { ...grid, triangles: true }]))(
  'a $kind with triangles: $triangles',
  (options) => {
    const mesh = structuredMesh(options);
    const { coordinates, ids } = mesh.nodes;
    const [conditions] = mesh.conditions;

    test('has positive, conforming elements, and its conditions lie on them', () => {
      const elements = cellsOfBlocks(mesh.elements);
      expect(cellFaults(coordinates, mesh.elements[0]).size).toBe(0);
      expect(conditionsWithoutParent(cellsOfBlocks(mesh.conditions), elements, ids.length)).toEqual(
        [],
      );
      expect(freeFaces(elements, ids.length)).toHaveLength(
        options.kind === 'box' ? conditions.ids.length : 0,
      );
    });

    test('has sides that are whole and face outward', () => {
      const { cell, connectivity } = conditions;
      const outwardNormal = (start: number) => {
        const normal = new Float64Array(3);
        if (cell.dimension === 2) areaVector(normal, coordinates, cell, connectivity, start);
        const [from, to] = [0, 1].map((i) => pointAt(coordinates, connectivity[start + i]));
        return cell.dimension === 2 ? normal : [to[1] - from[1], from[0] - to[0], 0];
      };
      const volume = options.size.reduce((product, length) => product * length);
      mesh.parts.slice(1).forEach((part, side) => {
        const axis = side >> 1;
        const isHigh = side % 2 === 1;
        const total = [...part.conditions].reduce(
          (sum, i) => sum + outwardNormal(i * cell.nodeCount)[axis],
          0,
        );
        expect(total, part.name).toBe(((isHigh ? 1 : -1) * volume) / options.size[axis]);
        const levels = new Set([...part.nodes].map((node) => coordinates[3 * node + axis]));
        expect([...levels], part.name).toEqual([isHigh ? options.size[axis] : 0]);
      });
    });
  },
);

test('numbers from 1 with x fastest, and splits from lower left to upper right', () => {
  const mesh = structuredMesh({
    kind: 'rectangle',
    size: [0.7, 1],
    divisions: [3, 1],
    triangles: true,
  });
  expect(pointAt(mesh.nodes.coordinates, 3)).toEqual([0.7, 0, 0]);
  expect([...mesh.elements[0].connectivity.subarray(0, 6)]).toEqual([0, 1, 5, 0, 5, 4]);
  expect(mesh.parts.map(({ name }) => name)).toEqual(['domain', 'left', 'right', 'bottom', 'top']);
});

test('the ends of a line have conditions only when one is named', () => {
  const line: StructuredMeshOptions = { kind: 'line', size: [1], divisions: [4] };
  expect(structuredMesh(line).conditions).toEqual([]);
  const mesh = structuredMesh({ ...line, conditionName: 'PointLoadCondition2D1N' });
  expect([...mesh.conditions[0].connectivity]).toEqual([0, 4]);
  expect(mesh.parts[2]).toMatchObject({ name: 'end', conditions: Uint32Array.of(1) });
});

test.each([
  [RECTANGLE, undefined, 'LineLoadCondition2D2N'],
  [RECTANGLE, 'Element2D3N', 'LineCondition2D2N'],
  [RECTANGLE, 'VMS2D', 'LineCondition2D2N'],
  [RECTANGLE, 'LaplacianElement2D3N', 'ThermalFace2D2N'],
  [RECTANGLE, 'ShellThinElement3D3N', 'LineLoadCondition3D2N'],
  [BOX, undefined, 'SurfaceLoadCondition3D3N'],
  [BOX, 'Element3D4N', 'SurfaceCondition3D3N'],
])('the default condition suits the element (%#)', (grid, elementName, conditionName) => {
  expect(structuredMesh({ ...grid, triangles: true, elementName }).conditions[0].name).toBe(
    conditionName,
  );
});

test.each([
  [{ ...RECTANGLE, elementName: 'Element2D3N' }, 'set triangles to true'],
  [{ ...RECTANGLE, elementName: 'Element3D4N' }, 'is a 4-node tetrahedron'],
  [{ ...RECTANGLE, elementName: 'Quadrilateral2D4' }, 'not the name of any element'],
  [{ ...RECTANGLE, elementName: 'A2D4N\nEnd' }, 'not the name of any element'],
  [{ ...BOX, conditionName: 'LineLoadCondition2D2N' }, 'SurfaceLoadCondition3D4N'],
  [{ ...BOX, size: [1, 1] }, 'needs 3 positive lengths'],
  [{ ...BOX, divisions: [1e4, 1e4, 1e4] }, 'the limit is'],
])('refuses what does not fit (%#)', (options, advice) => {
  const { message, hint } = refusalOf(() => structuredMesh(options));
  expect(message + hint).toContain(advice);
});
