import type { Range } from '../stores/view';
import type { Term } from './terms';

const USUAL_RANGES: Record<string, Range> = { alpha_deg: [-10, 10], mach: [0.05, 0.7] };

function rangeAround(value: number): Range {
  if (value === 0) return [-1, 1];
  const ends = [0.5 * value, 1.5 * value].map((end) => Number(end.toPrecision(12)));
  return [Math.min(...ends), Math.max(...ends)];
}

/** The declared bounds, else half the starting value to either side of it. */
export function sliderRange(input: Pick<Term, 'kind' | 'min' | 'max'>, start: number): Range {
  const [low, high] = USUAL_RANGES[input.kind] ?? rangeAround(start);
  const { min = low, max = high } = input;
  if (min < max) return [min, max];
  // The one bound that is declared lies beyond the other end.
  return input.min === undefined ? [max - (high - low), max] : [min, min + (high - low)];
}
