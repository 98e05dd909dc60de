import { expect, test } from 'vitest';
import { describeFrame, digitsToResolve, formatNumber } from './format';

test.each([
  [-4.27201e-4, 4, '-4.272e-4'],
  [2.1e11, 4, '2.1e11'],
  [-51154494.04, 10, '-51154494.04'],
  [0.1 + 0.2, 10, '0.3'],
  [-0, 4, '0'],
  [NaN, 4, 'NaN'],
])('%d to %d digits is %s', (value, digits, text) => {
  expect(formatNumber(value, digits)).toBe(text);
});

test('the ends of a narrow range read differently', () => {
  const [min, max] = [101325.001, 101325.002];
  const digits = digitsToResolve(min, max);
  expect(formatNumber(min, digits)).not.toBe(formatNumber(max, digits));
});

test('a frame is named by its mode, its step or its file', () => {
  const frame = {
    files: [{ path: '/a/b_7.vtk', modelPart: null }],
    step: 3,
    time: 0.5,
    converged: true,
  };
  expect(describeFrame(frame, 's')).toBe('Step 3 · t = 0.5 s');
  expect(describeFrame({ ...frame, mode: 2, frequencyHz: 1.5 }, 's')).toBe('Mode 2 · 1.5 Hz');
  expect(describeFrame({ ...frame, step: null, time: null }, 's')).toBe('b_7.vtk');
});
