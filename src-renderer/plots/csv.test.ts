import { expect, test } from 'vitest';
import { toCsv } from './csv';

const line = (...cells) => toCsv([cells]).slice(1, -2);

test('numbers keep their digits and their sign, and a missing one is an empty cell', () => {
  expect(line(-0.1 - 0.2, 1e-300, NaN, null, false)).toBe('-0.30000000000000004,1e-300,,,false');
});

test('text cannot become a formula or a further cell', () => {
  expect(line('=1+1', ' @A1', '-x', '+x')).toBe("'=1+1,' @A1,'-x,'+x");
  expect(line('a,"b"', 'a;=1')).toBe(`"a,""b""","a;'=1"`);
});
