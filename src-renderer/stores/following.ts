// Whether what an agent does may move the view, or is only offered.
import { call } from '../client/call';
import { baseName } from '../client/paths';
import type { Actor, OpenCase } from '../client/types';
import { afterDrag } from './camera';
import { useCase } from './case';
import { mirrorOpenCase, openCase } from './case-actions';
import { useLayout } from './layout';
import { attempt, showToast } from './toasts';

export function offer(message: string, show: () => Promise<unknown>) {
  showToast({ tone: 'info', message, action: { label: 'Show', run: () => attempt(show()) } });
}

/** Shows an agent's new work, unless that would take the person off their case. */
export function showOrOffer(caseDir: string, message: string, show: () => Promise<unknown>) {
  const { description, isOpening } = useCase.getState();
  const isFree = description ? description.case_dir === caseDir : !isOpening;
  if (isFree && useLayout.getState().followsAgent) attempt(afterDrag().then(show));
  else offer(message, show);
}

export async function receiveOpenCase(open: OpenCase | null, actor: Actor) {
  if (actor.kind !== 'agent') return mirrorOpenCase(open);
  if (useLayout.getState().followsAgent) return afterDrag().then(() => mirrorOpenCase(open));
  const own = useCase.getState().description;
  if (own?.case_dir === open?.case_dir && own?.parameters_file === open?.parameters_file) return;
  if (open) {
    const message = `${actor.name} opened ${baseName(open.case_dir)}.`;
    offer(message, () => openCase(open.case_dir, open.parameters_file));
  }
  // The service's open case stands for "what the engineer sees", so it is put back.
  if (own) await openCase(own.case_dir, own.parameters_file, { unprompted: true });
  else await call('case_close', { unprompted: true });
}
