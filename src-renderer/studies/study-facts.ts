import type { StudySummary, Variant } from '../client/types';
import { verdictOf, withStaleness, type Tone } from '../stores/job-facts';

export interface Verdict {
  tone: Tone;
  label: string;
}

export function isOpen({ state }: StudySummary): boolean {
  return state === 'running' || state === 'interrupted';
}

export function progressOf({ counts }: StudySummary) {
  const ended = counts.succeeded + counts.failed + counts.cancelled;
  return { ended, total: ended + counts.queued + counts.running };
}

/** Replies and events race, so a summary may arrive after a later one. */
export function isOutdated(study: StudySummary, known: StudySummary | undefined): boolean {
  if (!known || !isOpen(study)) return false;
  if (!isOpen(known)) return true;
  return study.state === known.state && progressOf(study).ended < progressOf(known).ended;
}

function verdictOnRuns(study: StudySummary): Verdict {
  const { state, counts, warnings } = study;
  const { ended, total } = progressOf(study);
  if (state === 'running') return { tone: 'busy', label: `${ended} of ${total}` };
  if (state === 'interrupted') return { tone: 'warning', label: 'Interrupted' };
  if (state === 'cancelled') return { tone: 'neutral', label: 'Cancelled' };
  if (counts.failed > 0) return { tone: 'error', label: `${counts.failed} of ${total} failed` };
  if (state === 'completed_with_errors') return { tone: 'warning', label: 'In doubt' };
  if (warnings.length > 0) return { tone: 'warning', label: 'Warnings' };
  return { tone: 'ok', label: 'Done' };
}

export function studyVerdict(study: StudySummary): Verdict {
  return withStaleness(verdictOnRuns(study), study.stale);
}

export function hasRun({ state, job }: Variant): boolean {
  return state === 'cancelled' ? Boolean(job?.started_at) : state !== 'queued';
}

/** Why a variant or its responses cannot be taken as they stand. */
export function doubtsOf({ job, responses }: Variant): string[] {
  const ofResponses = Object.entries(responses).flatMap(([name, measured]) => {
    const doubts = 'error' in measured ? [measured.error] : (measured.warnings ?? []);
    return doubts.map((doubt) => `${name}: ${doubt}`);
  });
  return job?.error ? [job.error.message] : ofResponses;
}

export function variantVerdict(variant: Variant): Verdict {
  const verdict = verdictOf(variant);
  const lacksValue = Object.values(variant.responses).some((measured) => 'error' in measured);
  if (verdict.tone === 'ok' && lacksValue) return { tone: 'warning', label: 'Not measured' };
  return variant.state === 'queued' ? { tone: 'neutral', label: 'Queued' } : verdict;
}
