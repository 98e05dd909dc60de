import { create } from 'zustand';
import type { ErrorDescription } from '../client/types';
import type { ResultContent } from './content';

interface ComparisonState {
  /** The run that is drawn on the right; null while the view is whole. */
  jobId: string | null;
  /** Its pieces hold the field of the left side, or none. */
  content: ResultContent | null;
  error: ErrorDescription | null;
}

export const useComparison = create<ComparisonState>(() => ({
  jobId: null,
  content: null,
  error: null,
}));
