import { createHash } from 'node:crypto';

export interface Range {
  min: number;
  max: number;
  scale: 'linear' | 'log';
}

/** From 0 up to 1. By hash, so that a seed gives the same design on every machine and release. */
function uniform(...keys: (string | number)[]): number {
  return createHash('sha256').update(keys.join(' ')).digest().readUIntBE(0, 6) / 2 ** 48;
}

function valueAt({ min, max, scale }: Range, fraction: number): number {
  return scale === 'log' ? min * (max / min) ** fraction : min + (max - min) * fraction;
}

/** For each range its values: one in each of `samples` equal intervals, in random order. */
export function latinHypercube(ranges: Range[], samples: number, seed: number): number[][] {
  return ranges.map((range, axis) =>
    Array.from({ length: samples }, (_, interval) => ({
      order: uniform(seed, axis, interval, 'order'),
      fraction: (interval + uniform(seed, axis, interval, 'place')) / samples,
    }))
      .sort((a, b) => a.order - b.order)
      .map(({ fraction }) => valueAt(range, fraction)),
  );
}
