// A study's variant is a job that stays queued, with no process, until its coordinator releases it.
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { stringAt } from '../platform/json';
import type { JobFiles, JobMeta } from './job-files';

export function studyOf(meta: JobMeta): string | null {
  return stringAt(meta.extra, 'study_id');
}

/** Exists once the variant's inputs are whole, and so from just before its launch. */
export function releaseMark({ folder }: JobFiles): string {
  return path.join(folder, 'released');
}

/** It waits for as long as it takes, unless it is cancelled and no supervisor can be on its way. */
export function awaitsCoordinator(files: JobFiles, startSeconds: number): boolean {
  if (!existsSync(files.cancelRequest)) return true;
  const released = statSync(releaseMark(files), { throwIfNoEntry: false });
  return !!released && Date.now() < released.mtimeMs + startSeconds * 1000;
}
