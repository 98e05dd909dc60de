import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CELLS } from '../cell-types';
import { writeMdpa } from '../formats/mdpa/write';
import { structuredMesh } from '../generate/structured';
import { nearestWithin } from '../query/coincident';
import { findPart, membersOf } from '../query/parts';
import { EVERY_BLOCK, parseMesh, refusalOf, STRIP } from '../testing/samples';
import { deleteEntities } from './entities';
import { extractPart } from './extract';
import { countOf } from './members';
import { mergeMeshes } from './merge';
import { transformNodes } from './move';
import { deleteNodes, moveNodes } from './nodes';
import { createPart } from './part-edits';

const strip = parseMesh(STRIP);
const shifted = (mesh, x) => transformNodes(mesh, { operation: 'translate', vector: [x, 0] }).mesh;

const cellsByPlace = ({ nodes, elements }) =>
  elements
    .flatMap(({ cell, connectivity, ids }) =>
      Array.from(ids, (_, row) =>
        Array.from(
          connectivity.subarray(row * cell.nodeCount, (row + 1) * cell.nodeCount),
          (node) => nodes.coordinates.subarray(3 * node, 3 * node + 3),
        ).join(),
      ),
    )
    .sort();

test('two extracted halves merge into the whole', () => {
  const box = structuredMesh({
    kind: 'box',
    size: [1, 1, 1],
    divisions: [2, 2, 2],
    triangles: true,
  });
  const ids = [...box.elements[0].ids];
  const half = (element_ids) =>
    extractPart(createPart(box, { name: 'half', element_ids }).mesh, { sub_model_part: 'half' })
      .mesh;
  fc.assert(
    fc.property(fc.subarray(ids, { minLength: 1, maxLength: ids.length - 1 }), (some) => {
      const rest = ids.filter((id) => !some.includes(id));
      const mesh = parseMesh(writeMdpa(mergeMeshes(half(some), half(rest), 1e-9).mesh));
      expect(mesh.nodes.ids.length).toBe(27);
      expect(cellsByPlace(mesh)).toEqual(cellsByPlace(box));
      expect(membersOf(findPart(mesh, 'xmin'), 'nodes').length).toBe(9);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('the spatial hash finds what a full search finds', () => {
  const points = fc.array(fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -20, max: 20 }))));
  const gap = (a, b) => Math.sqrt(a.reduce((sum, x, i) => sum + (x - b[i]) ** 2, 0));
  fc.assert(
    fc.property(points, points, fc.nat(30), (targets, queries, tolerance) => {
      const [ours, theirs] = [targets, queries].map((list) => Float64Array.from(list.flat()));
      nearestWithin(ours, theirs, tolerance).forEach((found, i) => {
        const least = Math.min(...targets.map((target) => gap(target, queries[i])));
        const distance = found < 0 ? null : gap(targets[found], queries[i]);
        expect(distance).toBe(least <= tolerance ? least : null);
      });
    }),
    { seed: 1 },
  );
});

test('a clash of properties or tables changes no material', () => {
  const other = EVERY_BLOCK.replace('DENSITY 7850', 'DENSITY 2700')
    .replace('1.5 1e2', '1.5 50')
    .replace('PRESSURE 3', 'PRESSURE 4');
  const merged = mergeMeshes(parseMesh(EVERY_BLOCK), mergeable(other));
  const mesh = parseMesh(writeMdpa(merged.mesh));
  expect(mesh.properties.map(({ id, entries }) => [id, entries[0].value])).toEqual([
    [1, 7850],
    [2, 2700],
  ]);
  expect(mesh.elements.map(({ propertyIds }) => propertyIds[0])).toEqual([1, 1, 2, 2]);
  expect([...findPart(mesh, 'outer').tableIds]).toEqual([7, 8]);
  expect([...membersOf(findPart(mesh, 'outer'), 'constraints')]).toEqual([0, 1]);
  expect(mesh.elementalData.map(({ indices }) => [...indices])).toEqual([[0, 1], [1], [2, 3], [3]]);
  expect(merged.result).toMatchObject({ new_property_ids: { 1: 2 }, coincident_nodes: 4 });
  expect(merged.notes.join()).toContain('PRESSURE in part outer differs');
});

/** The sample's highest node id leaves no room for a second. */
function mergeable(text) {
  return parseMesh(text.replaceAll('2000000000', '30'));
}

test('reports overlap, collapse, a missed seam and differing data', () => {
  const hot = mergeable(EVERY_BLOCK.replace('293.15', '400'));
  const overlap = mergeMeshes(mergeable(EVERY_BLOCK), hot, 0);
  expect(overlap.notes.join()).toMatch(/TEMPERATURE differs.*overlap in 2 elements/);
  expect(overlap.mesh.nodalData).toEqual(mergeable(EVERY_BLOCK).nodalData);
  const wide = mergeMeshes(strip, shifted(strip, 1), 0.6).result;
  expect(wide.merge).toEqual({ merged: 4, degenerate_entities: 1 });
  expect(mergeMeshes(strip, shifted(strip, 1)).notes.join()).toContain('touch at 2 nodes');
  expect(mergeMeshes(strip, shifted(strip, 1.1), 0.01).notes.join()).toContain('not joined');
  const large = parseMesh(EVERY_BLOCK);
  expect(refusalOf(() => mergeMeshes(large, large)).hint).toContain('mdpa_renumber');
});

test('CAD cells last only as long as they are true', () => {
  const cells = [{ tag: 1, cell: CELLS.line2, connectivity: Uint32Array.of(0, 1, 1, 2) }];
  const placement = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];
  const mesh = { ...strip, cad: { recipe: {}, placement, cells } };
  const left = (edited) => [...parseMesh(writeMdpa(edited.mesh)).cad.cells[0].connectivity];
  expect(left(deleteEntities(mesh, { kind: 'element', ids: [1] }))).toEqual([1, 2]);
  expect(left(deleteNodes(mesh, { node_ids: [1], cascade: true }))).toEqual([0, 1]);
  expect(left(moveNodes(mesh, { node_ids: [3], offset: [0, 0.1] }))).toEqual([0, 1]);
  const merged = mergeMeshes(mesh, shifted(strip, 2));
  expect([merged.mesh.cad, countOf(merged.mesh, 'elements')]).toEqual([undefined, 4]);
  expect(merged.notes.join()).toContain('not tied to a CAD model');
});
