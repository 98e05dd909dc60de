import { dominantFrequency } from '../sampling/frequency';
import type { LiftFrequency, Reference } from './schema';

export interface LiftRecord {
  times: number[];
  lifts: number[];
  reference: Reference;
}

export function liftFrequency({ times, lifts, reference }: LiftRecord): LiftFrequency {
  const found = dominantFrequency(times, [lifts]);
  const { speed, length } = reference;
  if (found.frequency_hz === null) return { ...found, strouhal_number: null };
  if (speed && length) return { ...found, strouhal_number: (found.frequency_hz * length) / speed };
  const missing = [!speed && 'speed', !length && 'length (in 2D, the chord)'].filter(Boolean);
  const request = `For the Strouhal number, give a reference ${missing.join(' and ')}.`;
  return { ...found, strouhal_number: null, note: [found.note, request].join(' ').trim() };
}
