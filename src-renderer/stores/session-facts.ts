import type { Actor, SessionStatus } from '../client/types';
import type { Tone } from './job-facts';

export function isOptimizing({ design }: SessionStatus): boolean {
  return design.optimization?.state === 'running';
}

export function isLive({ state }: SessionStatus): boolean {
  return state === 'starting' || state === 'ready';
}

/** The solver holds a valid state, which can be read and changed. */
export function isSound(session: SessionStatus): boolean {
  return session.state === 'ready' && !session.needs_rewind;
}

export function canAdvance(session: SessionStatus): boolean {
  return isSound(session) && !session.finished && !session.busy;
}

export function actorName({ kind, name }: Actor): string {
  return kind === 'engineer' ? 'You' : name;
}

export function sessionVerdict(session: SessionStatus): { tone: Tone; label: string } {
  if (session.state === 'starting') return { tone: 'busy', label: 'Starting' };
  if (session.state === 'dead') return { tone: 'error', label: 'Dead' };
  if (session.state === 'lost') return { tone: 'error', label: 'Lost' };
  if (session.state === 'closed') return { tone: 'neutral', label: 'Closed' };
  if (session.needs_rewind) return { tone: 'error', label: 'Step failed' };
  if (session.unconverged_steps.length > 0) return { tone: 'warning', label: 'Not converged' };
  return { tone: 'busy', label: 'Live' };
}

function describeStop({ stop_reason, stop_message, finished }: SessionStatus): string {
  if (finished && stop_reason !== 'not_converged') return 'Reached the end time';
  if (stop_reason === 'watch_condition') return `Stopped: ${stop_message}`;
  if (stop_reason === 'until_time_reached') return 'Reached the time asked for';
  return stop_message?.replace(/\.$/, '') ?? 'Ready';
}

/** Who is advancing the solver, or why it stands still. */
export function describeSession(session: SessionStatus, hasRewound: boolean): string {
  const { advancing } = session;
  if (session.state === 'starting') return 'Loading the model…';
  if (!isLive(session)) return sessionVerdict(session).label;
  const doing = isOptimizing(session) ? 'optimising' : 'advancing';
  if (advancing?.kind === 'engineer') return `You are ${doing}`;
  if (advancing) return `${advancing.name} is ${doing}`;
  if (session.busy) return 'Rewinding…';
  return hasRewound ? 'Rewound' : describeStop(session);
}
