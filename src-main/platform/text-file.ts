import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { WorkbenchError } from './errors';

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
  const bytes = await readFile(file);
  if (isUtf8(bytes)) return bytes.toString();
  throw new WorkbenchError('InvalidEncoding', `${file} is not UTF-8 text.`, {
    hint: 'Save it as UTF-8.',
  });
}
