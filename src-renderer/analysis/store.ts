import { create } from 'zustand';
import type { Input, Vector3 } from '../client/types';
import { useCase } from '../stores/case';
import { useView } from '../stores/view';

export type AnalysisTab = 'totals' | 'extremes' | 'path' | 'point' | 'compare';
export type IntegralQuery = Input<'results_integrate'>;
export type Quantity = IntegralQuery['quantity'];

/** What the person has asked of the results. Null leaves the choice to the panel. */
interface AnalysisState {
  tab: AnalysisTab;
  /** Which mesh of a coupled case. */
  piece: number | null;
  quantity: Quantity | null;
  part: string | null;
  isOverTime: boolean;
  /** Of the history of an integral. */
  column: string | null;
  about: Vector3 | null;
  reference: Pick<IntegralQuery, `reference_${'speed' | 'density' | 'area' | 'length'}`>;
  start: Vector3 | null;
  end: Vector3 | null;
  /** Typed; otherwise the probe's. */
  point: Vector3 | null;
  fromTime: number | null;
  otherJob: string | null;
}

export const useAnalysis = create<AnalysisState>(() => ({
  tab: 'totals',
  piece: null,
  quantity: null,
  part: null,
  isOverTime: false,
  column: null,
  about: null,
  reference: {},
  start: null,
  end: null,
  point: null,
  fromTime: null,
  otherJob: null,
}));

/** What the open tab draws over the viewport, in undeformed coordinates. */
export const useAnalysisMarks = create(() => ({
  path: null as Vector3[] | null,
  spot: null as Vector3 | null,
}));

useCase.subscribe((now, before) => {
  if (now.description?.case_dir === before.description?.case_dir) return;
  useAnalysis.setState({ ...useAnalysis.getInitialState(), tab: useAnalysis.getState().tab });
});

// A click on the model takes the place of typed coordinates.
useView.subscribe((now, before) => {
  if (now.probe && now.probe !== before.probe) useAnalysis.setState({ point: null });
});
