import { setFilter, useFilter } from '../filters/store';
import { selectResults, useContent } from '../stores/content';
import { showViewport } from '../stores/documents';
import { useLayout } from '../stores/layout';
import { showVariable, useView } from '../stores/view';
import { reloadContent } from '../viewer/content-loader';

const SENSITIVITY = 'SENSITIVITY_';

function showField(key: string) {
  showVariable(key);
  reloadContent();
  if (!useLayout.getState().isSplit) showViewport();
}

function sensitivityUnderArrows(): string | null {
  const { filter } = useFilter.getState();
  return filter?.kind === 'arrows' && filter.variable.startsWith(SENSITIVITY)
    ? filter.variable
    : null;
}

export function showIndicator(field: string) {
  if (sensitivityUnderArrows()) setFilter(null);
  useView.setState({ showsEdges: true });
  showField(`cell:${field}`);
}

export function showShapeSensitivity(output: string) {
  const variable = SENSITIVITY + output;
  // It is the undeformed surface that the arrows would move.
  useView.setState({ isWarped: false });
  showField(`point:${variable}`);
  setFilter({ kind: 'arrows', variable, count: 2000 });
}

// The field goes with the state that it belongs to, and its arrows go with it.
useContent.subscribe((now, before) => {
  const variable = sensitivityUnderArrows();
  const hasField = (state: typeof now) =>
    selectResults(state)?.variables.some(({ name }) => name === variable);
  if (!variable || !hasField(before) || hasField(now) !== false) return;
  setFilter(null);
  useView.setState({ isWarped: true });
});
