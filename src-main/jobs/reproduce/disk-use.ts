import { lstat, readdir } from 'node:fs/promises';
import path from 'node:path';

export interface DiskUse {
  bytes: number;
  checkpoint_bytes: number;
}

/** Links are not followed, and what a running job removes meanwhile counts as nothing. */
async function addFolder(folder: string, use: DiskUse): Promise<DiskUse> {
  const names = await readdir(folder).catch(() => []);
  const files = names.map((name) => path.join(folder, name));
  const found = await Promise.all(files.map((file) => lstat(file).catch(() => undefined)));
  for (const [index, stats] of found.entries()) {
    if (stats?.isDirectory()) await addFolder(files[index], use);
    if (!stats?.isFile()) continue;
    use.bytes += stats.size;
    if (files[index].endsWith('.rest')) use.checkpoint_bytes += stats.size;
  }
  return use;
}

/** These run in the compute process. */
export const diskTasks = {
  async measureFolders({ folders }: { folders: string[] }): Promise<DiskUse[]> {
    const uses: DiskUse[] = [];
    for (const folder of folders) {
      uses.push(await addFolder(folder, { bytes: 0, checkpoint_bytes: 0 }));
    }
    return uses;
  },
};

export type DiskTasks = typeof diskTasks;
