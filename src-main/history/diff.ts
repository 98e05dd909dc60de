import { readFile, stat } from 'node:fs/promises';
import { structuredPatch } from 'diff';
import type { FileDiff } from './schema';

const MAX_COMPARED_BYTES = 512 * 1024;
const MAX_DIFF_CHARACTERS = 20_000;
const DIFF_TIMEOUT_MS = 100;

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
  const options = { context: 3, timeout: DIFF_TIMEOUT_MS };
  const patch = structuredPatch('', '', old, now, undefined, undefined, options);
  const text = patch?.hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines.map((line) => line.replace(/\r$/, '')),
    ])
    .join('\n');
  if (text === undefined || text.length <= MAX_DIFF_CHARACTERS) return text;
  const rest = text.length - MAX_DIFF_CHARACTERS;
  return `${text.slice(0, MAX_DIFF_CHARACTERS)}\n@@ ${rest} more characters are not shown @@`;
}

export async function describeChange(path: string, versions: Versions): Promise<FileDiff> {
  const [oldSize, newSize] = await Promise.all([sizeOf(versions.before), sizeOf(versions.after)]);
  const isSmall = Math.max(oldSize, newSize) <= MAX_COMPARED_BYTES;
  const tooLarge = `@@ Too large to compare: ${oldSize} bytes before, ${newSize} after @@`;
  const change = versions.before ? (versions.after ? 'modified' : 'deleted') : 'created';
  return { path, change, diff: (isSmall ? await hunks(versions) : undefined) ?? tooLarge };
}
