import { constants, existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { nowSeconds } from '../platform/clock';
import { SYSTEM_ACTOR, type Actor } from '../platform/command';
import type { Compute } from '../platform/compute-process';
import { currentCall, type Call } from '../platform/current-call';
import { WorkbenchError } from '../platform/errors';
import type { EventLog } from '../platform/events';
import type { FileTasks } from '../platform/file-tasks';
import { isInside, type PathPolicy } from '../platform/paths';
import type { FileChange, SharedFiles } from '../platform/shared-files';
import { EditStore, type StoredEdit } from './edit-store';
import { editSchema, type Edit } from './schema';

export interface EditChoice {
  edit_id?: number;
  /** Only edits to this file, or to files in this folder. */
  path?: string;
}

interface HistoryServices {
  home: string;
  events: EventLog;
  paths: PathPolicy;
  compute: Compute<FileTasks>;
}

/** Every edit to users' files, by anyone, so that it can be undone and redone. */
export class History {
  private readonly store: EditStore;
  private readonly byCall = new WeakMap<Call, StoredEdit>();

  constructor(private readonly services: HistoryServices) {
    this.store = new EditStore(path.join(services.home, 'history'));
  }

  load(): Promise<void> {
    return this.store.load();
  }

  /** Newest first. */
  list(within?: string): Edit[] {
    return this.matching({ path: within })
      .map((edit) => editSchema.parse(edit))
      .reverse();
  }

  editOf(call: Call): Edit | undefined {
    return this.byCall.get(call);
  }

  /** All that one call writes is one edit. */
  async keep({ file, draft }: FileChange, replace: () => Promise<void>): Promise<void> {
    const call = currentCall();
    const actor = call?.context.actor ?? SYSTEM_ACTOR;
    const edit =
      (call && this.byCall.get(call)) ?? this.store.begin(actor, call?.command.name ?? '');
    await this.store.keep(edit, file, draft, replace);
    if (call) this.byCall.set(call, edit);
    this.services.events.emit('history.changed', { edit_id: edit.id }, actor);
  }

  /** Refused unless each file is exactly as the edit, or its undoing, left it. */
  async revert(direction: 'undo' | 'redo', choice: EditChoice, actor: Actor, files: SharedFiles) {
    const edit = this.choose(direction, choice);
    const [from, to] =
      direction === 'undo' ? (['after', 'before'] as const) : (['before', 'after'] as const);
    const targets = edit.files.map(({ path: file }) => file);
    // Whoever names an edit, or has the feed before them, knows what they are undoing.
    if (choice.edit_id !== undefined || actor.kind === 'engineer') {
      for (const file of targets) await files.markRead(actor, file);
    }
    const restore = async (drafts: string[]) => {
      for (const [index, file] of targets.entries()) {
        const versions = this.store.versionsOf(edit, index);
        if (!(await this.hasContent(file, versions[from]))) throw changedSince(file, edit);
        const source = versions[to];
        if (source) await copyFile(source, drafts[index], constants.COPYFILE_FICLONE);
      }
    };
    await files.writeAll(actor, targets, restore, { isRestoring: true });
    edit.undone = direction === 'undo';
    edit.undone_at = edit.undone ? nowSeconds() : null;
    await this.store.save(edit);
    this.services.events.emit('history.changed', { edit_id: edit.id }, actor);
    return editSchema.parse(edit);
  }

  private matching({ edit_id, path: within }: EditChoice): StoredEdit[] {
    return this.store.edits.filter(
      ({ id, files }) =>
        id === (edit_id ?? id) &&
        files.every((file) => this.services.paths.allows(file.path)) &&
        (!within || files.some((file) => isInside(within, file.path))),
    );
  }

  private choose(direction: 'undo' | 'redo', choice: EditChoice): StoredEdit {
    const candidates = this.matching(choice).filter(
      ({ undone }) => undone === (direction === 'redo'),
    );
    const latest = candidates.toSorted((a, b) => (a.undone_at ?? 0) - (b.undone_at ?? 0)).at(-1);
    if (latest) return latest;
    const which = choice.edit_id === undefined ? 'edit' : `edit ${choice.edit_id}`;
    throw new WorkbenchError('NothingToRevert', `There is no ${which} to ${direction}.`, {
      status: 409,
      hint: 'history_list shows the edits that are kept. For a live session, use session_rewind.',
    });
  }

  private async hasContent(file: string, copy: string | null): Promise<boolean> {
    if (!copy || !existsSync(file)) return !copy && !existsSync(file);
    const [first, second] = await this.services.compute.run('hashFiles', { files: [file, copy] });
    return first === second;
  }
}

function changedSince(file: string, { id }: StoredEdit): WorkbenchError {
  return new WorkbenchError('EditConflict', `${file} has changed since edit ${id}.`, {
    status: 409,
    hint: 'Going back would lose that change. Undo later edits first, or edit the file.',
  });
}
