import { create } from 'zustand';
import type { Filter, Output } from '../client/types';
import { useView } from '../stores/view';

export type FilterReply = Output<'results_filter'>;

/** How the results on show were filtered. */
export interface Filtering {
  /** As it was asked for. */
  filter: Filter;
  /** With the automatic choices made, for a run that is compared with these results. */
  applied: Filter;
  /** Of the pieces that it could be applied to. */
  replies: Omit<FilterReply, 'surface' | 'fields'>[];
  /** Why the other pieces are drawn whole. */
  failure: string | null;
}

export const useFilter = create(() => ({ filter: null as Filter | null }));

export function setFilter(filter: Filter | null) {
  useFilter.setState({ filter });
  // An element without an id is known only by its place in what was drawn.
  const { probe } = useView.getState();
  if (probe?.kind === 'element' && probe.id === undefined) useView.setState({ probe: null });
}
