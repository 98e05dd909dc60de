import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { isObject } from '../platform/json';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';
import { stageOutputSchema, type StageOutput } from './schema';
import { hashFiles, type PipelineServices } from './services';

const OUTPUT_FILE = 'results.json';

const entrySchema = z.object({
  version: z.literal(1),
  run_id: z.string(),
  folder: z.string(),
  job_id: z.string().optional(),
  study_id: z.string().optional(),
  digest: z.string(),
});

export type CacheEntry = z.infer<typeof entrySchema>;

/** The order of keys does not count. */
export function hashOf(value: unknown): string {
  const text = JSON.stringify(value, (_key, member: unknown) => {
    if (!isObject(member)) return member;
    return Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return createHash('sha256').update(text).digest('hex');
}

export function readOutput(folder: string): Promise<StageOutput | undefined> {
  return readStoredJson(path.join(folder, OUTPUT_FILE), stageOutputSchema);
}

export function writeOutput(folder: string, output: StageOutput): Promise<void> {
  return writeStoredJson(path.join(folder, OUTPUT_FILE), { version: 1, ...output });
}

export async function filesOf(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && !entry.name.startsWith('.'));
  return files.map(({ name }) => name).sort();
}

/** Remembers where the files of each stage that succeeded are, by the hash of its inputs. */
export class StageCache {
  constructor(private readonly services: PipelineServices) {}

  /** The hash of all that a stage produced. */
  async digest(folder: string): Promise<string> {
    const files = (await filesOf(folder)).map((name) => path.join(folder, name));
    return hashOf(await hashFiles(this.services, files));
  }

  /** Nothing, if its files have been changed or its jobs deleted since. */
  async find(key: string): Promise<{ entry: CacheEntry; output: StageOutput } | undefined> {
    try {
      const entry = await readStoredJson(this.fileOf(key), entrySchema);
      if (!entry || (await this.digest(entry.folder)) !== entry.digest) return undefined;
      const output = await readOutput(entry.folder);
      for (const { job_id } of output?.rows ?? []) this.services.jobs.get(job_id);
      return output && { entry, output };
    } catch {
      return undefined;
    }
  }

  async keep(key: string, made: Omit<CacheEntry, 'version' | 'digest'>): Promise<void> {
    const entry: CacheEntry = { version: 1, ...made, digest: await this.digest(made.folder) };
    await writeStoredJson(this.fileOf(key), entry, { fsync: false });
  }

  private fileOf(key: string): string {
    return path.join(this.services.home, 'pipelines', 'cache', `${key}.json`);
  }
}
