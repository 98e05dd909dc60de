import { mkdirSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { errorCode, errorMessage, WorkbenchError } from './errors';

/** Reads one of the workbench's own files; undefined if there is none. */
export async function readStoredJson<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
): Promise<z.output<Schema> | undefined> {
  let bytes: Buffer;
  try {
    bytes = await readFile(file);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : errorMessage(error);
    throw new WorkbenchError('InvalidStoredFile', `${file} cannot be read: ${cause}`, {
      hint: 'If a newer workbench wrote it, update this one. Otherwise mend or remove the file.',
      details: { file },
    });
  }
}

export interface StoreOptions {
  mode?: number;
  /** False for files that are cheap to lose in a power cut, since a flush takes milliseconds. */
  fsync?: boolean;
}

export async function writeStoredJson<Document extends { version: number }>(
  file: string,
  document: Document,
  options: StoreOptions = {},
): Promise<void> {
  const text = `${JSON.stringify(document, null, 2)}\n`;
  if (options.fsync === false) {
    // With no wait for the disk, a dozen trips to the thread pool would cost more than the work.
    mkdirSync(path.dirname(file), { recursive: true });
    return writeFileAtomic.sync(file, text, options);
  }
  await mkdir(path.dirname(file), { recursive: true });
  await writeFileAtomic(file, text, options);
}
