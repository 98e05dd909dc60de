import fc from 'fast-check';
import { expect, test } from 'vitest';
import { responseSchema } from '../specification';
import { meshComparisons } from './convergence';
import { extrapolate } from './richardson';

const ofLaw = (sizes: number[], law: (size: number) => number) =>
  extrapolate(sizes.map((size) => ({ size, value: law(size) })));

test('gives the figures of the first example of Celik et al.', () => {
  const found = extrapolate([
    { size: 4500 ** -0.5, value: 5.863 },
    { size: 8000 ** -0.5, value: 5.972 },
    { size: 18000 ** -0.5, value: 6.063 },
  ]);
  expect(found.observed_order).toBeCloseTo(1.53, 2);
  expect(found.extrapolated).toBeCloseTo(6.1685, 3);
  expect(found.gci).toBeCloseTo(0.022, 3);
});

test('recovers any power law, with unequal ratios too', () => {
  const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  const [ratio, sign] = [between(1.1, 4), fc.constantFrom(-1, 1)];
  const recovers = fc.property(ratio, ratio, between(0.6, 4), sign, (outer, inner, p, factor) => {
    const found = ofLaw([outer * inner, inner, 1], (size) => 7 + factor * size ** p);
    expect(found.observed_order).toBeCloseTo(p, 7);
    expect(found.extrapolated).toBeCloseTo(7, 6);
  });
  fc.assert(recovers, { seed: 1 });
});

test.each([
  ['diverging', (size: number) => size ** -0.45],
  ['diverging', (size: number) => Math.log(size)],
  ['oscillating', (size: number) => 1 + (size === 2 ? 0.1 : -0.01 * size)],
])('extrapolates no value that is %s', (verdict, law) => {
  expect(ofLaw([6, 2, 1.4], law)).toMatchObject({ verdict, extrapolated: null, gci: null });
});

test('tells rounding from a trend, however small the value', () => {
  expect(ofLaw([4, 2, 1], (size) => 3 + 1e-13 * size).verdict).toBe('exact');
  expect(ofLaw([4, 2, 1], (size) => 1e-14 * (50 + size ** 2)).observed_order).toBeCloseTo(2, 8);
  expect(ofLaw([4, 2, 1], (size) => 1 + size ** 6).message).toContain('too narrow');
});

test('two fine levels that agree by chance give no narrow band', () => {
  const found = extrapolate([
    { size: 4, value: 2.7 },
    { size: 2, value: 3 },
    { size: 1, value: 3.0001 },
  ]);
  // Three times what order 2 leaves of the first change: 0.3 / (16 - 4).
  expect(found.gci).toBeCloseTo(0.075 / 3.0001, 9);
});

const tolerances = { atol: 0, rtol: 0.5, time_atol: 1e-12 };
const tip = responseSchema.parse({ name: 'tip', variable: 'TEMPERATURE', point: [0, 0] });

function level(size: number, x = 0, outcome: 'converged' | 'not_converged' = 'converged') {
  const value = 9 + size ** 2;
  const samples = [{ time: 1, response_value: value, coordinates: [x, 0, 0] }];
  const mesh = { num_nodes: 1, num_elements: 1, element_size: size };
  return { mesh, outcome, responses: { tip: { value, reduction: 'final', samples } } };
}

test('a point that moves, or a run that did not converge, gives no order', () => {
  const verdictOf = (...levels: ReturnType<typeof level>[]) =>
    meshComparisons(tolerances, [tip], levels).convergence.tip.verdict;
  expect(verdictOf(level(4), level(2), level(1))).toBe('converging');
  expect(verdictOf(level(4, 1.6), level(2, 0.4), level(1, 0.1))).toBe('point_moves');
  expect(verdictOf(level(4), level(2), level(1, 0, 'not_converged'))).toBe('too_few_levels');
});
