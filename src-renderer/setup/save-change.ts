import { call } from '../client/call';
import { withoutToolAdvice } from '../client/hints';
import { attempt, showToast } from '../stores/toasts';

/** A form makes two edits at most, but an agent may make its own meanwhile. */
const RECENT_EDITS = 20;

interface Remarks {
  warnings?: string[];
  notes?: string[];
}

async function ownEditsAfter(id: number): Promise<number[]> {
  const { edits } = await call('history_list', { limit: RECENT_EDITS });
  return edits
    .filter((edit) => edit.id > id && edit.actor.kind === 'engineer')
    .map((edit) => edit.id);
}

async function undo(newestFirst: number[]) {
  for (const id of newestFirst) await call('history_undo', { edit_id: id });
}

/** Makes a change, then tells of it with its warnings and a button that takes it all back. */
export async function saveChange(message: string, change: () => Promise<Remarks | void>) {
  const [latest = 0] = await ownEditsAfter(0);
  const { warnings = [], notes = [] } = (await change()) ?? {};
  const edits = await ownEditsAfter(latest);
  showToast({
    tone: warnings.length > 0 ? 'warning' : 'info',
    message,
    hint: withoutToolAdvice([...warnings, ...notes].join(' ')),
    action: edits.length > 0 ? { label: 'Undo', run: () => attempt(undo(edits)) } : undefined,
  });
}
