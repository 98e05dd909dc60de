import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { LRUCache } from 'lru-cache';
import { fileRevision } from './revision';

const hashes = new LRUCache<string, string>({ max: 1000 });

async function hashFile(file: string): Promise<string> {
  const key = `${await fileRevision(file)} ${file}`;
  const known = hashes.get(key);
  if (known) return known;
  const hash = createHash('sha256');
  await pipeline(createReadStream(file, { highWaterMark: 1 << 20 }), hash);
  const digest = hash.digest('hex');
  hashes.set(key, digest);
  return digest;
}

/** These run in the compute process. */
export const fileTasks = {
  async hashFiles({ files }: { files: string[] }): Promise<string[]> {
    const digests: string[] = [];
    for (const file of files) digests.push(await hashFile(file));
    return digests;
  },
};

export type FileTasks = typeof fileTasks;
