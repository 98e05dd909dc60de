import { create } from 'zustand';
import { call, describeError } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { StepRecord } from '../client/types';
import { shownSession, useResults } from './results';
import { useSessions } from './sessions';
import { showError } from './toasts';

const STEPS_PER_REQUEST = 5000;

/** The steps of the session on show. They grow in place, and `revision` says when. */
export const useSessionHistory = create(() => ({
  sessionId: null as string | null,
  steps: [] as StepRecord[],
  rewinds: 0,
  revision: 0,
}));

async function fetchPage(sessionId: string, isAfresh: boolean) {
  const known = useSessionHistory.getState();
  const steps = isAfresh ? [] : known.steps;
  const request = { session_id: sessionId, offset: steps.length, limit: STEPS_PER_REQUEST };
  const { history, rewinds, truncated } = await call('session_history', request);
  // Rows from after a rewind must never be joined to those from before it.
  if (!isAfresh && rewinds !== known.rewinds) return fetchPage(sessionId, true);
  steps.push(...history);
  useSessionHistory.setState({ steps, rewinds, revision: known.revision + 1 });
  if (truncated) catchUp();
}

const catchUp = coalesce(async () => {
  const session = shownSession();
  const sessionId = session?.session_id ?? null;
  if (useSessionHistory.getState().sessionId !== sessionId) {
    useSessionHistory.setState({ sessionId, steps: [], rewinds: 0 });
  }
  if (session?.state !== 'ready') return;
  const { steps, rewinds } = useSessionHistory.getState();
  const hasRewound = session.rewinds > rewinds;
  if (!hasRewound && steps.length >= session.steps_recorded) return;
  try {
    await fetchPage(session.session_id, hasRewound);
  } catch (error) {
    // A session that has just ended says so itself.
    if (describeError(error).type !== 'SessionNotLive') showError(error);
  }
});

export function followSessionHistory() {
  useSessions.subscribe(catchUp);
  useResults.subscribe(catchUp);
}
