import { expect, test, vi } from 'vitest';
import { coalesce } from './scheduling';

test('requests made meanwhile become one more run, which sees the latest state', async () => {
  vi.stubGlobal('reportError', vi.fn());
  const seen: number[] = [];
  let wanted = 0;
  const request = coalesce(async () => {
    seen.push(wanted);
    await Promise.resolve();
  });
  for (const value of [1, 2, 3]) {
    wanted = value;
    request();
  }
  await new Promise((resolve) => setTimeout(resolve));
  expect(seen).toEqual([1, 3]);
});
