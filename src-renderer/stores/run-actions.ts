import { call, describeError } from '../client/call';
import { withoutToolAdvice } from '../client/hints';
import { baseName } from '../client/paths';
import type { JobStatus, OpenCase, Problem } from '../client/types';
import type { WorkbenchApi } from '../../src-main/service';
import { create } from 'zustand';
import { useCase } from './case';
import { openCase } from './case-actions';
import { saveAllDocuments, showViewport } from './documents';
import { showOrOffer } from './following';
import { applicationsToInstall, isActive } from './job-facts';
import { jobsOfCase, storeJobs, useJobs } from './jobs';
import { showDialog, useLayout } from './layout';
import { shownJob, showRun } from './results';
import { showToast } from './toasts';
import { installKratos } from './workbench';

interface RunRequestState {
  isStarting: boolean;
  /** The errors that stopped the last start, where the person may overrule them. */
  refusal: { problems: Problem[]; runAnyway(): Promise<void> } | null;
}

export const useRunRequest = create<RunRequestState>(() => ({ isStarting: false, refusal: null }));

function selectRun(jobId: string) {
  showRun(jobId);
  useCase.setState({ selection: `run:${jobId}` });
}

export async function revealJob(job: JobStatus) {
  if (useCase.getState().description?.case_dir !== job.source_case_dir) {
    await openCase(job.source_case_dir, job.parameters_file, { unprompted: true });
  }
  selectRun(job.job_id);
}

export function announceJob(job: JobStatus) {
  const message = `${job.actor.name} started a run of ${baseName(job.source_case_dir)}.`;
  showOrOffer(job.source_case_dir, message, () => revealJob(job));
}

function explainRefusal(error: unknown, runAnyway: () => Promise<void>) {
  const description = describeError(error);
  if (description.details?.can_force === true) {
    const problems = description.details.problems as Problem[];
    useRunRequest.setState({ refusal: { problems, runAnyway } });
    return showDialog('run-refused');
  }
  const applications = applicationsToInstall(description);
  const install = { label: 'Install', run: () => installKratos(applications) };
  showToast({
    tone: 'error',
    message: description.message,
    hint: applications.length > 0 ? withoutToolAdvice(description.hint) : description.hint,
    action: applications.length > 0 ? install : undefined,
  });
}

/** Starts a solver, and gives the way to show it. */
type Start = (target: OpenCase & { force: boolean }) => Promise<() => void>;

type RunOptions = Omit<WorkbenchApi['run_simulation']['input'], keyof OpenCase | 'force'>;

async function saveAndStart(start: Start, force: boolean): Promise<void> {
  const { description } = useCase.getState();
  if (!description || useRunRequest.getState().isStarting) return;
  useRunRequest.setState({ isStarting: true });
  try {
    await saveAllDocuments();
    const { case_dir, parameters_file } = description;
    const show = await start({ case_dir, parameters_file, force });
    if (useCase.getState().description?.case_dir !== case_dir) return;
    show();
    if (!useLayout.getState().isSplit) showViewport();
  } finally {
    useRunRequest.setState({ isStarting: false });
  }
}

/** Saves the case and starts a solver on it. */
export function launch(start: Start, force = false): Promise<void> {
  return saveAndStart(start, force).catch((error: unknown) =>
    explainRefusal(error, () => launch(start, true)),
  );
}

function jobStart(options: RunOptions): Start {
  return async (target) => {
    const job = await call('run_simulation', { ...target, ...options });
    storeJobs([job]);
    return () => selectRun(job.job_id);
  };
}

export function startRun(script?: string) {
  return launch(jobStart({ isolate: true, script }));
}

/** For a form, which shows a refusal itself unless the window can offer a way round it. */
export async function startRunWith(options: RunOptions, closeForm: () => void): Promise<void> {
  const start = jobStart(options);
  try {
    await saveAndStart(start, false);
    closeForm();
  } catch (error) {
    const refusal = describeError(error);
    if (!refusal.details?.can_force && applicationsToInstall(refusal).length === 0) throw error;
    closeForm();
    explainRefusal(error, () => launch(start, true));
  }
}

export async function runCase() {
  if (useCase.getState().description?.custom_script) showDialog('custom-script');
  else await startRun();
}

/** The run that Cancel ends: the one on show, else the open case's newest that is going. */
export function cancellableJob(): JobStatus | undefined {
  const shown = shownJob();
  if (shown && isActive(shown)) return shown;
  const caseDir = useCase.getState().description?.case_dir;
  return jobsOfCase(useJobs.getState().jobs, caseDir).find(isActive);
}

export async function cancelRun() {
  const job = cancellableJob();
  if (job) await call('job_cancel', { job_id: job.job_id });
}
