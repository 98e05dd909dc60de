import type { ErrorDescription, JobStatus } from '../client/types';

export type Tone = 'ok' | 'warning' | 'error' | 'busy' | 'neutral';

export function isActive(job: JobStatus): boolean {
  return job.state === 'queued' || job.state === 'running';
}

/** It belongs to a study, which lists it in place of the case's runs. */
export function isVariant(job: JobStatus): boolean {
  return typeof job.extra.study_id === 'string';
}

/** How a run stands. Only a run whose every step is known to have converged is a success. */
export function verdictOf(job: Pick<JobStatus, 'state' | 'outcome' | 'accuracy_met'>): {
  tone: Tone;
  label: string;
} {
  if (job.state === 'queued') return { tone: 'busy', label: 'Queued' };
  if (job.state === 'running') return { tone: 'busy', label: 'Running' };
  if (job.state === 'failed') return { tone: 'error', label: 'Failed' };
  if (job.state === 'cancelled') return { tone: 'neutral', label: 'Cancelled' };
  if (job.accuracy_met === false) return { tone: 'warning', label: 'Accuracy not met' };
  if (job.outcome === 'converged') return { tone: 'ok', label: 'Converged' };
  if (job.outcome === 'not_converged') return { tone: 'warning', label: 'Not converged' };
  return { tone: 'warning', label: 'Convergence unchecked' };
}

/** A verdict that also says if the case has changed since. */
export function withStaleness(verdict: { tone: Tone; label: string }, isStale = false) {
  if (!isStale) return verdict;
  const tone: Tone = verdict.tone === 'ok' ? 'warning' : verdict.tone;
  return { tone, label: `${verdict.label}, stale` };
}

/** Replies and events race, so a status may arrive after a later one. */
export function isOutdated(status: JobStatus, known: JobStatus | undefined): boolean {
  if (!known || !isActive(status)) return false;
  if (!isActive(known)) return true;
  if (known.state === 'running' && status.state === 'queued') return true;
  return status.progress.num_events < known.progress.num_events;
}

export function applicationsToInstall(error: ErrorDescription): string[] {
  const applications = error.details?.applications;
  const isMissing = error.type === 'MissingApplication' && Array.isArray(applications);
  return isMissing ? applications.map(String) : [];
}
