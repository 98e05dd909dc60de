import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numbersIn, valueAt } from './case-values';
import { splitNumbers, splitSettings, spread } from './value-lists';

test('a list reads the same however it is parted', () => {
  const numbers = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), { minLength: 1 });
  const separator = fc.constantFrom(', ', ' ', '; ', ';', '\t', '\r\n', ' , ');
  fc.assert(
    fc.property(numbers, separator, (values, between) => {
      expect(splitNumbers(` ${values.join(between)} `)).toEqual(values.map(String));
    }),
    { seed: 8 },
  );
  expect(splitNumbers('[1,2,3]')).toEqual(['1', '2', '3']);
  expect(splitNumbers('5 mm, 1 cm,')).toEqual(['5 mm', '1 cm']);
});

test.each(['1,5', '1,5 2,5', '1,5; 2,5', '1,5, 2,5', '1,5 mm', '1,000,000', '0,01,0,02'])(
  'the comma in %s is not taken to part values',
  (text) => expect(() => splitNumbers(text)).toThrow('decimals with a point'),
);

test('settings other than numbers', () => {
  expect(splitSettings('linear, non_linear', 'linear')).toEqual(['linear', 'non_linear']);
  expect(splitSettings('true, false', true)).toEqual([true, false]);
  expect(() => splitSettings('yes', true)).toThrow('as in the file');
});

test('a range has its ends, and round values between', () => {
  expect(spread(0.1, 0.5, 5, 'linear')).toEqual([0.1, 0.2, 0.3, 0.4, 0.5]);
  expect(spread(1, 1000, 4, 'log')).toEqual([1, 10, 100, 1000]);
  expect(() => spread(0, 1, 3, 'log')).toThrow('above zero');
});

test('the cursor finds a value from its key, its line or its place in a list', () => {
  const text = '{ // é\r\n "a/b": 1.5,\r\n "loads": [{\r\n "direction": [0, -1, 0] }]\r\n}';
  const pointerAt = (word) => valueAt('f', text, text.indexOf(word))?.pointer;
  expect(['a/b', '.5', ',\r', '-1', 'é'].map(pointerAt)).toEqual([
    '/a~1b',
    '/a~1b',
    '/a~1b',
    '/loads/0/direction/1',
    undefined,
  ]);
  expect(numbersIn('f', text).map(({ value }) => value)).toEqual([1.5, 0, -1, 0]);
});
