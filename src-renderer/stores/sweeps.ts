import { create } from 'zustand';
import type { FieldRanges } from '../viewer/fields';
import type { ResultSource } from './results';

/** The extremes of one variable over the steps of a run, as far as they have been read. */
export interface Sweep {
  source: ResultSource;
  /** A `variableKey`. */
  variable: string;
  ranges: FieldRanges;
  /** Counts of files. */
  pending: number;
  unreadable: number;
}

export const useSweeps = create(() => ({ sweeps: [] as Sweep[] }));
