import { diagnose } from '../kratos/diagnosis';
import { nowSeconds } from '../platform/clock';
import type { ErrorDescription } from '../platform/errors';
import { describeExit } from '../platform/processes';
import type { JobMeta } from './job-files';
import type { Ledger } from './ledger';
import { describeWait } from './queue';
import { hasEnded, type JobProgress, type JobStatus } from './schema';
import { describeSlurmWait, slurmWarnings } from './slurm/describe';

const REMEDIES: Record<string, string> = {
  iterations:
    'Raise max_iteration (maximum_iterations for flow) in solver_settings, or take smaller steps.',
  linear_solver: "Raise the linear or eigenvalue solver's max_iteration, or use a direct solver.",
  coupling: 'Allow more coupling iterations, or add a convergence accelerator.',
  not_finite: 'Check the supports, the material values and their units, or take smaller steps.',
};

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

function describeUnconverged({ unconverged, unconvergedCount }: Ledger): string {
  const steps = unconverged.slice(0, 5).map(({ step }) => step);
  const more =
    unconvergedCount > steps.length ? ` and ${unconvergedCount - steps.length} more` : '';
  return `${unconvergedCount === 1 ? 'step' : 'steps'} ${steps.join(', ')}${more} did not converge`;
}

function onRank(error: ErrorDescription, rank: number | undefined): ErrorDescription {
  if (!rank) return error;
  const hint = `${error.hint} Its traceback is in the log of rank ${rank}.`;
  return { ...error, message: `On rank ${rank}: ${error.message}`, hint };
}

function failureOf(meta: JobMeta, ledger: Ledger): ErrorDescription | null {
  if (meta.state !== 'failed') return null;
  if (meta.error) return meta.error;
  if (ledger.diverged) {
    const { step, variable } = ledger.diverged;
    const message = `The solution diverged: ${variable} is not finite after step ${step}.`;
    return { type: 'Diverged', message, hint: REMEDIES.not_finite };
  }
  if (ledger.error?.refusal) return { ...ledger.error.refusal, message: ledger.error.message };
  if (ledger.error) return onRank(diagnose(ledger.error), ledger.error.rank);
  return {
    type: 'SolverCrashed',
    message: `The solver ${describeExit(meta.returncode ?? 1)}.`,
    hint: 'The end of the log shows what it was doing.',
  };
}

/** A resumed job is no better than the steps that led to its checkpoint. */
function hasUnconverged({ extra }: JobMeta, ledger: Ledger): boolean {
  return ledger.unconvergedCount > 0 || extra.resume_unconverged_step !== undefined;
}

function outcomeOf(meta: JobMeta, ledger: Ledger): JobStatus['outcome'] {
  const { state } = meta;
  if (state === 'failed' || state === 'cancelled') return state;
  if (state !== 'succeeded') return null;
  if (ledger.stepCount === 0) return 'unchecked';
  return hasUnconverged(meta, ledger) ? 'not_converged' : 'converged';
}

function summarize(meta: JobMeta, ledger: Ledger, error: ErrorDescription | null): string {
  const steps = count(ledger.stepCount, 'step');
  const but = ledger.unconvergedCount > 0 ? `, but ${describeUnconverged(ledger)}` : '';
  if (error) return `Failed: ${error.message}`;
  if (meta.state === 'queued' && meta.waiting) return describeWait(meta.waiting);
  if (meta.state === 'queued' && meta.slurm) return describeSlurmWait(meta.slurm);
  if (meta.state === 'queued') return 'Starting.';
  if (meta.state === 'cancelled') return `Cancelled after ${steps}${but}.`;
  if (meta.state === 'running' && ledger.adaptation) {
    const { level, dofs } = ledger.adaptation;
    return `Adapting: mesh ${level + 1} is solved, with ${dofs} unknowns.`;
  }
  if (meta.state === 'running') return `Running: ${steps} done${but}.`;
  if (ledger.stepCount === 0) return 'Ended without reporting any step.';
  if (!but && hasUnconverged(meta, ledger)) {
    return `Ran ${steps}, but one before its checkpoint did not converge.`;
  }
  if (!but && ledger.accuracy?.met === false) return ledger.accuracy.summary;
  return but ? `Ran ${steps}${but}.` : `Converged in ${steps}.`;
}

function warningsOf(meta: JobMeta, ledger: Ledger): string[] {
  const warnings = [...meta.warnings, ...slurmWarnings(meta), ...ledger.warnings];
  if (ledger.unconvergedCount > 0 && !ledger.diverged) {
    const remedy = REMEDIES[ledger.unconverged[0].reason ?? 'iterations'] ?? '';
    const risk = 'Kratos went on regardless, so the results there and after may be wrong';
    warnings.unshift(`In this run ${describeUnconverged(ledger)}. ${risk}. ${remedy}`);
  }
  if (outcomeOf(meta, ledger) === 'unchecked') {
    warnings.unshift(
      'No step was seen, so nothing is known of convergence. Either end_time is not after ' +
        'start_time, or a script solved without an AnalysisStage.',
    );
  }
  return warnings;
}

function progressOf(meta: JobMeta, ledger: Ledger, error: ErrorDescription | null): JobProgress {
  const { started, lastStep } = ledger;
  let fraction = meta.state === 'succeeded' ? 1 : null;
  if (fraction === null && started && started.end_time > started.start_time) {
    const time = lastStep?.stage === started.stage ? lastStep.time : started.start_time;
    fraction = Math.min(1, (time - started.start_time) / (started.end_time - started.start_time));
  }
  return {
    current_step: lastStep?.step ?? null,
    current_time: lastStep?.time ?? null,
    end_time: started?.end_time ?? null,
    fraction,
    num_steps_seen: ledger.stepCount,
    num_not_converged: ledger.unconvergedCount,
    num_results: ledger.resultCount,
    num_checkpoints: ledger.checkpoints.length,
    num_events: ledger.eventCount,
    errors_detected: error ? [error.message] : [],
  };
}

export function jobStatus(meta: JobMeta, ledger: Ledger): JobStatus {
  const error = failureOf(meta, ledger);
  const until = meta.finished_at ?? (hasEnded(meta.state) ? 0 : nowSeconds());
  const elapsed = meta.started_at === null ? 0 : Math.max(0, until - meta.started_at);
  return {
    job_id: meta.job_id,
    state: meta.state,
    outcome: outcomeOf(meta, ledger),
    converged: ledger.stepCount > 0 ? !hasUnconverged(meta, ledger) && !error : null,
    ...(ledger.accuracy && { accuracy_met: ledger.accuracy.met }),
    unconverged_steps: ledger.unconverged.map(({ step }) => step),
    summary: summarize(meta, ledger, error),
    warnings: warningsOf(meta, ledger),
    error,
    case_dir: meta.case_dir,
    source_case_dir: meta.source_case_dir,
    parameters_file: meta.parameters_file,
    script: meta.script,
    isolated: meta.isolated,
    actor: meta.actor,
    pid: meta.pid,
    ...(meta.slurm && { slurm: meta.slurm }),
    returncode: meta.returncode,
    created_at: meta.created_at,
    started_at: meta.started_at,
    finished_at: meta.finished_at,
    elapsed_seconds: Number(elapsed.toFixed(3)),
    analysis_type: meta.analysis_type,
    extra: meta.extra,
    progress: progressOf(meta, ledger, error),
  };
}
