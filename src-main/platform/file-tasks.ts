import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';

/** These run in the compute process. */
export const fileTasks = {
  async hashFiles({ files }: { files: string[] }): Promise<string[]> {
    const hashes: string[] = [];
    for (const file of files) {
      const hash = createHash('sha256');
      await pipeline(createReadStream(file, { highWaterMark: 1 << 20 }), hash);
      hashes.push(hash.digest('hex'));
    }
    return hashes;
  },
};

export type FileTasks = typeof fileTasks;
