import { expect, test } from 'vitest';
import { parsePoint } from './parse-point';

test.each([
  ['(1, 2, 3)', '', [1, 2, 3]],
  ['1,2', 'm', [1, 2, 0]],
  ['0, 25 mm', 'm', [0, 0.025, 0]],
  ['1 m 2cm -3', 'mm', [1000, 20, -3]],
])('%s is a point in a case in "%s"', (text, unit, point) => {
  expect(parsePoint(text, unit)).toEqual(point);
});

test.each([
  ['1,5 2,5', 'm'],
  ['1,5 mm 2,5 mm', 'm'],
  ['0, 25 mm', ''],
  ['0, 25 km', 'm'],
  ['0, mm', 'm'],
  ['25 mm', 'm'],
])('%s is refused in a case in "%s"', (text, unit) => {
  expect(parsePoint(text, unit)).toBeNull();
});
