import { call } from '../client/call';
import { withoutToolAdvice } from '../client/hints';
import type { CaseDescription, Input, OpenCase, UnitSystem } from '../client/types';
import { loadMeshes, refreshDescription, refreshFileSeries, useCase } from './case';
import { closeCleanDocuments } from './documents';
import { isActive } from './job-facts';
import { storeJobs } from './jobs';
import { showDialog } from './layout';
import { rememberedId, showRun, showSession, useResults } from './results';
import { isLive } from './session-facts';
import { sessionsOfCase, storeUnknownSessions, useSessions } from './sessions';
import { refreshAnnotations } from './sharing';
import { attempt, showToast } from './toasts';
import { resetView } from './view';

const LISTED_RUNS = 50;

let latestRequest = 0;

function isShown(open: OpenCase | null): boolean {
  const shown = useCase.getState().description;
  return shown?.case_dir === open?.case_dir && shown?.parameters_file === open?.parameters_file;
}

async function loadRuns(open: OpenCase) {
  const query = { case_dir: open.case_dir, limit: LISTED_RUNS };
  const [{ jobs }, listed] = await Promise.all([
    call('job_list', { ...query, variants: false }),
    call('session_list', query),
  ]);
  storeJobs(jobs);
  storeUnknownSessions(listed.sessions);
  if (!isShown(open) || useResults.getState().source) return;
  const own = jobs.filter((job) => job.parameters_file === open.parameters_file);
  const sessions = sessionsOfCase(useSessions.getState().sessions, open.case_dir).filter(
    (session) => session.parameters_file === open.parameters_file,
  );
  const rememberedJob = own.find((job) => job.job_id === rememberedId());
  const session =
    sessions.find((each) => each.session_id === rememberedId()) ?? sessions.find(isLive);
  const job = rememberedJob ?? own.find(isActive);
  if (session && !rememberedJob) showSession(session.session_id);
  else if (job) showRun(job.job_id);
}

/** Takes a quick description. The full checks wait for the meshes, which are to be seen first. */
function adopt(description: CaseDescription | null) {
  if (isShown(description)) return;
  useResults.setState({ source: null });
  resetView();
  closeCleanDocuments();
  useCase.setState({ ...useCase.getInitialState(), description });
  if (!description) return;
  void loadMeshes().then(refreshDescription);
  refreshFileSeries();
  refreshAnnotations();
  attempt(loadRuns(description));
}

/** Mirrors the case that is open in the service, whoever opened it. */
export async function mirrorOpenCase(open: OpenCase | null) {
  const request = ++latestRequest;
  if (isShown(open)) return;
  const description = open && (await call('case_describe', { ...open, quick: true }));
  if (request === latestRequest) adopt(description);
}

/** `unprompted`: the window does it in answer to an agent, so the feed does not say "You". */
export async function openCase(path: string, parametersFile?: string, { unprompted = false } = {}) {
  useCase.setState({ isOpening: true });
  try {
    const target = { case_dir: path, parameters_file: parametersFile };
    adopt(await call('case_open', { ...target, unprompted, quick: true }));
  } finally {
    useCase.setState({ isOpening: false });
  }
}

export async function chooseCase() {
  if (!window.desktop) return showDialog('open-folder');
  const folder = await window.desktop.chooseFolder();
  if (folder) await openCase(folder);
}

export async function createCase(request: Input<'create_project'>) {
  const { case_dir, warnings } = await call('create_project', request);
  await openCase(case_dir);
  for (const warning of warnings) showToast({ tone: 'info', message: withoutToolAdvice(warning) });
  return case_dir;
}

export async function setUnits(units: UnitSystem) {
  const { description } = useCase.getState();
  if (!description) return;
  await call('case_set_units', { case_dir: description.case_dir, units });
  refreshDescription();
}
