import { z } from 'zod';
import { describePage, pageArguments, pageSchema, pathArgument } from '../platform/arguments';
import { defineCommand } from '../platform/command';
import type { Compute } from '../platform/compute-process';
import { WorkbenchError } from '../platform/errors';
import type { Shown } from '../results/source';
import type { LoggedStep, LogTasks } from './convergence-log';
import type { Jobs } from './jobs';
import type { solvedStepSchema } from './schema';

const EVENTS_AT_ONCE = 1000;

const criterionSchema = z.object({
  name: z.string(),
  ratios: z.array(z.number().nullable()).describe('By iteration; null if not finite'),
  tolerance: z.number().nullable(),
});

const stepSchema = z.object({
  step: z.number(),
  time: z.number().nullable(),
  stage: z.number().optional(),
  iterations: z.number().describe('Of the coupling, in a coupled run; 0 if unknown'),
  residual_ratios: z.array(z.number()).describe("Each that the log has, or else the step's last"),
  criteria: z.array(criterionSchema).optional(),
  converged: z.boolean().nullable().describe('Null if a bare log does not tell'),
  reason: z.string().optional(),
});

type Step = z.infer<typeof stepSchema>;
type Solved = z.infer<typeof solvedStepSchema> & { stage?: number; coupling_iterations?: number };

interface Dependencies {
  jobs: Jobs;
  compute: Compute<LogTasks>;
  sessionSteps(sessionId: string): Solved[];
  sessionLog(sessionId: string): string;
  shown(): Shown | undefined;
}

/** The solver's own verdicts count. The log only adds the ratios of earlier iterations. */
function fromSolver(solved: Solved[], logged: (LoggedStep | undefined)[] = []): Step[] {
  return solved.map((one, i) => {
    const { step, time, stage, converged, reason, residual_ratio: last } = one;
    const printed = logged[i]?.step === step ? logged[i] : undefined;
    const ratios = printed?.residual_ratios ?? [];
    return {
      step,
      time,
      stage,
      iterations: one.coupling_iterations ?? one.iterations ?? 0,
      residual_ratios: ratios.length > 0 || last === null ? ratios : [last],
      criteria: printed?.criteria ?? [],
      converged,
      reason,
    };
  });
}

async function ofJob(id: string, { jobs, compute }: Dependencies) {
  const job = jobs.get(id);
  const { progress, warnings, state } = await job.freshStatus();
  const solved: Solved[] = [];
  for (let since = 0; since < job.ledger.eventCount; since += EVENTS_AT_ONCE) {
    const events = await job.ledger.events(since, EVENTS_AT_ONCE);
    solved.push(...events.filter((event) => event.type === 'step'));
  }
  const hasLog = state !== 'queued' && solved.length > 0;
  const log = hasLog ? await compute.run('readConvergenceLog', { file: job.files.log }) : undefined;
  return { steps: fromSolver(solved, log?.steps), errors: progress.errors_detected, warnings };
}

async function ofSession(id: string, deps: Dependencies) {
  const solved = [...deps.sessionSteps(id)];
  const log = await deps.compute.run('readConvergenceLog', { file: deps.sessionLog(id) });
  // The log also holds the attempts that a rewind has dropped.
  const keyOf = ({ step, time }: Pick<Step, 'step' | 'time'>) => `${step} ${time?.toPrecision(12)}`;
  const latest = new Map(log.steps.map((attempt) => [keyOf(attempt), attempt]));
  const logged = solved.map((one) => latest.get(keyOf(one)));
  return { steps: fromSolver(solved, logged), errors: [], warnings: [] };
}

async function ofLog(file: string, { compute }: Dependencies) {
  const { steps, errors } = await compute.run('readConvergenceLog', { file });
  const untold = steps.filter(({ converged }) => converged === null).length;
  const warnings = [];
  if (steps.length === 0) warnings.push('The file has no steps. Is it the output of a Kratos run?');
  if (untold > 0) {
    warnings.push(
      `The log does not tell whether ${untold} of ${steps.length} steps converged. A linear analysis prints nothing, nor does one with echo_level 0. A job_id tells for certain.`,
    );
  }
  return { steps, errors, warnings };
}

export function convergenceCommand(deps: Dependencies) {
  async function read(given: {
    job_id?: string | null;
    session_id?: string | null;
    log_file?: string | null;
  }) {
    const count = [given.job_id, given.session_id, given.log_file].filter(Boolean).length;
    const { job_id, session_id } = (count === 0 && deps.shown()) || given;
    if (count <= 1) {
      if (given.log_file) return ofLog(given.log_file, deps);
      if (session_id) return ofSession(session_id, deps);
      if (job_id) return ofJob(job_id, deps);
    }
    throw new WorkbenchError('InvalidArguments', `One run must be named, not ${count}.`, {
      hint: 'Give one of job_id, session_id and log_file.',
    });
  }

  return defineCommand({
    name: 'results_convergence',
    description:
      "Each step's iterations, residual ratios and convergence, of a job, a session or any Kratos log.",
    toolset: 'results',
    effect: 'read',
    input: z.object({
      job_id: z.string().min(1).nullish(),
      session_id: z.string().min(1).optional(),
      log_file: pathArgument.nullish(),
      by_criterion: z.boolean().default(false).describe('Adds ratios and tolerance of each'),
      ...pageArguments(10_000),
    }),
    output: pageSchema.extend({
      num_steps: z.number(),
      num_converged: z.number(),
      num_not_converged: z.number(),
      max_iterations_in_a_step: z.number(),
      steps: z.array(stepSchema),
      current_step: z.number().nullable(),
      current_time: z.number().nullable(),
      num_steps_seen: z.number(),
      errors_detected: z.array(z.string()),
      warnings: z.array(z.string()),
    }),
    paths: ['log_file'],
    verbatim: ['residual_ratios', 'ratios'],
    async handler({ offset, limit, by_criterion, ...given }) {
      const { errors, warnings, ...found } = await read(given);
      const steps: Step[] = found.steps;
      return {
        num_steps: steps.length,
        num_converged: steps.filter(({ converged }) => converged === true).length,
        num_not_converged: steps.filter(({ converged }) => converged === false).length,
        max_iterations_in_a_step: steps.reduce((most, one) => Math.max(most, one.iterations), 0),
        steps: steps
          .slice(offset, offset + limit)
          .map(({ criteria, ...step }) => (by_criterion ? { ...step, criteria } : step)),
        ...describePage(steps.length, offset, limit),
        current_step: steps.at(-1)?.step ?? null,
        current_time: steps.at(-1)?.time ?? null,
        num_steps_seen: steps.length,
        errors_detected: errors,
        warnings,
      };
    },
  });
}
