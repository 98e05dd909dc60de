import { randomUUID } from 'node:crypto';
import { constants, existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, open, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { actorKey, type Actor } from './command';
import { WorkbenchError } from './errors';
import type { EventLog } from './events';
import { realPath } from './paths';
import { ABSENT_REVISION, fileRevision } from './revision';
import { SerialQueue } from './serial-queue';
import { readTextFile } from './text-file';

export interface FileChange {
  file: string;
  /** Holds the new content; null if the file is to go. */
  draft: string | null;
}

/** Those who have a say in every write, and keep a record of it. */
export interface WriteWitness {
  needsReview(): boolean;
  /** Throws unless the changes are approved. */
  review(changes: FileChange[]): Promise<void>;
  keep(change: FileChange, replace: () => Promise<void>): Promise<void>;
}

export interface WriteOptions {
  /** The revision that the write is based on; by default, the last that the actor saw. */
  revision?: string;
  /** An undo or redo, which is no new edit. */
  isRestoring?: boolean;
}

/** The one door to users' files. It refuses a write from an actor who missed a change. */
export class SharedFiles {
  private readonly seen = new LRUCache<string, string>({ max: 50_000 });
  /** A summary of a file is enough to add to it, but only its whole text to replace it. */
  private readonly seenWhole = new LRUCache<string, string>({ max: 50_000 });
  private readonly locks = new SerialQueue();

  constructor(
    private readonly events: EventLog,
    private readonly draftFolder: string,
    private readonly witness: WriteWitness,
  ) {}

  /** Records that the actor knows the file as it is now. Call it before reading the file. */
  async markRead(actor: Actor, file: string): Promise<string> {
    const revision = await fileRevision(file);
    this.seen.set(seenKey(actor, file), revision);
    return revision;
  }

  async readText(actor: Actor, file: string): Promise<{ text: string; revision: string }> {
    const revision = await this.markRead(actor, file);
    return { text: await readTextFile(file), revision };
  }

  markReadWhole(actor: Actor, file: string, revision: string): void {
    this.seenWhole.set(seenKey(actor, file), revision);
  }

  /** The revision whose text the actor last had. Refuses for a file that it never had. */
  textRevision(actor: Actor, file: string): string | undefined {
    const revision = this.seenWhole.get(seenKey(actor, file));
    if (revision === undefined && existsSync(file)) throw alreadyExists(file);
    return revision;
  }

  /** Replaces files by the drafts that `produce` writes. A file that gets no draft is deleted. */
  async writeAll<Result>(
    actor: Actor,
    files: string[],
    produce: (drafts: string[]) => Promise<Result>,
    options: WriteOptions = {},
  ): Promise<{ result: Result; revisions: string[] }> {
    await mkdir(this.draftFolder, { recursive: true });
    const drafts = files.map((file) =>
      path.join(this.draftFolder, randomUUID() + path.extname(file)),
    );
    const stage = async () => {
      const check = (file: string) =>
        checkRevision(file, options.revision ?? this.lastSeen(actor, file));
      const bases = await Promise.all(files.map(check));
      const result = await produce(drafts);
      const changes = files.map((file, index) => {
        return { file, draft: existsSync(drafts[index]) ? drafts[index] : null };
      });
      return { bases, result, changes };
    };
    try {
      // No lock is held during a review, so the engineer can go on editing.
      const reviewed = this.witness.needsReview() ? await stage() : undefined;
      if (reviewed) await this.witness.review(reviewed.changes);
      return await this.whileLocked([...new Set(files.map(realPath))].sort(), async () => {
        const { bases, result, changes } = reviewed ?? (await stage());
        await Promise.all(files.map((file, index) => checkRevision(file, bases[index])));
        const revisions = [];
        for (const change of changes) revisions.push(await this.commit(actor, change, options));
        return { result, revisions };
      });
    } finally {
      await Promise.all(drafts.map((draft) => rm(draft, { force: true })));
    }
  }

  async write<Result>(
    actor: Actor,
    file: string,
    produce: (draft: string) => Promise<Result>,
    options?: WriteOptions,
  ): Promise<{ result: Result; revision: string }> {
    const written = await this.writeAll(actor, [file], ([draft]) => produce(draft), options);
    return { result: written.result, revision: written.revisions[0] };
  }

  async writeText(actor: Actor, file: string, text: string, options?: WriteOptions) {
    return (await this.write(actor, file, (draft) => writeFile(draft, text), options)).revision;
  }

  async editText(actor: Actor, file: string, edit: (text: string) => Promise<string>) {
    const produce = async (draft: string) => writeFile(draft, await edit(await readTextFile(file)));
    return (await this.write(actor, file, produce)).revision;
  }

  /** Refuses to replace a file that the actor has never seen, and so cannot mean to lose. */
  async refuseIfUnknown(actor: Actor, file: string): Promise<void> {
    if (this.lastSeen(actor, file) === undefined && existsSync(file)) throw alreadyExists(file);
  }

  /** Readies a file that is to be written whole: one that exists needs the caller's leave. */
  async claimOutput(actor: Actor, file: string, overwrite: boolean): Promise<void> {
    if (!overwrite && existsSync(file)) {
      throw alreadyExists(file, 'Choose another path, or pass overwrite: true to replace it.');
    }
    await this.markRead(actor, file);
  }

  private lastSeen(actor: Actor, file: string): string | undefined {
    return this.seen.get(seenKey(actor, file));
  }

  private whileLocked<Result>(keys: string[], work: () => Promise<Result>): Promise<Result> {
    const [first, ...rest] = keys;
    return first === undefined ? work() : this.locks.run(first, () => this.whileLocked(rest, work));
  }

  private async commit(actor: Actor, change: FileChange, { isRestoring }: WriteOptions) {
    const replace = () => replaceFile(change);
    await (isRestoring ? replace() : this.witness.keep(change, replace));
    const revision = await this.markRead(actor, change.file);
    this.events.emit('file.changed', { path: change.file, revision }, actor);
    return revision;
  }
}

function alreadyExists(
  file: string,
  hint = 'Read all of it first, choose another path, or pass overwrite: true to replace it.',
): WorkbenchError {
  return new WorkbenchError('AlreadyExists', `${file} already exists.`, {
    status: 409,
    hint,
  });
}

function seenKey(actor: Actor, file: string): string {
  return `${actorKey(actor)}\0${realPath(file)}`;
}

/** Gives the present revision, unless that is another than the one expected. */
async function checkRevision(file: string, expected: string | undefined): Promise<string> {
  const revision = await fileRevision(file);
  if (expected === undefined || expected === revision || revision === ABSENT_REVISION)
    return revision;
  const message = `${file} has changed since you last read it: its revision is now ${revision}.`;
  throw new WorkbenchError('StaleRevision', message, {
    status: 409,
    hint: 'Read it again (file_read, case_describe or mdpa_inspect), then repeat the change.',
    details: { path: file, revision },
  });
}

/** Atomic, and it keeps the file's permissions and any link to it. */
async function replaceFile({ file, draft }: FileChange): Promise<void> {
  const target = realPath(file);
  if (!draft) return rm(target, { force: true });
  await mkdir(path.dirname(target), { recursive: true });
  const beside = path.join(path.dirname(target), `.${randomUUID()}.tmp`);
  try {
    await copyFile(draft, beside, constants.COPYFILE_FICLONE);
    const handle = await open(beside, 'r+');
    await handle.sync().finally(() => handle.close());
    if (existsSync(target)) await chmod(beside, (await stat(target)).mode);
    await rename(beside, target);
  } catch (error) {
    await rm(beside, { force: true });
    throw error instanceof Error ? Object.assign(error, { path: file }) : error;
  }
}
