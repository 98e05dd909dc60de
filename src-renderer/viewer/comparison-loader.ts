// Keeps the run on the right at the time and the field of what is drawn on the left.
import { describeError } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { ErrorDescription } from '../client/types';
import { loadFiltered } from '../filters/load-filtered';
import { useComparison } from '../stores/comparison';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { useJobs } from '../stores/jobs';
import { readNewEvents, runSource, type RunSource } from '../stores/results';
import { useView } from '../stores/view';
import { isSameVariable, variableKey } from './fields';
import { loadFrame } from './load-frame';
import { matchingFrame } from './matching-frame';

let source: RunSource | null = null;
/** What the right side was made from. */
let shownInputs: unknown[] = [];
let isLoading = false;

function noMatch({ frame }: ResultContent): ErrorDescription {
  const wanted = frame.mode === undefined ? 'step' : `mode ${frame.mode}`;
  return { type: 'NoResults', message: `This run has no ${wanted} to show.`, hint: '' };
}

/** Another variable must never be painted with this one's scale. */
function withFieldOf(left: ResultContent, right: ResultContent): ResultContent {
  if (isSameVariable(left.variable, right.variable)) return right;
  const pieces = right.pieces.map((piece) => ({ ...piece, field: undefined }));
  return { ...right, variable: null, pieces };
}

async function loadBeside(left: ResultContent, run: RunSource) {
  while (await readNewEvents(run));
  const frame = matchingFrame(run.frames, left.frame);
  const inputs = [run, frame, left];
  if (inputs.every((input, index) => input === shownInputs[index])) return null;
  shownInputs = inputs;
  if (!frame) return { content: null, error: noMatch(left) };
  const variable = left.variable && variableKey(left.variable);
  const previous = useComparison.getState().content;
  const whole = await loadFrame(run, frame, variable, previous);
  const right = await loadFiltered(whole, left.filtering?.applied ?? null, previous);
  return { content: withFieldOf(left, right), error: null };
}

async function showComparison() {
  const { content: shown, error } = useContent.getState();
  const left = selectResults(useContent.getState());
  const jobId = useView.getState().comparedJobId;
  // A step that cannot be read does not end the comparison.
  if (jobId && !shown && error) return;
  if (!jobId || !left || (left.source.kind === 'run' && left.source.jobId === jobId)) {
    source = null;
    if (useComparison.getState().jobId) useComparison.setState(useComparison.getInitialState());
    return;
  }
  if (source?.jobId !== jobId) {
    source = runSource(jobId);
    useComparison.setState({ jobId, content: null, error: null });
  }
  const update = await loadBeside(left, source).catch((failure) => ({
    content: null,
    error: describeError(failure),
  }));
  if (update) useComparison.setState(update);
}

const refreshComparison = coalesce(async () => {
  isLoading = true;
  await showComparison().finally(() => (isLoading = false));
});

export function isLoadingComparison(): boolean {
  return isLoading;
}

export function startComparing() {
  useView.subscribe(
    (now, before) => now.comparedJobId !== before.comparedJobId && refreshComparison(),
  );
  useContent.subscribe((now, before) => now.content !== before.content && refreshComparison());
  useJobs.subscribe(refreshComparison);
}
