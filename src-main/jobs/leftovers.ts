import { readdir } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { endGroup, isAlive, isStrangersGroup, type ProcessIdentity } from '../platform/processes';
import { readStoredJson } from '../platform/stored-json';
import type { JobFiles } from './job-files';

const rankProcessSchema = z.object({
  pid: z.number(),
  started: z.string(),
  host: z.string(),
});

/** Most launchers put each rank in a group of its own, which the job's signals miss. */
async function endRanks(files: JobFiles): Promise<void> {
  const names = await readdir(files.ranks).catch(() => []);
  for (const name of names.filter((one) => one.endsWith('.process'))) {
    const file = path.join(files.ranks, name);
    const rank = await readStoredJson(file, rankProcessSchema).catch(() => undefined);
    if (rank?.host === hostname() && isAlive(rank)) await endGroup(rank, 0);
  }
}

/** Ends what a lost supervisor left running, and nothing that has come by its pid since. */
export async function endLeftovers(supervisor: ProcessIdentity, files: JobFiles): Promise<void> {
  if (!isStrangersGroup(supervisor, files.folder)) await endGroup(supervisor, 0);
  await endRanks(files);
}
