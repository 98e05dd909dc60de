import { statfs } from 'node:fs/promises';
import { readBriefTail } from '../platform/log-file';
import type { StudyState, StudySummary } from './schema';
import type { Ending, StudyFiles, StudyPlan } from './study-files';

const FULL_BELOW_BYTES = 1024 ** 2;
const LISTED_VARIANTS = 5;

const lacksResponse = ({ responses }: Ending) =>
  Object.values(responses).some((one) => 'error' in one);

function isClean(ending: Ending): boolean {
  return (
    ending.state === 'succeeded' && ending.outcome !== 'not_converged' && !lacksResponse(ending)
  );
}

export function finalState(endings: Ending[], isCancelRequested: boolean): StudyState {
  if (isCancelRequested && endings.some(({ state }) => state === 'cancelled')) return 'cancelled';
  return endings.every(isClean) ? 'succeeded' : 'completed_with_errors';
}

export function describeStudy(
  state: StudyState,
  { queued, running, succeeded, failed, cancelled }: StudySummary['counts'],
  endings: Ending[],
  interruption: string,
): string {
  const total = queued + running + succeeded + failed + cancelled;
  const done = `${succeeded + failed} of ${total} ${total === 1 ? 'variant' : 'variants'}`;
  const doubtful = endings.filter((one) => one.state === 'succeeded' && !isClean(one)).length;
  const troubles = [
    failed > 0 && `${failed} failed`,
    doubtful > 0 && `${doubtful} unconverged or without a response`,
  ].filter(Boolean);
  const ran = troubles.length > 0 ? `${done} (${troubles.join(', ')})` : done;
  if (state === 'running') return `Running: ${ran} done.`;
  if (state === 'interrupted') return `Interrupted after ${ran}. ${interruption}`;
  return state === 'cancelled' ? `Cancelled after ${ran}.` : `Ran ${ran}.`;
}

export async function explainInterruption({ folder, log }: StudyFiles): Promise<string> {
  const disk = await statfs(folder).catch(() => undefined);
  // There was no room for the coordinator's last words either.
  if (disk && disk.bavail * disk.bsize < FULL_BELOW_BYTES) {
    return 'The disk is full. Free some space, then resume the study.';
  }
  const lastWords = (await readBriefTail(log).catch(() => '')).trim().split('\n').at(-1);
  return lastWords || 'Its coordinator was killed, or the machine restarted. Resume it to go on.';
}

function nameVariants(indices: number[]): string {
  const listed = indices.toSorted((a, b) => a - b).slice(0, LISTED_VARIANTS);
  const more = indices.length > listed.length ? ` and ${indices.length - listed.length} more` : '';
  return `${indices.length === 1 ? 'Variant' : 'Variants'} ${listed.join(', ')}${more}`;
}

function isConstant(name: string, endings: Ending[]): boolean {
  const values = endings.map(({ responses }) => responses[name]);
  const distinct = new Set(values.map((one) => (one && 'value' in one ? one.value : null)));
  return distinct.size === 1 && !distinct.has(null);
}

export function warnOfEndings(plan: StudyPlan, endings: Map<number, Ending>): string[] {
  const warnings = [];
  const unconverged = [...endings].filter(([, { outcome }]) => outcome === 'not_converged');
  if (unconverged.length > 0) {
    const named = nameVariants(unconverged.map(([index]) => index));
    warnings.push(`${named} did not converge, so the responses there may be wrong.`);
  }
  const all = [...endings.values()];
  const isWholeSweep = all.length === plan.variants.length && plan.specification.kind !== 'mesh';
  if (isWholeSweep && all.length > 1 && plan.responses.every(({ name }) => isConstant(name, all))) {
    warnings.push(
      'Every variant gave the very same responses. Check that the swept values matter.',
    );
  }
  return warnings;
}
