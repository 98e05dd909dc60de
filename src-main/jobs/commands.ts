import { z } from 'zod';
import { approvalToRun, caseArguments, entryArguments } from '../cases/commands';
import type { ReadyCases } from '../cases/presets/ready-cases';
import { readyCaseArguments } from '../cases/presets/schema';
import type { MeshServices } from '../meshes/services';
import {
  describePage,
  pageArguments,
  pageSchema,
  pathArgument,
  waitArgument,
} from '../platform/arguments';
import { defineCommand, type CommandContext } from '../platform/command';
import { realPath } from '../platform/paths';
import { waitWithProgress } from '../platform/progress';
import { asksForOutputs, planDesign } from './design/plan';
import { designArguments } from './design/schema';
import { executionSchema } from './execution';
import type { Job } from './job';
import type { Jobs } from './jobs';
import { externalInputsArgument } from './reproduce/external-inputs';
import { jobStateSchema, jobStatusSchema } from './schema';
import { studyOf } from './study-variant';

export const jobIdArgument = { job_id: z.string() };

export async function statusAfterWait(job: Job, seconds: number, context: CommandContext) {
  await waitWithProgress(job.ended, seconds, context, () => job.status.summary);
  return job.freshStatus();
}

export function jobCommands(jobs: Jobs, ready: ReadyCases, meshes: MeshServices) {
  const run = defineCommand({
    name: 'run_simulation',
    description:
      'Check a case and run it as a job that outlives the app. State `succeeded` only means ' +
      'that Kratos ended: rely on the numbers if `outcome` is `converged`, and read `warnings`.',
    toolset: 'jobs',
    core: true,
    effect: 'destructive',
    approval: approvalToRun,
    input: z.object({
      ...caseArguments,
      ...readyCaseArguments.shape,
      ...entryArguments,
      mpi_ranks: z.int().min(1).max(1_000_000).optional().describe('For parallel_type MPI'),
      wait_seconds: waitArgument(0),
      isolate: z.boolean().default(false).describe('Run a copy, so that earlier output stays'),
      ...externalInputsArgument,
      script: pathArgument.optional().describe("Run the case's own script, such as MainKratos.py"),
      ...executionSchema.shape,
      ...designArguments.shape,
    }),
    output: jobStatusSchema,
    paths: ['case_dir'],
    verbatim: ['unconverged_steps'],
    async handler(input, context) {
      const hasDesign = asksForOutputs(input);
      const job = await jobs.start(await ready.kept(input, context), context, async (inspected) =>
        hasDesign ? planDesign(input, inspected, meshes, context) : undefined,
      );
      return statusAfterWait(job, input.wait_seconds, context);
    },
  });

  const status = defineCommand({
    name: 'job_status',
    description: "A job's state, outcome, progress and, if it failed, the cause.",
    toolset: 'jobs',
    core: true,
    effect: 'read',
    input: z.object({ ...jobIdArgument, wait_seconds: waitArgument(0) }),
    output: jobStatusSchema,
    verbatim: ['unconverged_steps'],
    handler: async ({ job_id, wait_seconds }, context) =>
      statusAfterWait(jobs.get(job_id), wait_seconds, context),
  });

  const list = defineCommand({
    name: 'job_list',
    description: 'Jobs, newest first.',
    toolset: 'jobs',
    core: true,
    effect: 'read',
    input: z.object({
      state: jobStateSchema.optional(),
      case_dir: pathArgument.optional().describe("Only this case's"),
      variants: z.boolean().default(true).describe('Also those of studies'),
      ...pageArguments(20),
    }),
    output: pageSchema.extend({ jobs: z.array(jobStatusSchema) }),
    paths: ['case_dir'],
    verbatim: ['unconverged_steps'],
    async handler({ state, case_dir, variants, offset, limit }) {
      const folder = case_dir && realPath(case_dir);
      const matching = (await jobs.list())
        .filter(({ meta }) => variants || !studyOf(meta))
        .filter(({ meta }) => !state || meta.state === state)
        .filter(({ meta }) => !folder || realPath(meta.source_case_dir) === folder);
      const page = matching.slice(offset, offset + limit);
      await Promise.allSettled(page.flatMap((job) => [job.refresh(), job.inputs.check()]));
      return {
        jobs: page.map((job) => job.status),
        ...describePage(matching.length, offset, limit),
      };
    },
  });

  const cancel = defineCommand({
    name: 'job_cancel',
    description: "End a job's processes, by force after 5 s. Its results so far stay.",
    toolset: 'jobs',
    core: true,
    effect: 'destructive',
    input: z.object(jobIdArgument),
    output: jobStatusSchema,
    verbatim: ['unconverged_steps'],
    async handler({ job_id }) {
      const job = jobs.get(job_id);
      await job.cancel();
      return job.freshStatus();
    },
  });

  return [run, status, list, cancel] as const;
}
