import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import type { SharedFiles } from '../platform/shared-files';

const KEPT_PICTURES = 200;
const SIGNATURES = { png: '\x89PNG', gif: 'GIF8' };

type Format = keyof typeof SIGNATURES;

async function isPicture(file: string, format: Format): Promise<boolean> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(4)).finally(() => handle.close());
  return bytesRead === 0 || buffer.toString('latin1') === SIGNATURES[format];
}

/** Where pictures go: to the caller's path, or else among the newest few in the home folder. */
export class PictureFiles {
  private readonly folder: string;

  constructor(
    home: string,
    private readonly files: SharedFiles,
  ) {
    this.folder = path.join(home, 'pictures');
  }

  /** Checks the path before anything is drawn. Gives the function that saves base64 there. */
  async claim(actor: Actor, file: string | null | undefined, format: Format) {
    if (!file) return (data: string) => this.keep(data, format);
    if (path.extname(file).toLowerCase() !== `.${format}`) {
      throw new WorkbenchError('InvalidPath', `${file} does not end in .${format}.`, {
        hint: `The picture is a ${format.toUpperCase()}, so name it as one.`,
      });
    }
    const revision = await this.files.markRead(actor, file);
    if (existsSync(file) && !(await isPicture(file, format))) {
      throw new WorkbenchError('AlreadyExists', `${file} exists and is not a picture.`, {
        status: 409,
        hint: 'Choose another path.',
      });
    }
    return async (data: string) => {
      const produce = (draft: string) => writeFile(draft, data, 'base64');
      await this.files.write(actor, file, produce, { revision });
      return file;
    };
  }

  private async keep(data: string, format: Format): Promise<string> {
    await mkdir(this.folder, { recursive: true });
    const file = path.join(this.folder, `${Date.now()}-${randomUUID().slice(0, 8)}.${format}`);
    await writeFile(file, data, 'base64');
    const ours = (await readdir(this.folder)).filter((name) => /^\d{13}-\w{8}\.\w+$/.test(name));
    for (const name of ours.sort().slice(0, -KEPT_PICTURES)) {
      await rm(path.join(this.folder, name), { force: true });
    }
    return file;
  }
}
