import { expect, test } from 'vitest';
import { flipCells } from '../../mesh/edit/flip';
import { structuredMesh } from '../../mesh/generate/structured';
import { orientOutward } from '../../mesh/query/sides';
import { createPartFromSelection } from './create-part';
import { describeSelection } from './describe';
import { resolveSelection } from './resolve';

const box = (options = {}) =>
  structuredMesh({
    kind: 'box',
    size: [2, 3, 4],
    divisions: [2, 3, 4],
    triangles: true,
    ...options,
  });
const plate = (options = {}) =>
  structuredMesh({
    kind: 'rectangle',
    size: [2, 3],
    divisions: [2, 3],
    triangles: true,
    ...options,
  });
const bare = (mesh) => ({ ...mesh, conditions: [], parts: [] });

function select(mesh, kind, ...picks) {
  const { count, measure } = describeSelection(mesh, resolveSelection(mesh, { kind, picks }), 0, 0);
  return [count, measure && Number(measure.value.toFixed(9))];
}

function makePart(mesh, kind, pick, options = {}) {
  return createPartFromSelection(mesh, {
    name: 'picked',
    extend: false,
    conditions: true,
    kind,
    picks: [pick],
    ...options,
  });
}

const TOP = { near: [0.7, 1.2, 4.1], grow: 'angle' };

test('growth stops at an edge that is sharper than the angle', () => {
  expect(select(box(), 'faces', { near: TOP.near })).toEqual([1, 0.5]);
  expect(select(box(), 'faces', TOP)).toEqual([12, 6]);
  expect(select(box(), 'faces', { ...TOP, angle: 89 })).toEqual([12, 6]);
  expect(select(box(), 'faces', { ...TOP, angle: 90 })).toEqual([104, 52]);
  expect(select(box(), 'nodes', TOP)).toEqual([12, null]);
  expect(select(box(), 'faces', TOP, { near: TOP.near, remove: true })).toEqual([11, 5.5]);
});

test('edges chain along sharp edges in 3D, and along the boundary in 2D', () => {
  expect(select(box(), 'edges', { near: [0.1, 0.1, 2.5], grow: 'angle' })).toEqual([4, 4]);
  expect(select(plate(), 'edges', { near: [1.8, 1.5], angle: 30 })).toEqual([3, 3]);
  expect(select(plate(), 'edges', { near: [1.8, 1.5], angle: 90 })).toEqual([10, 10]);
  expect(select(plate(), 'edges', { selector: { all: true } })).toEqual([10, 10]);
});

test('the nearest element is the one that holds the point', () => {
  const mesh = box({ triangles: false });
  const selected = resolveSelection(mesh, {
    kind: 'elements',
    picks: [{ near: [1.01, 1.99, 2.5] }],
  });
  expect(describeSelection(mesh, selected, 0, 1).bounding_box).toEqual({
    min: [1, 1, 2],
    max: [2, 2, 3],
  });
});

test.each([
  ['faces', box(), 52 * 2, 'SurfaceLoadCondition3D3N'],
  ['edges', plate(), 10, 'LineLoadCondition2D2N'],
])('new conditions on %s face outward, even on inverted elements', (kind, mesh, count, type) => {
  const inverted = mesh.elements.map((block) => ({
    ...block,
    connectivity: flipCells(block.cell, block.connectivity),
  }));
  for (const elements of [mesh.elements, inverted]) {
    const made = makePart({ ...bare(mesh), elements }, kind, { selector: { all: true } });
    expect(made.result).toMatchObject({ conditions_created: count, condition_types: [type] });
    expect(orientOutward({ ...made.mesh, elements: mesh.elements }).flipped).toBe(0);
  }
});

test('conditions are reused, unless they could carry no load', () => {
  const reusing = makePart(box(), 'faces', TOP);
  expect(reusing.result).toMatchObject({ conditions_created: 0, conditions_reused: 12 });
  expect(reusing.notes).toEqual([expect.stringContaining('shares conditions with zmax')]);
  const inert = makePart(box({ conditionName: 'SurfaceCondition3D3N' }), 'faces', TOP);
  expect(inert.result).toMatchObject({ conditions_created: 12, conditions: 12 });
  const again = makePart(inert.mesh, 'faces', TOP, { extend: true });
  expect(again.result).toMatchObject({ conditions_created: 0, conditions: 12 });
});

test('only a structure gets conditions at points and along the edges of a solid', () => {
  const typesOn = (mesh, kind) =>
    makePart(mesh, kind, { near: [0, 0, 0.4] }).result.condition_types;
  expect(typesOn(box(), 'nodes')).toEqual(['PointLoadCondition3D1N']);
  expect(typesOn(box(), 'edges')).toEqual(['LineLoadCondition3D2N']);
  const thermal = bare(box({ elementName: 'LaplacianElement3D4N' }));
  expect(['nodes', 'edges', 'faces'].map((kind) => typesOn(thermal, kind))).toEqual([
    [],
    [],
    ['ThermalFace3D3N'],
  ]);
});
