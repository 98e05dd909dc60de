import { create } from 'zustand';
import { untilNextBeat } from '../client/scheduling';
import type { SessionStatus } from '../client/types';

export const useSessions = create(() => ({ sessions: {} as Record<string, SessionStatus> }));

const waitingProgress = new Map<string, SessionStatus>();

export function storeSessions(statuses: SessionStatus[]) {
  const sessions = { ...useSessions.getState().sessions };
  for (const status of statuses) {
    sessions[status.session_id] = status;
    waitingProgress.delete(status.session_id);
  }
  useSessions.setState({ sessions });
}

/** For a reply, which may be older than the events that have come meanwhile. */
export function storeUnknownSessions(statuses: SessionStatus[]) {
  const { sessions } = useSessions.getState();
  storeSessions(statuses.filter((status) => !sessions[status.session_id]));
}

function storeWaitingProgress() {
  if (waitingProgress.size > 0) storeSessions([...waitingProgress.values()]);
}

/** A start or a stop shows at once. Mere progress waits, since repaints take the solver's CPU. */
export function receiveSessionUpdate(status: SessionStatus) {
  const known = useSessions.getState().sessions[status.session_id];
  if (!known?.advancing || !status.advancing) {
    storeSessions([status]);
    return;
  }
  if (waitingProgress.size === 0) setTimeout(storeWaitingProgress, untilNextBeat());
  waitingProgress.set(status.session_id, status);
}

/** Newest first. */
export function sessionsOfCase(sessions: Record<string, SessionStatus>, caseDir?: string) {
  return Object.values(sessions)
    .filter((session) => session.original_case_dir === caseDir)
    .toSorted((a, b) => b.created_at - a.created_at);
}
