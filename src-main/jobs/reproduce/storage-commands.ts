import { existsSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { z } from 'zod';
import type { Cases } from '../../cases/cases';
import { describePage, pageArguments, pageSchema } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import { WorkbenchError } from '../../platform/errors';
import { isInside, realPath } from '../../platform/paths';
import { jobIdArgument } from '../commands';
import type { Job } from '../job';
import type { Jobs } from '../jobs';
import { studyOf } from '../study-variant';
import type { DiskTasks } from './disk-use';

export interface StorageDependencies {
  jobs: Jobs;
  cases: Cases;
  compute: Compute<DiskTasks>;
  /** Where live sessions run. */
  sessionFolders(): string[];
}

function inUse(message: string, hint: string): WorkbenchError {
  return new WorkbenchError('JobInUse', message, { status: 409, hint });
}

export function storageCommands({ jobs, cases, compute, sessionFolders }: StorageDependencies) {
  async function refuseIfInUse(job: Job): Promise<void> {
    const active = (await jobs.list()).filter(({ hasEnded }) => !hasEnded);
    const { job_id, state } = job.meta;
    if (!job.hasEnded) throw inUse(`Job ${job_id} is ${state}.`, 'End it first, with job_cancel.');
    const study = studyOf(job.meta);
    if (study) {
      const message = `Job ${job_id} is a variant of study ${study}.`;
      throw inUse(message, "The study's results rest on it, so it stays.");
    }
    const used = [
      ...active.map(({ meta }) => meta.case_dir),
      ...sessionFolders(),
      cases.attention.current?.case_dir,
    ].find((folder) => folder && isInside(realPath(job.files.folder), realPath(folder)));
    if (used) {
      throw inUse(`${used} is open as a case, or a solver runs there.`, 'Close or end that first.');
    }
  }

  const remove = defineCommand({
    name: 'job_delete',
    description:
      "Delete an ended job's folder for good: its log, its copy of the case, and the results and " +
      "checkpoints there. Nothing in the case's own folder is touched.",
    toolset: 'jobs',
    effect: 'destructive',
    input: z.object(jobIdArgument),
    output: z.object({
      job_id: z.string(),
      freed_bytes: z.number(),
      kept: z.array(z.string()).describe('Results that a job without isolate left in its case'),
    }),
    async handler({ job_id }, { actor }) {
      const job = jobs.get(job_id);
      const [{ bytes }] = await compute.run('measureFolders', { folders: [job.files.folder] });
      await refuseIfInUse(job);
      await jobs.remove(job, actor);
      const results = String(job.meta.extra.results_dir);
      return { job_id, freed_bytes: bytes, kept: existsSync(results) ? [results] : [] };
    },
  });

  const diskUse = defineCommand({
    name: 'job_disk_use',
    description: "The size of each job's folder, largest first, and of all together.",
    toolset: 'jobs',
    effect: 'read',
    input: z.object({ job_id: z.string().optional().describe('Only this'), ...pageArguments(20) }),
    output: pageSchema.extend({
      total_bytes: z.number(),
      free_bytes: z.number().describe('On the disk that holds the jobs'),
      jobs: z.array(
        z.object({
          job_id: z.string(),
          source_case_dir: z.string(),
          bytes: z.number(),
          checkpoint_bytes: z.number().describe('Part of `bytes`'),
        }),
      ),
    }),
    async handler({ job_id, offset, limit }) {
      const chosen = job_id ? [jobs.get(job_id)] : await jobs.list();
      const folders = chosen.map(({ files }) => files.folder);
      const uses = await compute.run('measureFolders', { folders });
      const sized = chosen
        .map(({ meta }, index) => {
          return { job_id: meta.job_id, source_case_dir: meta.source_case_dir, ...uses[index] };
        })
        .sort((first, second) => second.bytes - first.bytes);
      const disk = await statfs(jobs.folder);
      return {
        total_bytes: uses.reduce((sum, { bytes }) => sum + bytes, 0),
        free_bytes: disk.bavail * disk.bsize,
        jobs: sized.slice(offset, offset + limit),
        ...describePage(sized.length, offset, limit),
      };
    },
  });

  return [remove, diskUse] as const;
}
