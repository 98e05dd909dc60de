import { readFileSync, statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { WorkbenchError } from '../platform/errors';
import { fileRevision } from '../platform/revision';

export const MEGABYTE = 1024 * 1024;
const MAX_FILE_BYTES = 1024 * MEGABYTE;
/** Small files are quick to read again, and playing a long run must not fill the memory with them. */
const MOST_FILES = 64;

/** The bytes that the typed arrays in a value hold, with a little for everything else. */
export function sizeInMemory(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength + 100;
  if (typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce((total: number, item) => total + sizeInMemory(item), 50);
}

/** In one piece, which is faster; the compute process has nothing else to do meanwhile. */
export function readBounded(file: string): Buffer {
  const stats = statSync(file);
  if (!stats.isFile()) {
    throw new WorkbenchError('NotAFile', `${file} is not a file.`, {
      hint: 'Name a mesh or result file.',
    });
  }
  if (stats.size > MAX_FILE_BYTES) {
    throw new WorkbenchError('TooLarge', `${file} is over the limit of 1 GB.`, {
      status: 413,
      hint: 'Use a coarser mesh, or write fewer variables.',
    });
  }
  return readFileSync(file);
}

/** Parses a file once for each of its revisions, and keeps the latest within a budget of bytes. */
export class FileCache<Parsed> {
  private readonly entries: LRUCache<string, { revision: string; parsed: Parsed }>;

  constructor(
    private readonly parse: (bytes: Buffer, file: string) => Parsed,
    maxBytes: number,
  ) {
    this.entries = new LRUCache({
      max: MOST_FILES,
      maxSize: maxBytes,
      // A file over the budget is still kept, alone, since it costs the most to read again.
      sizeCalculation: (entry) => Math.min(maxBytes, sizeInMemory(entry)),
    });
  }

  read(file: string): Promise<Parsed> {
    return this.readJoined(file, [file], () => this.parse(readBounded(file), file));
  }

  /** Keeps under one file's name what `join` makes of several, until any of them changes. */
  async readJoined(file: string, sources: string[], join: () => Parsed): Promise<Parsed> {
    // Taken before reading: a file that changes meanwhile is then read again next time.
    const revision = (await Promise.all(sources.map(fileRevision))).join();
    const cached = this.entries.get(file);
    if (cached?.revision === revision) return cached.parsed;
    this.entries.delete(file);
    const parsed = join();
    this.entries.set(file, { revision, parsed });
    return parsed;
  }
}
