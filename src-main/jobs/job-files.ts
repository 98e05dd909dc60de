import path from 'node:path';
import { z } from 'zod';
import type { AnalysisEntry } from '../cases/analysis-entry';
import { actorSchema } from '../platform/command';
import { errorSchema } from '../platform/errors';
import type { DesignPlan } from './design/schema';
import { executionSchema, type Execution } from './execution';
import type { MpiLaunch } from './mpi';
import { waitingSchema, type QueueRequest } from './queue';
import type { Resumption } from './reproduce/schema';
import { jobStateSchema } from './schema';
import { slurmStatusSchema } from './slurm/schema';

export const JOB_ID = /^\d{8}-\d{6}-[\da-f]{6}$/;

export function jobFiles(folder: string) {
  return {
    folder,
    meta: path.join(folder, 'meta.json'),
    manifest: path.join(folder, 'manifest.json'),
    log: path.join(folder, 'stdout.log'),
    events: path.join(folder, 'events.jsonl'),
    cancelRequest: path.join(folder, 'cancel'),
    design: path.join(folder, 'design.json'),
    ranks: path.join(folder, 'ranks'),
    snapshot: path.join(folder, 'snapshot'),
    execution: path.join(folder, 'execution'),
  };
}

export type JobFiles = ReturnType<typeof jobFiles>;

/** The service writes meta.json first, then only the supervisor does for as long as it lives. */
export const jobMetaSchema = z.looseObject({
  version: z.literal(1),
  job_id: z.string(),
  state: jobStateSchema,
  actor: actorSchema,
  case_dir: z.string(),
  source_case_dir: z.string(),
  parameters_file: z.string(),
  script: z.string().nullable(),
  isolated: z.boolean(),
  executor: executionSchema.shape.executor,
  analysis_type: z.string().nullable(),
  warnings: z.array(z.string()),
  extra: z.record(z.string(), z.unknown()),
  created_at: z.number(),
  started_at: z.number().nullable(),
  finished_at: z.number().nullable(),
  pid: z.number().nullable(),
  pid_started: z.string().nullable(),
  waiting: waitingSchema.nullish().describe('While other jobs hold the cores'),
  slurm: slurmStatusSchema.optional(),
  cancelled_outside: z.boolean().optional(),
  returncode: z.number().nullable(),
  error: errorSchema.optional().describe('When the job failed outside the solver'),
});

export type JobMeta = z.infer<typeof jobMetaSchema>;

/** What was run, with what, on which inputs. The supervisor and the runner work from it. */
export interface JobManifest extends Execution {
  version: 1;
  job_id: string;
  created_at: number;
  workbench_version: string;
  original_case_dir: string;
  execution_case_dir: string;
  parameters_file: string;
  isolate: boolean;
  script: string | null;
  entry: AnalysisEntry | null;
  omp_threads: number;
  queue?: QueueRequest;
  mpi?: MpiLaunch;
  command: string[];
  kratos_version: string;
  kratos_fingerprint: string;
  environment: Record<string, string>;
  input_hashes: Record<string, string>;
  /** Files from outside the case, with their place in the snapshot. */
  external_inputs: Record<string, string>;
  design?: DesignPlan;
  resume?: Resumption;
  results_dir: string;
  events_file: string;
  log_file: string;
}

/** What a job's meta.json says until its supervisor starts. */
export const NOT_STARTED = {
  started_at: null,
  finished_at: null,
  pid: null,
  pid_started: null,
  returncode: null,
} satisfies Partial<JobMeta>;
