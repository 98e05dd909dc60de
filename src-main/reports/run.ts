import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { z } from 'zod';
import { readDesignResult } from '../jobs/design/result';
import type { Job } from '../jobs/job';
import type { JobManifest } from '../jobs/job-files';
import type { JobStatus, solvedStepSchema } from '../jobs/schema';
import type { RunInputs } from '../jobs/staleness';
import { studyOf } from '../jobs/study-variant';
import type { Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { VERSION } from '../platform/version';
import type { Session } from '../sessions/session';
import type { SessionStatus } from '../sessions/schema';
import type { Cell, Tone } from './markup';

export type Step = z.infer<typeof solvedStepSchema>;

export interface Verdict {
  tone: Tone;
  title: string;
  text: string;
}

/** The last state of one mesh in one stage, as the result tools name it. */
export interface Place {
  source: { job_id?: string; session_id?: string; model_part?: string; stage?: number };
  hasModes: boolean;
  /** Earlier steps were written with the same variables. */
  hasHistory: boolean;
}

/** What a report needs of a job or a session alike. */
export interface Run {
  kind: 'job' | 'session';
  id: string;
  folder: string;
  caseDir: string;
  parametersFile: string;
  /** The copy of the case that an isolated run began from. */
  copyDir?: string;
  /** What an adapting job solved on, in place of the case's mesh. */
  adaptedMesh?: string;
  /** The study that it is a variant of. Its inputs then differ from the case's. */
  studyId?: string | null;
  actor: Actor;
  createdAt: number;
  verdict: Verdict;
  warnings: string[];
  logTail?: string;
  inputs: RunInputs;
  software: Record<string, Cell>;
  places: Place[];
  steps(): Promise<Step[]>;
}

const EVENT_PAGE = 1000;

const OUTCOMES: Record<NonNullable<JobStatus['outcome']>, [Tone, string]> = {
  converged: ['ok', 'Converged.'],
  not_converged: ['error', 'Not converged.'],
  unchecked: ['warning', 'Convergence unchecked.'],
  failed: ['error', 'Failed.'],
  cancelled: ['warning', 'Incomplete.'],
};

function jobVerdict({ outcome, summary, error, progress }: JobStatus): Verdict {
  const [tone, title] = outcome ? OUTCOMES[outcome] : (['warning', 'Incomplete.'] as const);
  if (outcome === 'converged') {
    const count = progress.num_steps_seen;
    return { tone, title, text: `${count > 1 ? `All ${count} steps` : 'Its one step'} converged.` };
  }
  return { tone, title, text: error ? `${error.message} ${error.hint}` : summary };
}

async function stepsOf({ ledger }: Job): Promise<Step[]> {
  const steps: Step[] = [];
  for (let since = 0; since < ledger.eventCount; since += EVENT_PAGE) {
    for (const event of await ledger.events(since, EVENT_PAGE)) {
      if (event.type === 'step') steps.push(event);
    }
  }
  return steps;
}

async function placesOf(job: Job): Promise<Place[]> {
  const places = new Map<string, Place>();
  for (const { source, stage, model_part, mode } of await job.records()) {
    if (source !== 'workbench') continue;
    const key = `${stage} ${model_part}`;
    places.set(key, {
      source: { job_id: job.meta.job_id, stage, model_part },
      hasModes: mode !== undefined,
      hasHistory: places.has(key),
    });
  }
  return [...places.values()];
}

export async function runOfJob(job: Job): Promise<Run> {
  const status = await job.freshStatus();
  const manifest: JobManifest = JSON.parse(await readFile(job.files.manifest, 'utf8'));
  const { adaptation } = await readDesignResult(job.files);
  return {
    kind: 'job',
    id: status.job_id,
    folder: job.files.folder,
    caseDir: status.source_case_dir,
    parametersFile: status.parameters_file,
    copyDir: status.isolated ? job.files.snapshot : undefined,
    adaptedMesh: adaptation && path.join(status.case_dir, adaptation.mesh),
    studyId: studyOf(job.meta),
    actor: status.actor,
    createdAt: status.created_at,
    verdict: jobVerdict(status),
    warnings: status.warnings,
    logTail: status.log_tail,
    inputs: job.inputs,
    software: {
      Kratos: manifest.kratos_version,
      'Kratos fingerprint': manifest.kratos_fingerprint,
      'Kratos Workbench': manifest.workbench_version,
      Python: manifest.command[0],
      'Analysis class': job.ledger.started?.analysis_class,
      Script: status.script,
      Threads: manifest.omp_threads,
      'Duration [s]': status.elapsed_seconds,
    },
    places: await placesOf(job),
    steps: () => stepsOf(job),
  };
}

function sessionVerdict(status: SessionStatus): Verdict {
  const { step, time, end_time, needs_rewind, unconverged_steps, finished } = status;
  const text = `The session stands at step ${step}, at time ${time} of ${end_time}.`;
  if (needs_rewind) return { tone: 'error', title: 'A step failed half-way.', text };
  if (unconverged_steps.length > 0) return { tone: 'error', title: 'Not converged.', text };
  if (status.steps_recorded === 0) return { tone: 'warning', title: 'Nothing is solved.', text };
  if (!finished) return { tone: 'warning', title: 'Incomplete, and converged so far.', text };
  return { tone: 'ok', title: 'Converged.', text };
}

export async function runOfSession(session: Session, kratosVersion: string): Promise<Run> {
  session.refuseIfEnded();
  await session.inputs.check();
  const { status, model } = session;
  if (!model) {
    throw new WorkbenchError('SessionNotReady', `Session ${session.id} is still loading.`, {
      status: 409,
      hint: 'Try again when session_status says that it is ready.',
    });
  }
  const steps = [...model.timeline.steps];
  const steered =
    'The live model was changed after it was loaded, so the input files do not describe all ' +
    'that was solved. "Who changed what" lists those changes.';
  return {
    kind: 'session',
    id: session.id,
    folder: session.records.folder,
    caseDir: status.original_case_dir,
    parametersFile: status.parameters_file,
    copyDir: status.isolated ? status.case_dir : undefined,
    actor: status.actor,
    createdAt: status.created_at,
    verdict: sessionVerdict(status),
    warnings: [...status.warnings, ...(model.timeline.changes.length > 0 ? [steered] : [])],
    inputs: session.inputs,
    software: {
      Kratos: kratosVersion,
      'Kratos Workbench': VERSION,
      'Analysis class': status.analysis_class,
    },
    places: status.meshes.map((model_part) => ({
      source: { session_id: session.id, model_part },
      hasModes: false,
      hasHistory: false,
    })),
    steps: async () => steps,
  };
}
