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

export type ResultSource =
  | { kind: 'run'; jobId: string; history: RunHistory; frames: Frame[] }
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

const fetchNewEvents = coalesce(async () => {
  const { source } = useResults.getState();
  const job = shownJob();
  if (source?.kind !== 'run' || !job) return;
  const { history } = source;
  if (history.nextSince >= job.progress.num_events) return;
  try {
    const request = { job_id: job.job_id, since: history.nextSince, limit: EVENTS_PER_REQUEST };
    const reply = await call('get_job_events', request);
    for (const event of reply.events) history.add(event);
    history.nextSince = reply.next_since;
    useResults.setState(({ revision }) => ({ revision: revision + 1 }));
    if (reply.truncated) fetchNewEvents();
  } catch (error) {
    showError(error);
  }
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
  const history = new RunHistory();
  showSource({ kind: 'run', jobId, history, frames: history.frames });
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
