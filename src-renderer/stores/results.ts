import { create } from 'zustand';
import { call } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { JobStatus, SessionStatus } from '../client/types';
import type { FileSeries } from './file-series';
import { useJobs } from './jobs';
import { RunHistory, type Frame } from './run-history';
import { useSessions } from './sessions';
import { showError } from './toasts';
import { useView } from './view';

export type RunSource = { kind: 'run'; jobId: string; history: RunHistory; frames: Frame[] };

export type ResultSource =
  | RunSource
  /** It has no frames to choose from: only the solver's present state. */
  | { kind: 'session'; sessionId: string; frames: Frame[] }
  | ({ kind: 'files' } & FileSeries);

interface ResultsState {
  source: ResultSource | null;
  /** Counts the times that the source has grown in place. */
  revision: number;
}

const EVENTS_PER_REQUEST = 10_000;
const SHOWN_KEY = 'shown-source';

export const useResults = create<ResultsState>(() => ({ source: null, revision: 0 }));

function jobIdOf({ source }: ResultsState): string | null {
  return source?.kind === 'run' ? source.jobId : null;
}

export function shownJob(): JobStatus | undefined {
  return useJobs.getState().jobs[jobIdOf(useResults.getState()) ?? ''];
}

export function useShownJob(): JobStatus | undefined {
  const jobId = useResults(jobIdOf);
  return useJobs(({ jobs }) => jobs[jobId ?? '']);
}

export function sessionIdOf({ source }: ResultsState): string | null {
  return source?.kind === 'session' ? source.sessionId : null;
}

export function shownSession(): SessionStatus | undefined {
  return useSessions.getState().sessions[sessionIdOf(useResults.getState()) ?? ''];
}

export function useShownSession(): SessionStatus | undefined {
  const sessionId = useResults(sessionIdOf);
  return useSessions(({ sessions }) => sessions[sessionId ?? '']);
}

export function hasResults({ source }: ResultsState): boolean {
  return source?.kind === 'session' || (source?.frames.length ?? 0) > 0;
}

/** The id of the run or session that this window showed before it was reloaded. */
export function rememberedId(): string | null {
  return sessionStorage.getItem(SHOWN_KEY);
}

export function runSource(jobId: string): RunSource {
  const history = new RunHistory();
  return { kind: 'run', jobId, history, frames: history.frames };
}

/** Adds a page of events to a run's history. False if there were none to add. */
export async function readNewEvents({ jobId, history }: RunSource): Promise<boolean> {
  const job: JobStatus | undefined = useJobs.getState().jobs[jobId];
  const since = history.nextSince;
  if (!job || since >= job.progress.num_events) return false;
  const reply = await call('get_job_events', { job_id: jobId, since, limit: EVENTS_PER_REQUEST });
  for (const event of reply.events) history.add(event);
  history.nextSince = reply.next_since;
  return reply.next_since > since;
}

const fetchNewEvents = coalesce(async () => {
  const { source } = useResults.getState();
  if (source?.kind !== 'run' || !(await readNewEvents(source).catch(showError))) return;
  useResults.setState(({ revision }) => ({ revision: revision + 1 }));
  fetchNewEvents();
});

useJobs.subscribe(fetchNewEvents);

function showSource(source: ResultSource) {
  useResults.setState({ source });
  useView.setState({ mode: 'results', frameIndex: null, isPlaying: false, highlightedPart: null });
}

export function showRun(jobId: string) {
  const { source } = useResults.getState();
  if (source?.kind === 'run' && source.jobId === jobId) {
    useView.setState({ mode: 'results', highlightedPart: null });
    return;
  }
  if (source?.kind === 'files') useView.setState({ isWarped: true });
  showSource(runSource(jobId));
  sessionStorage.setItem(SHOWN_KEY, jobId);
  fetchNewEvents();
}

export function showSession(sessionId: string) {
  const { source } = useResults.getState();
  if (source?.kind === 'files') useView.setState({ isWarped: true });
  const isShown = source?.kind === 'session' && source.sessionId === sessionId;
  showSource(isShown ? source : { kind: 'session', sessionId, frames: [] });
  sessionStorage.setItem(SHOWN_KEY, sessionId);
}

export function showFileSeries(series: FileSeries) {
  // A case may write deformed coordinates, and warping those would double the displacement.
  useView.setState({ isWarped: false });
  showSource({ kind: 'files', ...series });
}
