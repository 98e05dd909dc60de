import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Output } from './output';

test('ids of every length are written as JavaScript writes them, across chunks', () => {
  const powers = Array.from({ length: 10 }, (_, power) => [10 ** power - 1, 10 ** power]);
  const random = fc.sample(fc.nat(2 ** 32 - 1), { seed: 1, numRuns: 5000 });
  const ids = Uint32Array.from([...powers.flat(), 2 ** 32 - 1, ...random]);
  const out = new Output();
  out.list('Ids', ids);
  expect(Buffer.concat(out.toChunks()).toString()).toBe(
    `Begin Ids\n${ids.join('\n')}\nEnd Ids\n\n`,
  );
});
