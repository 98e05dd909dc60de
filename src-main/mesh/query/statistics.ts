import type { Field } from '../grid';

/** Of finite values only. */
export interface Extremes {
  min: number;
  max: number;
  mean: number;
}

export interface FieldStatistics {
  /** Absent where no value is finite. */
  components: (Extremes | undefined)[];
  magnitude?: Extremes;
  /** Points or cells with a component that is NaN or infinite. */
  nonFiniteCount: number;
}

function extremesOf(values: Float64Array, first: number, stride: number): Extremes | undefined {
  const share = stride / values.length;
  let min = Infinity;
  let max = -Infinity;
  let count = 0;
  // A sum of shares cannot overflow, though the values be those of a diverged run.
  let sumOfShares = 0;
  let sum = 0;
  for (let i = first; i < values.length; i += stride) {
    const value = values[i];
    if (!Number.isFinite(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    sum += value;
    sumOfShares += value * share;
    count++;
  }
  if (count === 0) return undefined;
  return { min, max, mean: Number.isFinite(sum) ? sum / count : sumOfShares / (count * share) };
}

export function magnitudesOf({ values, components }: Field): Float64Array {
  const magnitudes = new Float64Array(values.length / components);
  for (let i = 0; i < magnitudes.length; i++) {
    const start = i * components;
    let squares = 0;
    for (let k = start; k < start + components; k++) squares += values[k] * values[k];
    // Squares overflow long before the values do.
    magnitudes[i] =
      squares === Infinity
        ? Math.hypot(...values.subarray(start, start + components))
        : Math.sqrt(squares);
  }
  return magnitudes;
}

export function statisticsOf(field: Field): FieldStatistics {
  const { values, components } = field;
  const magnitudes = components === 1 ? values.map(Math.abs) : magnitudesOf(field);
  let nonFiniteCount = 0;
  for (let i = 0; i < magnitudes.length; i++) {
    if (!Number.isFinite(magnitudes[i])) nonFiniteCount++;
  }
  return {
    components: Array.from({ length: components }, (_, k) => extremesOf(values, k, components)),
    magnitude: extremesOf(magnitudes, 0, 1),
    nonFiniteCount,
  };
}
