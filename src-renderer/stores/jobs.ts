import { create } from 'zustand';
import { untilNextBeat } from '../client/scheduling';
import type { JobStatus } from '../client/types';
import { isOutdated, isVariant } from './job-facts';

export const useJobs = create(() => ({ jobs: {} as Record<string, JobStatus> }));

export function storeJobs(statuses: JobStatus[]) {
  const jobs = { ...useJobs.getState().jobs };
  for (const status of statuses) {
    if (!isOutdated(status, jobs[status.job_id])) jobs[status.job_id] = status;
  }
  useJobs.setState({ jobs });
}

const waitingProgress = new Map<string, JobStatus>();

function storeWaitingProgress() {
  storeJobs([...waitingProgress.values()]);
  waitingProgress.clear();
}

/** A change of state shows at once. Mere progress waits, since repaints take the solver's CPU. */
export function receiveJobUpdate(status: JobStatus) {
  const known = useJobs.getState().jobs[status.job_id];
  if (known?.state !== 'running' || status.state !== 'running') {
    storeJobs([status]);
    return;
  }
  if (waitingProgress.size === 0) setTimeout(storeWaitingProgress, untilNextBeat());
  waitingProgress.set(status.job_id, status);
}

/** Newest first. */
export function jobsOfCase(jobs: Record<string, JobStatus>, caseDir?: string): JobStatus[] {
  return Object.values(jobs)
    .filter((job) => job.source_case_dir === caseDir && !isVariant(job))
    .toSorted((a, b) => b.created_at - a.created_at);
}
