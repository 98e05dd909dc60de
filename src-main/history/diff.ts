import { readFile, stat } from 'node:fs/promises';
import { diffTexts } from '../platform/text-diff';
import type { FileDiff } from './schema';

const MAX_COMPARED_BYTES = 512 * 1024;

/** Where each version of a file can be read; null if it does not exist in that one. */
export interface Versions {
  before: string | null;
  after: string | null;
}

async function sizeOf(file: string | null): Promise<number> {
  return file ? (await stat(file)).size : 0;
}

async function hunks({ before, after }: Versions): Promise<string | undefined> {
  const [old, now] = await Promise.all(
    [before, after].map((file) => (file ? readFile(file, 'utf8') : '')),
  );
  return diffTexts(old, now);
}

export async function describeChange(path: string, versions: Versions): Promise<FileDiff> {
  const [oldSize, newSize] = await Promise.all([sizeOf(versions.before), sizeOf(versions.after)]);
  const isSmall = Math.max(oldSize, newSize) <= MAX_COMPARED_BYTES;
  const tooLarge = `@@ Too large to compare: ${oldSize} bytes before, ${newSize} after @@`;
  const change = versions.before ? (versions.after ? 'modified' : 'deleted') : 'created';
  return { path, change, diff: (isSmall ? await hunks(versions) : undefined) ?? tooLarge };
}
