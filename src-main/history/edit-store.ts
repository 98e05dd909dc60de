import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { nowSeconds } from '../platform/clock';
import type { Actor } from '../platform/command';
import { errorMessage } from '../platform/errors';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';
import { describeChange, type Versions } from './diff';
import { editSchema } from './schema';

const storedEditSchema = editSchema.extend({
  version: z.literal(1),
  bytes: z.number(),
  undone_at: z.number().nullable(),
});

export type StoredEdit = z.infer<typeof storedEditSchema>;

const MAX_EDITS = 1000;
const MAX_BYTES = (Number(process.env.KRATOS_WORKBENCH_HISTORY_MB) || 1024) * 1024 * 1024;

/** Each edit is a folder with edit.json and whole copies of its files, before and after. */
export class EditStore {
  /** Oldest first. */
  readonly edits: StoredEdit[] = [];
  private lastId = 0;

  constructor(private readonly folder: string) {}

  async load(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const ids = (await readdir(this.folder)).map(Number).filter(Number.isInteger);
    for (const id of ids.sort((first, second) => first - second)) {
      this.lastId = id;
      try {
        const edit = await readStoredJson(this.fileOf(id, 'edit.json'), storedEditSchema);
        if (edit) this.edits.push(edit);
        else await this.remove(id);
      } catch (error) {
        console.error(errorMessage(error));
      }
    }
  }

  begin(actor: Actor, command: string): StoredEdit {
    const start = { id: ++this.lastId, time: nowSeconds(), actor, command };
    return { version: 1, ...start, undone: false, undone_at: null, files: [], bytes: 0 };
  }

  versionsOf(edit: StoredEdit, index: number): Versions {
    const existing = (name: string) => {
      const file = this.fileOf(edit.id, `${index}.${name}`);
      return existsSync(file) ? file : null;
    };
    return { before: existing('before'), after: existing('after') };
  }

  /** Keeps a file's present content, lets `replace` change it, and then keeps the draft too. */
  async keep(edit: StoredEdit, file: string, draft: string | null, replace: () => Promise<void>) {
    const known = edit.files.findIndex(({ path: kept }) => kept === file);
    const index = known < 0 ? edit.files.length : known;
    const [before, after] = ['before', 'after'].map((name) =>
      this.fileOf(edit.id, `${index}.${name}`),
    );
    await mkdir(path.dirname(before), { recursive: true });
    if (known < 0 && existsSync(file)) await copyFile(file, before, constants.COPYFILE_FICLONE);
    try {
      await replace();
    } catch (error) {
      if (known < 0) await (index === 0 ? this.remove(edit.id) : rm(before, { force: true }));
      throw error;
    }
    await (draft ? rename(draft, after) : rm(after, { force: true }));

    const versions = this.versionsOf(edit, index);
    edit.files[index] = await describeChange(file, versions);
    for (const copy of [known < 0 && versions.before, versions.after]) {
      if (copy) edit.bytes += (await stat(copy)).size;
    }
    if (!this.edits.includes(edit)) this.edits.push(edit);
    await this.save(edit);
    await this.forgetOldest();
  }

  save(edit: StoredEdit): Promise<void> {
    return writeStoredJson(this.fileOf(edit.id, 'edit.json'), edit, { fsync: false });
  }

  /** The newest edit always stays, however large. */
  private async forgetOldest(): Promise<void> {
    const total = () => this.edits.reduce((sum, { bytes }) => sum + bytes, 0);
    while (this.edits.length > MAX_EDITS || (this.edits.length > 1 && total() > MAX_BYTES)) {
      await this.remove(this.edits.splice(0, 1)[0].id);
    }
  }

  private remove(id: number): Promise<void> {
    return rm(path.join(this.folder, `${id}`), { recursive: true, force: true });
  }

  private fileOf(id: number, name: string): string {
    return path.join(this.folder, `${id}`, name);
  }
}
