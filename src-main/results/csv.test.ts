import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCsv } from './csv';

test('no name starts a formula, whatever separator the spreadsheet takes', () => {
  const names = fc.string({ unit: fc.constantFrom(...'=+-@;\t\n a'), minLength: 1 });
  const property = fc.property(names, (name) => {
    expect(toCsv([{ [name]: name }])).not.toMatch(/(^|[;\t\n])"? *[=+\-@]/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(toCsv([{ part: '=1,"a"', value: -1 }])).toBe(`part,value\n"'=1,""a""",-1\n`);
});
