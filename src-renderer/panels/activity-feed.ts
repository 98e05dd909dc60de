import type { ActivityEntry, Edit } from '../client/types';

export interface FeedItem {
  key: string;
  entry: ActivityEntry;
  /** The edit that it made, while that can still be undone or redone. */
  edit?: Edit;
  /** How many identical calls in a row it stands for. */
  count: number;
}

function isRepeat(a: ActivityEntry, b: ActivityEntry): boolean {
  const isSameCall = a.command === b.command && a.arguments === b.arguments;
  const isPlain = a.files.length + b.files.length === 0 && a.error === b.error;
  return isSameCall && isPlain && a.actor.name === b.actor.name;
}

/** An edit outlives its entry, which is forgotten when the service ends. */
function entryOf({ id, time, actor, command, files }: Edit): ActivityEntry {
  const outcome = { ok: true, error: null, seconds: 0 };
  return {
    id,
    time,
    actor,
    command,
    effect: 'write',
    subject: null,
    arguments: null,
    edit_id: id,
    files,
    ...outcome,
  };
}

/** Calls and edits as one list, newest first. */
export function feedOf(activity: ActivityEntry[], edits: Edit[]): FeedItem[] {
  const unlisted = new Map(edits.map((edit) => [edit.id, edit]));
  const items: FeedItem[] = [];
  // Oldest first, so that a row of repeats keeps its key as it grows.
  for (const entry of activity.toReversed()) {
    const last = items.at(-1);
    if (last && isRepeat(last.entry, entry)) {
      last.entry = entry;
      last.count++;
      continue;
    }
    const editId = /^history_(un|re)do$/.test(entry.command) ? null : entry.edit_id;
    // The edit and its entry arrive apart. One key for both keeps an opened diff open.
    const key = editId === null ? `call ${entry.id}` : `edit ${editId}`;
    items.push({ key, entry, edit: unlisted.get(editId ?? -1), count: 1 });
    unlisted.delete(editId ?? -1);
  }
  for (const edit of unlisted.values()) {
    items.push({ key: `edit ${edit.id}`, entry: entryOf(edit), edit, count: 1 });
  }
  return items.toReversed().toSorted((a, b) => b.entry.time - a.entry.time);
}
