import type { ViewRequest } from '../client/types';
import type { ResultContent } from '../stores/content';
import { setFilter, useFilter } from './store';

/** Carries out the filter of a view_set. One that shows nothing throws, and is taken back. */
export async function applyFilter({ filter }: ViewRequest, shown: () => Promise<ResultContent>) {
  if (filter === null) setFilter(null);
  if (!filter) return;
  await shown();
  const before = useFilter.getState().filter;
  setFilter(filter);
  const { replies = [], failure } = (await shown()).filtering ?? {};
  if (replies.some(({ empty_reason }) => !empty_reason)) return;
  setFilter(before);
  throw new Error(replies.at(0)?.empty_reason ?? failure ?? 'The filter could not be applied.');
}
