import { call } from '../client/call';
import type { JobStatus } from '../client/types';
import type { Action } from '../shell/actions';
import { useCase } from '../stores/case';
import { saveAllDocuments } from '../stores/documents';
import { isActive } from '../stores/job-facts';
import { storeJobs, useJobs } from '../stores/jobs';
import { closeDialog, showDialog, useLayout } from '../stores/layout';
import { shownJob, useResults } from '../stores/results';
import { revealJob } from '../stores/run-actions';
import { useView } from '../stores/view';

export async function showNewRun(job: JobStatus) {
  storeJobs([job]);
  await revealJob(job);
}

/** Takes a deleted run out of all that shows it. */
export function forgetJob(jobId: string) {
  if (useView.getState().comparedJobId === jobId) useView.setState({ comparedJobId: null });
  if (useCase.getState().selection === `run:${jobId}`) useCase.setState({ selection: null });
  if (shownJob()?.job_id === jobId) {
    const { dialog } = useLayout.getState();
    if (dialog === 'resume-run' || dialog === 'delete-run') closeDialog();
    useView.setState({ mode: 'model', comparedJobId: null, frameIndex: null, isPlaying: false });
    useResults.setState({ source: null });
  }
  const { [jobId]: _deleted, ...jobs } = useJobs.getState().jobs;
  useJobs.setState({ jobs });
}

function whenEnded(suits: (job: JobStatus) => boolean) {
  return () => {
    const job = shownJob();
    return job !== undefined && !isActive(job) && suits(job);
  };
}

async function runAgain() {
  const job = shownJob();
  if (job) await showNewRun(await call('job_rerun', { job_id: job.job_id }));
}

async function offerCheckpoints() {
  await saveAllDocuments();
  showDialog('checkpoints');
}

export const REPRODUCE_ACTIONS = {
  runAgain: {
    title: 'Run again with the same inputs',
    isAvailable: whenEnded((job) => job.isolated),
    run: runAgain,
  },
  resumeRun: {
    title: 'Resume the run from a checkpoint…',
    isAvailable: whenEnded((job) => job.isolated && job.progress.num_checkpoints > 0),
    run: () => showDialog('resume-run'),
  },
  deleteRun: {
    title: 'Delete the run…',
    isAvailable: whenEnded((job) => !job.extra.study_id),
    run: () => showDialog('delete-run'),
  },
  configureCheckpoints: {
    title: 'Checkpoints…',
    isAvailable: () => useCase.getState().description?.kind === 'single_stage',
    run: offerCheckpoints,
  },
} satisfies Record<string, Action>;
