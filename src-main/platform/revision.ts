import { stat } from 'node:fs/promises';
import { errorCode } from './errors';

export const ABSENT_REVISION = 'absent';

/** Changes whenever the file does, and costs no read. */
export async function fileRevision(file: string): Promise<string> {
  try {
    const { ino, size, mtimeNs, ctimeNs } = await stat(file, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].map((part) => part.toString(36)).join('-');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return ABSENT_REVISION;
    throw error;
  }
}
