import { expect, test } from 'vitest';
import { formatAlike } from './format-alike';

test('one number that needs an exponent gives one to all', () => {
  expect(formatAlike([0, 50_000, 1e5, NaN])).toEqual(['0', '5e4', '1e5', 'NaN']);
  expect(formatAlike([-4.4819e-4, -0.00134457], 5)).toEqual(['-4.4819e-4', '-1.3446e-3']);
  expect(formatAlike([0.5, 20])).toEqual(['0.5', '20']);
});
