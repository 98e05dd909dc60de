import { existsSync } from 'node:fs';
import { z } from 'zod';
import { describePage, pageArguments } from '../platform/arguments';
import { defineCommand } from '../platform/command';
import type { Compute } from '../platform/compute-process';
import { WorkbenchError } from '../platform/errors';
import { findLines, readLines, readTail } from '../platform/log-file';
import type { PathPolicy } from '../platform/paths';
import { resultRecordSchema, type ResultRecord } from '../results/index-schema';
import type { ResultTasks } from '../results/tasks';
import { artifactArguments, artifactPageSchema, listArtifacts, readArtifact } from './artifacts';
import { jobIdArgument } from './commands';
import { readDesignResult } from './design/result';
import { designResultSchema } from './design/schema';
import type { Jobs } from './jobs';
import { logOfRank } from './mpi';
import { jobEventSchema, jobStatusSchema } from './schema';
import { staleWarnings } from './staleness';

const MAX_SUMMARIZED_FILES = 20;

const finalResultSchema = resultRecordSchema.extend({
  variables: z.array(
    z.object({
      name: z.string(),
      association: z.string(),
      components: z.number(),
      min: z.number().nullable().describe('Of the magnitude, for a vector'),
      max: z.number().nullable(),
      non_finite_count: z.number(),
    }),
  ),
});

function lastFrame(records: ResultRecord[]): ResultRecord[] {
  const own = records.filter(({ source }) => source === 'workbench');
  const last = own.at(-1);
  return own.filter(({ stage, step }) => stage === last?.stage && step === last?.step);
}

export function jobOutputCommands(jobs: Jobs, compute: Compute<ResultTasks>, paths: PathPolicy) {
  const logs = defineCommand({
    name: 'job_logs',
    description: "The last lines of a job's log, or the log from a byte offset.",
    toolset: 'jobs',
    core: true,
    effect: 'read',
    input: z.object({
      ...jobIdArgument,
      tail: z.int().min(0).max(10_000).default(100),
      grep: z.string().optional().describe('Only lines that hold this text, in any case'),
      offset: z.int().min(0).optional().describe('The last next_offset, for what is new'),
      rank: z.int().min(0).default(0),
    }),
    output: z.object({
      job_id: z.string(),
      log: z.string(),
      next_offset: z.number(),
      size: z.number(),
    }),
    async handler({ job_id, tail, grep, offset, rank }) {
      const { files, meta } = jobs.get(job_id);
      const file = logOfRank(files, meta, rank);
      if (rank > 0 && !existsSync(file)) return { job_id, log: '', next_offset: 0, size: 0 };
      if (offset !== undefined && !grep) {
        const { text, nextOffset, size } = await readLines(file, offset);
        return { job_id, log: text, next_offset: nextOffset, size };
      }
      const { text, size } = await readTail(file, tail);
      const log = grep ? await findLines(file, grep, tail) : text;
      return { job_id, log, next_offset: size, size };
    },
  });

  const events = defineCommand({
    name: 'get_job_events',
    description: "A job's events from number `since`: steps with their convergence, result files.",
    toolset: 'jobs',
    effect: 'read',
    input: z.object({
      ...jobIdArgument,
      since: z.int().min(0).default(0),
      limit: pageArguments(100).limit,
    }),
    output: z.object({
      job_id: z.string(),
      state: jobStatusSchema.shape.state,
      events: z.array(jobEventSchema),
      next_since: z.number(),
      truncated: z.boolean(),
    }),
    verbatim: ['values'],
    async handler({ job_id, since, limit }) {
      const job = jobs.get(job_id);
      await job.refresh();
      const { state } = job.meta;
      const page = await job.ledger.events(since, limit);
      const next_since = since + page.length;
      const truncated = next_since < job.ledger.eventCount;
      return { job_id, state, events: page, next_since, truncated };
    },
  });

  const result = defineCommand({
    name: 'get_job_result',
    description:
      "An ended job's outcome, with its last Float64 result files, their ranges and any eigenvalues, outputs, derivatives and adaptation (read `met`).",
    toolset: 'jobs',
    core: true,
    effect: 'read',
    input: z.object(jobIdArgument),
    output: jobStatusSchema.extend({
      max_iterations_in_a_step: z.number(),
      eigenvalues: z.array(z.number()).nullable(),
      results: z.array(finalResultSchema).describe('One for each mesh, or for each of 20 modes'),
      ...designResultSchema.shape,
    }),
    verbatim: ['unconverged_steps', 'eigenvalues'],
    async handler({ job_id }) {
      const job = jobs.get(job_id);
      const status = await job.freshStatus();
      if (!status.outcome) {
        throw new WorkbenchError('JobNotFinished', `Job ${job_id} is still ${status.state}.`, {
          status: 409,
          hint: 'Wait for it with job_status and wait_seconds.',
        });
      }
      const records = lastFrame(await job.ledger.records()).slice(0, MAX_SUMMARIZED_FILES);
      const summarize = async (record: ResultRecord) => {
        const { variables } = await compute.run('summarizeResult', { file: record.file });
        return { ...record, variables };
      };
      return {
        ...status,
        warnings: [...staleWarnings(status), ...status.warnings],
        max_iterations_in_a_step: job.ledger.maxIterations,
        eigenvalues: job.ledger.eigenvalues?.values ?? null,
        results: await Promise.all(records.map(summarize)),
        ...(await readDesignResult(job.files)),
      };
    },
  });

  const artifact = defineCommand({
    name: 'get_job_artifact',
    description: 'Read a file that a job produced, or list them if no name is given.',
    toolset: 'jobs',
    effect: 'read',
    input: z.object({
      ...jobIdArgument,
      ...artifactArguments,
    }),
    output: artifactPageSchema.extend({ job_id: z.string() }),
    async handler({ job_id, name, offset, max_bytes }) {
      const job = jobs.get(job_id);
      await job.refresh();
      if (name === undefined) {
        const all = await listArtifacts(job);
        const page = describePage(all.length, offset, 200);
        return { job_id, artifacts: all.slice(offset, offset + 200), ...page };
      }
      paths.resolve(name, job.meta.case_dir);
      return { job_id, ...(await readArtifact(job, name, offset, max_bytes)) };
    },
  });

  return [logs, events, result, artifact] as const;
}
