import type { Frequency } from './schema';

const MIN_SAMPLES = 16;
const MAX_SAMPLES = 65_536;
/** With fewer, the peak runs into the one at zero, and a drift passes for an oscillation. */
const MIN_CYCLES = 2.5;
const PADDING = 8;
/** Half the width of a Hann window's peak, in cycles per record. */
const PEAK_WIDTH = 2;
const MIN_POWER_SHARE = 0.3;
/** Noise puts up to about this many samples' worth of its power into one peak. */
const NOISE_SAMPLES = 40;
const COARSE_SAMPLES_PER_CYCLE = 8;
const ROUND_OFF = 1e-10;

function resample(times: number[], values: number[], count: number): Float64Array {
  const duration = times[times.length - 1] - times[0];
  let k = 0;
  return Float64Array.from({ length: count }, (_, i) => {
    const time = times[0] + (duration * i) / (count - 1);
    while (k < times.length - 2 && times[k + 1] < time) k++;
    const share = (time - times[k]) / (times[k + 1] - times[k]);
    return values[k] + share * (values[k + 1] - values[k]);
  });
}

/** Takes out the mean and the drift, both weighted by a Hann window, and applies that window. */
function taper(signal: Float64Array): Float64Array {
  const middle = (signal.length - 1) / 2;
  const window = signal.map((_, i) => Math.sin((Math.PI * i) / (2 * middle)) ** 2);
  const weighted = (term: (i: number) => number) =>
    window.reduce((sum, weight, i) => sum + weight * term(i), 0);
  const mean = weighted((i) => signal[i]) / middle;
  const slope =
    weighted((i) => (signal[i] - mean) * (i - middle)) / weighted((i) => (i - middle) ** 2);
  return signal.map((value, i) => window[i] * (value - mean - slope * (i - middle)));
}

/** By Stockham's fast Fourier transform, up to half of `size`, which is a power of two. */
function powerSpectrum(signal: Float64Array, size: number): Float64Array {
  let [re, im, nextRe, nextIm] = Array.from({ length: 4 }, () => new Float64Array(size));
  re.set(signal);
  for (let half = size / 2, stride = 1; half >= 1; half /= 2, stride *= 2) {
    for (let p = 0; p < half; p++) {
      const [cos, sin] = [Math.cos((Math.PI * p) / half), -Math.sin((Math.PI * p) / half)];
      for (let a = stride * p; a < stride * (p + 1); a++) {
        const [b, to] = [a + stride * half, a + stride * p];
        nextRe[to] = re[a] + re[b];
        nextIm[to] = im[a] + im[b];
        nextRe[to + stride] = (re[a] - re[b]) * cos - (im[a] - im[b]) * sin;
        nextIm[to + stride] = (re[a] - re[b]) * sin + (im[a] - im[b]) * cos;
      }
    }
    [re, im, nextRe, nextIm] = [nextRe, nextIm, re, im];
  }
  return re.subarray(0, size / 2 + 1).map((real, k) => real ** 2 + im[k] ** 2);
}

/** The top of the parabola through the logarithms around a peak, in bins from it. */
function peakOffset(power: Float64Array, peak: number): number {
  const [left, top, right] = [-1, 0, 1].map((offset) => Math.log(power[peak + offset]));
  return (left - right) / (2 * (left - 2 * top + right)) || 0;
}

const total = (values: Float64Array) => values.reduce((sum, value) => sum + value, 0);
const energy = (signal: Float64Array) => total(signal.map((value) => value ** 2));
const none = (note: string): Frequency => ({ frequency_hz: null, note });

/** `columns` has each component's values at the times. The one that varies most is analysed. */
export function dominantFrequency(times: number[], columns: number[][]): Frequency {
  if (times.length < MIN_SAMPLES)
    return none(`The record is too short: a frequency needs ${MIN_SAMPLES} steps.`);
  if (!columns.every((values) => values.every(Number.isFinite)))
    return none('Some values are missing or not finite.');
  if (times.some((time, i) => i > 0 && time <= times[i - 1]))
    return none('The times do not increase from step to step.');

  const count = Math.min(times.length, MAX_SAMPLES);
  const signals = columns.map((values) => taper(resample(times, values, count)));
  const energies = signals.map(energy);
  const component = energies.indexOf(Math.max(...energies));
  if (energies[component] <= ROUND_OFF ** 2 * energy(Float64Array.from(columns[component])))
    return none(
      'The record is not periodic: the value is constant, or changes at a constant rate.',
    );

  const size = 2 ** Math.ceil(Math.log2(PADDING * count));
  const power = powerSpectrum(signals[component], size);
  const peak = power.reduce((best, value, k) => (value > power[best] ? k : best), 0);
  const binsPerCycle = size / (count - 1);
  const cycles = (peak + peakOffset(power, peak)) / binsPerCycle;
  if (cycles < MIN_CYCLES) {
    return none(
      `The record is too short, or not periodic: its main motion has fewer than ${MIN_CYCLES} cycles. Run for longer, or leave out the start with from_time.`,
    );
  }
  const width = Math.round(PEAK_WIDTH * binsPerCycle);
  const share = total(power.subarray(Math.max(0, peak - width), peak + width + 1)) / total(power);
  if (share < Math.max(MIN_POWER_SHARE, Math.min(0.95, NOISE_SAMPLES / count)))
    return none('The record is not periodic: no frequency stands out.');

  const period = (times[times.length - 1] - times[0]) / cycles;
  const perCycle = (count - 1) / cycles;
  return {
    frequency_hz: 1 / period,
    period,
    amplitude: (4 * Math.sqrt(power[peak])) / (count - 1),
    cycles,
    power_share: share,
    ...(columns.length > 1 && { component }),
    ...(perCycle < COARSE_SAMPLES_PER_CYCLE && {
      note: `A cycle has only ${perCycle.toFixed(1)} samples, so this may be an alias of a higher frequency. Write results more often.`,
    }),
  };
}
