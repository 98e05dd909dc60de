import { expect, test } from 'vitest';
import type { SurfaceField } from '../client/types';
import { chooseComponent, MAGNITUDE, rangeOf, scalePositions } from './fields';
import { unitOf } from './units';
import { automaticWarp, placeNodes } from './warp';

function field(values: number[], names: string[] = []): SurfaceField {
  return {
    name: 'A',
    association: 'point',
    components: names.length || 1,
    component_names: names,
    values: Float64Array.from(values),
    component_ranges: [[Math.min(...values), Math.max(...values)]],
    magnitude_range: null,
    non_finite_count: 0,
  };
}

test('a small variation on a large value keeps its colours, and infinity has none', () => {
  const places = scalePositions(field([1e9, 1e9 + 1, 1e9 + 2, Infinity]), 0, [1e9, 1e9 + 2]);
  expect([...places]).toEqual([0, 0.5, 1, NaN]);
});

test('meshes that are drawn together share one range', () => {
  expect(rangeOf([field([0, 2]), field([-1, 1])], 0)).toEqual([-1, 2]);
});

test('a vector starts with its magnitude, and a stress has none', () => {
  expect(chooseComponent(field([], ['X', 'Y', 'Z']), null)).toBe(MAGNITUDE);
  expect(chooseComponent(field([], ['XX', 'YY', 'XY']), MAGNITUDE)).toBe(0);
});

test.each([
  ['a small deflection is magnified by a round factor', 4.3e-4, false, 200],
  ['a large deflection keeps its true scale', 0.6, false, 1],
  ['a mode shape is always scaled', 3, true, 0.02],
  ['no deflection needs no factor', 0, false, 1],
])('%s', (_, peak, isModeShape, factor) => {
  expect(automaticWarp(1, peak, isModeShape)).toBe(factor);
});

test('warping takes plane vectors, and leaves a node without a value in place', () => {
  const placed = placeNodes(
    Float32Array.of(0, 0, 0, 1, 1, 1),
    [10, 0, 0],
    field([1, 2, NaN, NaN], ['X', 'Y']),
    2,
  );
  expect([...placed]).toEqual([12, 4, 0, 11, 1, 1]);
});

test('a unit is shown only where it is certain', () => {
  expect(unitOf('VON_MISES_STRESS', { units: 'mm-N-t-s', analysis_type: 'structural' })).toBe(
    'MPa',
  );
  expect(unitOf('DISPLACEMENT', { units: null, analysis_type: 'structural' })).toBe('');
  expect(unitOf('REACTION', { units: 'SI', analysis_type: 'structural' })).toBe('N');
  expect(unitOf('REACTION', { units: 'SI', analysis_type: 'thermal' })).toBe('');
});
