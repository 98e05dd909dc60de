import { z } from 'zod';
import { actorSchema } from '../platform/command';
import { errorSchema } from '../platform/errors';
import { resultRecordSchema } from '../results/index-schema';
import { adaptationStepSchema } from './design/schema';
import { checkpointRecordSchema } from './reproduce/schema';
import { slurmStatusSchema } from './slurm/schema';

export const jobStateSchema = z.enum(['queued', 'running', 'succeeded', 'failed', 'cancelled']);

const jobProgressSchema = z.object({
  current_step: z.number().nullable(),
  current_time: z.number().nullable(),
  end_time: z.number().nullable(),
  fraction: z.number().nullable().describe('Of the simulated time, from 0 to 1'),
  num_steps_seen: z.number(),
  num_not_converged: z.number(),
  num_results: z.number().describe('Float64 result files written so far'),
  num_checkpoints: z.number(),
  num_events: z.number().describe('The `since` that get_job_events has reached'),
  errors_detected: z.array(z.string()),
});

/** Both are absent for a run that has no record of its inputs. */
export const freshnessSchema = z.object({
  stale: z.boolean().optional().describe("The case's files no longer hold what was run"),
  changed_inputs: z.array(z.string()).optional().describe('Those that differ, or are gone'),
});

export const jobStatusSchema = z.object({
  job_id: z.string(),
  state: jobStateSchema,
  outcome: z
    .enum(['converged', 'not_converged', 'unchecked', 'failed', 'cancelled'])
    .nullable()
    .describe('Null until the end. Rely on the numbers only if it is `converged`'),
  converged: z.boolean().nullable().describe('Whether every step so far converged'),
  accuracy_met: z.boolean().optional().describe('Of adapt_tolerance, once adapting has ended'),
  unconverged_steps: z.array(z.number()).describe('The first 100'),
  summary: z.string().describe('The status in one sentence'),
  warnings: z.array(z.string()),
  error: errorSchema.nullable().describe('The cause of a failure, in one line, with a hint'),
  case_dir: z.string().describe('Where the solver runs: the copy, for an isolated job'),
  source_case_dir: z.string().describe('The case that was asked for'),
  parameters_file: z.string(),
  script: z.string().nullable(),
  isolated: z.boolean(),
  actor: actorSchema,
  pid: z.number().nullable(),
  slurm: slurmStatusSchema.optional().describe('Once Slurm has the job'),
  returncode: z.number().nullable().describe('Negative: the signal that ended the solver'),
  created_at: z.number().describe('Seconds since 1970'),
  started_at: z.number().nullable(),
  finished_at: z.number().nullable(),
  elapsed_seconds: z.number(),
  analysis_type: z.string().nullable(),
  extra: z.record(z.string(), z.unknown()),
  progress: jobProgressSchema,
  ...freshnessSchema.shape,
  log_tail: z.string().optional().describe('On failure'),
});

/** How one step went, in a job or a session. */
export const solvedStepSchema = z.object({
  step: z.number(),
  time: z.number(),
  converged: z.boolean(),
  reason: z.string().optional().describe('Why it did not converge'),
  iterations: z.number().nullable(),
  residual_norm: z.number().nullable(),
  residual_ratio: z.number().nullable(),
  wall_seconds: z.number(),
});

/** What the solver reports, one JSON object a line, in the job's events.jsonl. */
export const solverEventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('started'),
    stage: z.number(),
    analysis_class: z.string(),
    start_time: z.number(),
    end_time: z.number(),
    nodes: z.number(),
    elements: z.number(),
  }),
  solvedStepSchema.extend({
    type: z.literal('step'),
    stage: z.number(),
    coupling_iterations: z.number().optional().describe('In FSI and CoSimulation'),
    sdof: z
      .record(z.string(), z.record(z.string(), z.number().nullable()))
      .optional()
      .describe('The state of each solver that has one degree of freedom and no mesh'),
  }),
  resultRecordSchema.extend({ type: z.literal('result') }),
  checkpointRecordSchema.extend({ type: z.literal('checkpoint') }),
  z.object({
    type: z.literal('eigenvalues'),
    kind: z.enum(['vibration', 'buckling']),
    values: z.array(z.number()),
  }),
  adaptationStepSchema.extend({ type: z.literal('adaptation') }),
  z.object({ type: z.literal('accuracy'), met: z.boolean(), summary: z.string() }),
  z.object({ type: z.literal('warning'), message: z.string() }),
  z.object({ type: z.literal('diverged'), step: z.number(), variable: z.string() }),
  z.object({
    type: z.literal('error'),
    exception: z.string(),
    message: z.string(),
    module: z.string().optional(),
    refusal: z.object({ type: z.string(), hint: z.string() }).optional(),
    source_line: z.string().optional(),
    rank: z.number().optional().describe('The first that failed, in an MPI run'),
  }),
  z.object({ type: z.literal('finished'), stage: z.number() }),
]);

export const jobEventSchema = z.intersection(z.object({ sequence: z.number() }), solverEventSchema);

export type Freshness = z.infer<typeof freshnessSchema>;
export type JobState = z.infer<typeof jobStateSchema>;
export type JobProgress = z.infer<typeof jobProgressSchema>;
export type JobStatus = z.infer<typeof jobStatusSchema>;
export type SolverEvent = z.infer<typeof solverEventSchema>;
export type JobEvent = z.infer<typeof jobEventSchema>;

export function hasEnded(state: JobState): boolean {
  return state !== 'queued' && state !== 'running';
}

declare module '../platform/events' {
  interface EventPayloads {
    'job.created': JobStatus;
    /** At most a few times a second while it runs, and at once when it ends. */
    'job.updated': JobStatus;
  }
}
