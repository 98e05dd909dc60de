import { mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import writeFileAtomic from 'write-file-atomic';
import { actorKey, type Actor } from './command';
import { WorkbenchError } from './errors';
import type { EventLog } from './events';
import { realPath } from './paths';
import { ABSENT_REVISION, fileRevision } from './revision';
import { SerialQueue } from './serial-queue';

export const MAX_TEXT_BYTES = 16 * 1024 * 1024;

/** The text of a file that is small enough to edit. A BOM is kept, so that edits keep it. */
export async function readTextFile(file: string): Promise<string> {
  const stats = await stat(file);
  if (!stats.isFile()) {
    throw new WorkbenchError('NotAFile', `${file} is not a file.`, { hint: 'Name a text file.' });
  }
  if (stats.size > MAX_TEXT_BYTES) {
    throw new WorkbenchError('TooLarge', `${file} is over the limit of 16 MB for text.`, {
      status: 413,
      hint: 'Read meshes with mdpa_inspect and results with results_summary.',
    });
  }
  return readFile(file, 'utf8');
}

export interface WriteOptions {
  /** The revision that the write is based on; by default, the last that the actor saw. */
  revision?: string;
}

/** The one door to users' files. It refuses a write from an actor who missed a change. */
export class SharedFiles {
  private readonly seen = new LRUCache<string, string>({ max: 50_000 });
  private readonly writes = new SerialQueue();

  constructor(private readonly events: EventLog) {}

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

  /** Lets `produce` replace the file, atomically, while no other write touches it. */
  write<Result>(
    actor: Actor,
    file: string,
    produce: () => Promise<Result>,
    options: WriteOptions = {},
  ): Promise<{ result: Result; revision: string }> {
    return this.writes.run(realPath(file), async () => {
      await this.refuseIfStale(actor, file, options.revision);
      await mkdir(path.dirname(file), { recursive: true });
      const result = await produce();
      const revision = await this.markRead(actor, file);
      this.events.emit('file.changed', { path: file, revision }, actor);
      return { result, revision };
    });
  }

  async writeText(actor: Actor, file: string, text: string, options?: WriteOptions) {
    const written = await this.write(actor, file, () => writeFileAtomic(file, text), options);
    return written.revision;
  }

  async editText(actor: Actor, file: string, edit: (text: string) => Promise<string>) {
    const produce = async () => writeFileAtomic(file, await edit(await readTextFile(file)));
    return (await this.write(actor, file, produce)).revision;
  }

  /** Refuses to replace a file that the actor has never seen, and so cannot mean to lose. */
  async refuseIfUnknown(actor: Actor, file: string): Promise<void> {
    if (this.seen.has(seenKey(actor, file))) return this.refuseIfStale(actor, file);
    if ((await fileRevision(file)) === ABSENT_REVISION) return;
    throw new WorkbenchError('AlreadyExists', `${file} already exists.`, {
      status: 409,
      hint: 'Choose another path, or pass overwrite: true to replace it.',
    });
  }

  private async refuseIfStale(actor: Actor, file: string, basedOn?: string): Promise<void> {
    const expected = basedOn ?? this.seen.get(seenKey(actor, file));
    const revision = await fileRevision(file);
    if (expected === undefined || expected === revision || revision === ABSENT_REVISION) return;
    throw new WorkbenchError('StaleRevision', `${file} has changed since you last read it.`, {
      status: 409,
      hint: 'Read it again (file_read, case_describe or mdpa_inspect), then repeat the change.',
      details: { path: file, revision },
    });
  }
}

function seenKey(actor: Actor, file: string): string {
  return `${actorKey(actor)}\0${realPath(file)}`;
}
