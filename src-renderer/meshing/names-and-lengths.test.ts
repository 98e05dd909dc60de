import { expect, test } from 'vitest';
import { freeName } from './free-name';
import { formatRealSize } from './lengths';

test('a taken name gets the first free number, before its extension', () => {
  expect(freeName('a.b.step', [])).toBe('a.b.step');
  expect(freeName('a.b.step', ['A.B.step', 'a.b-2.step'])).toBe('a.b-3.step');
});

test('the real size is in a unit that is easy to picture', () => {
  const bounds = { min: [0, 0, 0], max: [120, 40, 0] };
  expect(formatRealSize(bounds, 'mm')).toBe('120 × 40 mm');
  expect(formatRealSize(bounds, 'in')).toBe('3.048 × 1.016 m');
  expect(formatRealSize(bounds, 'um')).toBe('120 × 40 µm');
});
