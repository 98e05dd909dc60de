import { numberAt, objectAt } from '../../platform/json';
import type { Field } from './field';

const MAX_STEPS = 100_000;

/** The start, then each step's time, summed as Kratos does. Null if they cannot be foreseen. */
export function timesOf({ solver, period }: Field): number[] | null {
  const stepping = objectAt(solver, 'time_stepping');
  const step = numberAt(stepping, 'time_step') ?? 0;
  const varies =
    stepping.automatic_time_step === true ||
    Object.keys(stepping).some((key) => /table|intervals/.test(key));
  if (!period || varies || step <= 0) return null;
  const [start, end] = period;
  if (end <= start || (end - start) / step > MAX_STEPS || end + step === end) return null;
  const times = [start];
  for (let time = start; time < end;) times.push((time += step));
  return times;
}

/** Processes also run once before the first step, and what they set then holds during it. */
export function actsIn([from, to]: [number, number], times: number[], step: number): boolean {
  const tolerance = Math.max(1e-14 * from, 1e-30);
  const holds = (time: number) => time > from - tolerance && time < to + tolerance;
  return holds(times[step]) || (step === 1 && holds(times[0]));
}

export function everActs(interval: [number, number], times: number[] | null): boolean {
  return !times || times.some((_, step) => step > 0 && actsIn(interval, times, step));
}

/** The first step, and each in which one of the intervals has just ended. */
export function weakestSteps(intervals: [number, number][], times: number[]): number[] {
  const ends = intervals.map((interval) =>
    times.findIndex(
      (_, step) => step > 1 && actsIn(interval, times, step - 1) && !actsIn(interval, times, step),
    ),
  );
  return [...new Set([1, ...ends.filter((step) => step > 0)])].sort((a, b) => a - b);
}
