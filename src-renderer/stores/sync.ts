// The one place where the service's events enter the stores.
import { call } from '../client/call';
import { followEvents } from '../client/event-stream';
import { withoutToolAdvice } from '../client/hints';
import { isInside } from '../client/paths';
import { loadToken } from '../client/token';
import type { JobStatus, KratosStatus, WorkbenchEvent } from '../client/types';
import { forgetJob } from '../runs/reproduce-actions';
import { receivePipelineRun, refreshPipelines } from '../pipelines/store';
import { answerScreenshotRequest, answerViewRequest } from '../sharing/answer-agent';
import { reportViewAfresh } from '../sharing/report-view';
import { forgetStudy, receiveStudy } from '../studies/actions';
import { loadStudies } from '../studies/store';
import { loadMeshes, refreshDescription, refreshFileSeries, useCase } from './case';
import { mirrorOpenCase } from './case-actions';
import { refreshDocument, useDocuments } from './documents';
import { receiveOpenCase } from './following';
import { isActive, isVariant } from './job-facts';
import { receiveJobUpdate, storeJobs } from './jobs';
import { receiveMeshStoreChange, receiveMeshWork, useMeshWork } from './mesh-work';
import { announceJob } from './run-actions';
import { announceSession } from './session-actions';
import { receiveSessionUpdate, storeSessions } from './sessions';
import { loadSharing, refreshEdits, useSharing } from './sharing';
import { attempt, showToast } from './toasts';
import { addActivity, KEPT_ACTIVITY, receiveActivity, useWorkbench } from './workbench';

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
    // Its end may have been missed. Work that goes on reports again.
    useMeshWork.setState({ running: [] });
    refreshDescription();
    void loadMeshes(() => true);
    refreshPipelines();
    for (const { path } of useDocuments.getState().documents) attempt(refreshDocument(path));
    await Promise.all([
      mirrorOpenCase(info.open_case),
      call('job_list', { limit: LISTED_JOBS, variants: false }).then(({ jobs }) => storeJobs(jobs)),
      call('session_list', { limit: LISTED_JOBS }).then(({ sessions }) => storeSessions(sessions)),
      loadStudies(),
      loadSharing(),
      call('activity_list', { limit: KEPT_ACTIVITY }).then(({ entries }) => addActivity(entries)),
    ]);
  } finally {
    useWorkbench.setState({ isLoaded: true });
    releaseHeldEvents();
    reportViewAfresh();
  }
}

function onFileChanged(path: string) {
  attempt(refreshDocument(path));
  const { description, meshes } = useCase.getState();
  if (!description) return;
  const isInput = description.json_files.includes(path) || meshes.some((m) => m.path === path);
  if (isInput) loadMeshes((meshPath) => meshPath === path);
  if (isInput || isInside(description.case_dir, path)) refreshDescription();
}

function onKratosChanged(kratos: KratosStatus) {
  useWorkbench.setState({ kratos });
  if (kratos.state !== 'ready') return;
  // Kratos still works, but adding an application to it has failed.
  if (kratos.error)
    showToast({
      tone: 'error',
      message: kratos.error.message,
      hint: withoutToolAdvice(kratos.error.hint),
    });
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
      return receiveActivity(event.data);
    case 'case.opened':
      return attempt(receiveOpenCase(event.data, event.actor));
    case 'file.changed':
      return onFileChanged(event.data.path);
    case 'job.created':
      storeJobs([event.data]);
      if (event.data.actor.kind !== 'engineer' && !isVariant(event.data)) announceJob(event.data);
      return;
    case 'job.updated':
      return onJobUpdated(event.data);
    case 'job.deleted':
      return forgetJob(event.data.job_id);
    case 'session.created':
      storeSessions([event.data]);
      if (event.data.actor.kind !== 'engineer') announceSession(event.data);
      return;
    case 'session.updated':
      return receiveSessionUpdate(event.data);
    case 'pipeline.updated':
      return receivePipelineRun(event.data);
    case 'study.updated':
      return receiveStudy(event.data);
    case 'study.deleted':
      return forgetStudy(event.data.study_id);
    case 'view.requested':
      return attempt(answerViewRequest(event.data.request_id, event.data.request, event.actor));
    case 'view.screenshot_requested':
      return attempt(answerScreenshotRequest(event.data.request_id));
    case 'annotations.changed':
      return useSharing.setState({ annotations: event.data.annotations });
    case 'mesh_work.changed':
      return receiveMeshWork(event.data, event.actor);
    case 'mesh_store.changed':
      return receiveMeshStoreChange();
    case 'history.changed':
      return refreshEdits();
    case 'permissions.changed':
      return useSharing.setState({ permissions: event.data });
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
