import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';

/** Where the workbench keeps its own data. */
export function homeFolder(environment: NodeJS.ProcessEnv = process.env): string {
  return path.resolve(
    environment.KRATOS_WORKBENCH_HOME || path.join(homedir(), '.kratos-workbench'),
  );
}

/** For files that are of no use once the service has ended; the next one empties it. */
export function scratchFolder(home: string): string {
  return path.join(home, 'service.tmp');
}

export async function withScratchFolder<Result>(
  home: string,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  await mkdir(scratchFolder(home), { recursive: true });
  const folder = await mkdtemp(path.join(scratchFolder(home), 'work-'));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
