// The one place where the service's events enter the stores.
import { call } from '../client/call';
import { followEvents } from '../client/event-stream';
import { isInside } from '../client/paths';
import { loadToken } from '../client/token';
import type { JobStatus, KratosStatus, WorkbenchEvent } from '../client/types';
import { loadMeshes, refreshDescription, refreshFileSeries, useCase } from './case';
import { mirrorOpenCase } from './case-actions';
import { refreshDocument, useDocuments } from './documents';
import { isActive } from './job-facts';
import { receiveJobUpdate, storeJobs } from './jobs';
import { announceJob } from './run-actions';
import { attempt, showToast } from './toasts';
import { addActivity, KEPT_ACTIVITY, useWorkbench } from './workbench';

const LISTED_JOBS = 50;

/** Events wait here while the state is read, or an older reply could overwrite a newer event. */
let heldEvents: WorkbenchEvent[] | null = null;

function releaseHeldEvents() {
  const events = heldEvents ?? [];
  heldEvents = null;
  events.forEach(applyEvent);
}

async function loadEverything() {
  heldEvents ??= [];
  try {
    useWorkbench.setState({ activity: [] });
    const info = await call('workbench_info', {});
    useWorkbench.setState({ kratos: info.kratos, agents: info.agents });
    refreshDescription();
    loadMeshes(() => true);
    for (const { path } of useDocuments.getState().documents) attempt(refreshDocument(path));
    await Promise.all([
      mirrorOpenCase(info.open_case),
      call('job_list', { limit: LISTED_JOBS }).then(({ jobs }) => storeJobs(jobs)),
      call('activity_list', { limit: KEPT_ACTIVITY }).then(({ entries }) => addActivity(entries)),
    ]);
  } finally {
    useWorkbench.setState({ isLoaded: true });
    releaseHeldEvents();
  }
}

function onFileChanged(path: string, time: string) {
  attempt(refreshDocument(path));
  const { description, meshes } = useCase.getState();
  if (!description) return;
  const isInput = description.json_files.includes(path) || meshes.some((m) => m.path === path);
  if (isInput) {
    useCase.setState({ inputsChangedAt: Date.parse(time) / 1000 });
    loadMeshes((meshPath) => meshPath === path);
  }
  if (isInput || isInside(description.case_dir, path)) refreshDescription();
}

function onKratosChanged(kratos: KratosStatus) {
  useWorkbench.setState({ kratos });
  if (kratos.state !== 'ready') return;
  // Kratos still works, but adding an application to it has failed.
  if (kratos.error)
    showToast({ tone: 'error', message: kratos.error.message, hint: kratos.error.hint });
  // Which applications a case lacks depends on the installation.
  refreshDescription();
}

function onJobUpdated(job: JobStatus) {
  receiveJobUpdate(job);
  if (!isActive(job) && !job.isolated) refreshFileSeries();
}

function applyEvent(event: WorkbenchEvent) {
  switch (event.type) {
    case 'kratos.changed':
      return onKratosChanged(event.data);
    case 'agents.changed':
      return useWorkbench.setState({ agents: event.data.agents });
    case 'activity.added':
      return addActivity([event.data]);
    case 'case.opened':
      return attempt(mirrorOpenCase(event.data));
    case 'file.changed':
      return onFileChanged(event.data.path, event.time);
    case 'job.created':
      storeJobs([event.data]);
      if (event.data.actor.kind !== 'engineer') announceJob(event.data);
      return;
    case 'job.updated':
      return onJobUpdated(event.data);
  }
}

export async function connectToService() {
  if (!(await loadToken())) return useWorkbench.setState({ connection: 'refused' });
  await followEvents({
    onConnection: (connection) => useWorkbench.setState({ connection }),
    onReset: () => attempt(loadEverything()),
    onEvent: (event) => (heldEvents ? heldEvents.push(event) : applyEvent(event)),
  });
}
