import { z } from 'zod';
import type { Cases } from '../../cases/cases';
import { describePage, pageArguments, pageSchema, waitArgument } from '../../platform/arguments';
import { defineCommand } from '../../platform/command';
import type { Compute } from '../../platform/compute-process';
import type { FileTasks } from '../../platform/file-tasks';
import { jobIdArgument, statusAfterWait } from '../commands';
import type { Jobs } from '../jobs';
import { jobStatusSchema } from '../schema';
import { describeCheckpoint, findCheckpoint } from './checkpoints';
import { configureCheckpointsCommand } from './configure';
import { cannotReplay, planReplay, prepareReplay } from './replay';
import { planResume } from './resume';
import { checkpointSchema } from './schema';

export function reproduceCommands(jobs: Jobs, cases: Cases, compute: Compute<FileTasks>) {
  const rerun = defineCommand({
    name: 'job_rerun',
    description:
      'Run an isolated job again as a new job: the same inputs, threads, ranks and executor, ' +
      'whatever has happened to the case since. Refused if its snapshot or Kratos has changed.',
    toolset: 'jobs',
    effect: 'write',
    input: z.object({ ...jobIdArgument, wait_seconds: waitArgument(0) }),
    output: jobStatusSchema,
    verbatim: ['unconverged_steps'],
    async handler({ job_id, wait_seconds }, context) {
      const source = jobs.get(job_id);
      const kratos = await cases.services.kratos.require(context);
      const replay = await planReplay(source, kratos, compute);
      const job = await jobs.startPrepared(kratos, (files) =>
        prepareReplay(replay, files, context.actor, compute, { rerun_of: job_id }),
      );
      return statusAfterWait(job, wait_seconds, context);
    },
  });

  const checkpoints = defineCommand({
    name: 'job_checkpoints',
    description: 'The restart files that a job has saved, oldest first, deleted ones included.',
    toolset: 'jobs',
    effect: 'read',
    input: z.object({ ...jobIdArgument, ...pageArguments(200) }),
    output: pageSchema.extend({ job_id: z.string(), checkpoints: z.array(checkpointSchema) }),
    async handler({ job_id, offset, limit }) {
      const job = jobs.get(job_id);
      await job.refresh();
      const records = job.ledger.checkpoints;
      const page = records.slice(offset, offset + limit);
      return {
        job_id,
        ...describePage(records.length, offset, limit),
        checkpoints: await Promise.all(page.map((one) => describeCheckpoint(job, one, compute))),
      };
    },
  });

  const resume = defineCommand({
    name: 'job_resume',
    description:
      'Go on from a checkpoint of an ended, isolated job, as a new job. It is compared with the ' +
      'steps that the first run made after the checkpoint, and fails if it does not repeat them.',
    toolset: 'jobs',
    effect: 'write',
    input: z.object({
      ...jobIdArgument,
      checkpoint: z.string().min(1).describe('A path or label from job_checkpoints, or "latest"'),
      end_time: z.number().nullish().describe("By default the first run's"),
      wait_seconds: waitArgument(0),
    }),
    output: jobStatusSchema,
    verbatim: ['unconverged_steps'],
    async handler({ job_id, checkpoint, end_time, wait_seconds }, context) {
      const source = jobs.get(job_id);
      await source.refresh();
      if (!source.hasEnded) {
        const hint = 'Wait for it with job_status, or end it with job_cancel.';
        throw cannotReplay('JobInUse', `Job ${job_id} is ${source.meta.state}.`, hint);
      }
      const kratos = await cases.services.kratos.require(context);
      const whole = await planReplay(source, kratos, compute);
      const replay = await planResume(whole, findCheckpoint(source, checkpoint), end_time, compute);
      const job = await jobs.startPrepared(kratos, (files) =>
        prepareReplay(replay, files, context.actor, compute, { resume_of: job_id }),
      );
      return statusAfterWait(job, wait_seconds, context);
    },
  });

  return [rerun, configureCheckpointsCommand(cases), checkpoints, resume] as const;
}
