import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CELL_TYPES, CELLS } from '../cell-types';
import { sequence } from '../columns';
import { structuredMesh } from '../generate/structured';
import { cellFaults } from '../query/cell-faults';
import { areaVector } from '../query/measure';
import { oneCellMesh, referenceCoordinates } from '../testing/reference-cells';
import { EVERY_BLOCK, parseMesh, refusalOf, STRIP } from '../testing/samples';
import { flipCells } from './flip';
import { transformNodes } from './move';
import { takeRows } from './rows';

const transformed = (mesh, options) => transformNodes(mesh, options).mesh;

describe.each(CELL_TYPES.filter(({ dimension }) => dimension > 0))('$family $nodeCount', (cell) => {
  test('flipped is the mirror image of the reference cell, node for node', () => {
    const xyz = referenceCoordinates(cell);
    if (cell === CELLS.triangle15) xyz.set([0.25, 0.25, 0, 0.5, 0.25, 0, 0.25, 0.5, 0], 36);
    const flipped = takeRows(xyz, flipCells(cell, sequence(cell.nodeCount)), 3);
    for (let at = 0; at < xyz.length; at += 3) {
      const [x, y, z] = xyz.subarray(at);
      const image = cell.dimension === 1 ? [1 - x, y, z] : [y, x, z];
      image.forEach((value, axis) => expect(flipped[at + axis]).toBeCloseTo(value, 14));
    }
  });

  test('stays positive in a mirror, and a second gives the original', () => {
    const mesh = oneCellMesh(cell, cell.dimension === 3 ? 'Element3D' : 'Element2D');
    const mirror = { operation: 'mirror', normal: [1, 1, 0], point: [2, 0, 0] };
    const once = transformed(mesh, mirror);
    expect(cellFaults(once.nodes.coordinates, once.elements[0]).size).toBe(0);
    expect(transformed(once, mirror).elements).toEqual(mesh.elements);
  });
});

/** By the divergence theorem, outward conditions enclose a positive size. */
function enclosedSize({ nodes: { coordinates: xyz }, conditions }) {
  const area = new Float64Array(3);
  let size = 0;
  for (const { cell, connectivity } of conditions) {
    for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
      const [a, b] = connectivity.subarray(start).map((node) => 3 * node);
      if (cell.dimension === 1) area.set([xyz[b + 1] - xyz[a + 1], xyz[a] - xyz[b], 0]);
      else areaVector(area, xyz, cell, connectivity, start);
      const flux = area[0] * xyz[a] + area[1] * xyz[a + 1] + area[2] * xyz[a + 2];
      size += flux / (cell.dimension + 1);
    }
  }
  return size;
}

const box = structuredMesh({ kind: 'box', size: [1, 2, 3], divisions: [1, 2, 1], triangles: true });
const plate = structuredMesh({
  kind: 'rectangle',
  size: [2, 3],
  divisions: [2, 2],
  triangles: false,
});

test.each([
  { operation: 'mirror', normal: [1, 2, 0] },
  { operation: 'mirror', normal: [0, 0, 1] },
  { operation: 'scale', factors: -1 },
  { operation: 'scale', factors: [-1, 1] },
  { operation: 'scale', factors: [-1, 1, -1] },
  { operation: 'rotate', angle: 180, axis: [1, 0, 0] },
  { operation: 'rotate', angle: 33, origin: [5, 5] },
])('%j keeps elements positive and conditions outward, in 2D and 3D', (options) => {
  for (const mesh of [transformed(box, options), transformed(plate, options)]) {
    expect(cellFaults(mesh.nodes.coordinates, mesh.elements[0]).size).toBe(0);
    expect(enclosedSize(mesh)).toBeCloseTo(6, 12);
  }
});

test('quarter turns are exact and right-handed', () => {
  const mesh = parseMesh(STRIP);
  const turn = (angle, axis) => transformed(mesh, { operation: 'rotate', angle, axis }).nodes;
  expect([...turn(90).coordinates.subarray(15)]).toEqual([-0.5, 1, 0]);
  expect([...turn(-270, [3, 0, 0]).coordinates.subarray(15)]).toEqual([1, 0, 0.5]);
  expect([...turn(450, [0, 1, 0]).coordinates.subarray(15)]).toEqual([0, 0.5, -1]);
  expect(turn(720)).toEqual(mesh.nodes);
});

test('the CAD placement follows the whole mesh', () => {
  const placement = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];
  const vector = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: 1, max: 5 })));
  const step = fc.oneof(
    fc.record({ operation: fc.constant('translate'), vector }),
    fc.record({ operation: fc.constant('mirror'), normal: vector, point: vector }),
    fc.record({ operation: fc.constant('scale'), factors: vector, origin: vector }),
    fc.record({ operation: fc.constant('rotate'), angle: fc.integer(), axis: vector }),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 4 }), (steps) => {
      const mesh = steps.reduce(transformed, { ...box, cad: { recipe: {}, placement, cells: [] } });
      mesh.nodes.coordinates.subarray(-3).forEach((value, axis) => {
        const [a, b, c, shift] = mesh.cad.placement.slice(4 * axis);
        expect(value).toBeCloseTo(a + 2 * b + 3 * c + shift, 9);
      });
    }),
    { seed: 1 },
  );
});

test('says what it did not turn, and when a 2D mesh leaves its plane', () => {
  const mesh = parseMesh(EVERY_BLOCK);
  const { notes } = transformNodes(mesh, { operation: 'rotate', angle: 90, axis: [1, 0, 0] });
  expect(notes[0]).toMatch(/VOLUME_ACCELERATION.* DISPLACEMENT,.*constraints on DISPLACEMENT_X/);
  expect(notes[1]).toContain('left the x-y plane');
  expect(transformNodes(mesh, { operation: 'scale', factors: 2 }).notes).toEqual([]);
});

test('a mirror of some nodes reorders only the cells that moved whole', () => {
  const options = { operation: 'mirror', normal: [1, 0], node_ids: [2, 3, 5, 6] };
  const { mesh, result } = transformNodes(parseMesh(STRIP), options);
  expect(result).toEqual({ nodes: 4, reoriented_entities: 2 });
  expect([...mesh.elements[0].connectivity]).toEqual([0, 1, 4, 3, 1, 4, 5, 2]);
});

test.each([
  [{ operation: 'translate' }, 'needs vector'],
  [{ operation: 'mirror', normal: [1, 0], origin: [1, 0] }, 'takes no origin'],
  [{ operation: 'scale', factors: [1, 0] }, 'flatten'],
  [{ operation: 'scale', factors: 1e308 }, 'exceed'],
  [{ operation: 'rotate', angle: 1, axis: [0, 0, 0] }, 'zero'],
  [{ operation: 'scale', factors: 2, node_ids: [] }, 'holds no nodes'],
])('%j is refused', (options, message) => {
  expect(refusalOf(() => transformNodes(plate, options)).message).toContain(message);
});
