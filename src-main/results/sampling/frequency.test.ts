import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dominantFrequency } from './frequency';

const times = Array.from({ length: 400 }, (_, i) => (i + 0.3 * Math.sin(i)) / 400);
const of = (signal) => dominantFrequency(times, [times.map(signal)]);

test('finds a sine on an offset and a drift, from uneven steps', () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true });
  const property = fc.property(number(3, 20), number(0, 7), (hertz, phase) => {
    const found = of((t) => 100 + 3 * t + 2 * Math.sin(2 * Math.PI * hertz * t + phase));
    expect(Math.abs(found.frequency_hz / hertz - 1)).toBeLessThan(0.005);
    expect(found.amplitude).toBeCloseTo(2, 1);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each([
  ['constant', () => 0.1, /constant/],
  ['ramp', (t) => 5 * t, /constant/],
  ['settling', (t) => 1 - Math.exp(-5 * t), /too short, or not periodic/],
  ['single swing', (t) => Math.sin(7 * t), /too short/],
  ['noise', (_, i) => Math.abs(Math.sin(i * 12.9898) * 43758.5453) % 1, /not periodic/],
  ['gap', (t) => (t > 0.5 ? NaN : t), /not finite/],
])('gives no frequency for a %s', (_, signal, note) => {
  expect(of(signal)).toEqual({ frequency_hz: null, note: expect.stringMatching(note) });
});
