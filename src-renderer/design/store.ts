import { create } from 'zustand';
import type { ErrorDescription } from '../client/types';
import { sessionIdOf, useResults } from '../stores/results';

interface DesignState {
  /** Values that the person has chosen and the solver has not yet answered. */
  wanted: Record<string, number>;
  /** What the panel waits for, in words. */
  work: string | null;
  error: ErrorDescription | null;
  /** The output whose sensitivities are charted. */
  output: string | null;
  /** They are then worked out again whenever a slider comes to rest. */
  followsGradients: boolean;
  side: 'sensitivities' | 'optimization';
}

export const useDesign = create<DesignState>(() => ({
  wanted: {},
  work: null,
  error: null,
  output: null,
  followsGradients: false,
  side: 'sensitivities',
}));

useResults.subscribe((now, before) => {
  if (sessionIdOf(now) !== sessionIdOf(before)) useDesign.setState(useDesign.getInitialState());
});
