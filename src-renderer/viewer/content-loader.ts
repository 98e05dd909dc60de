// Keeps the content store in step with what the person has asked to see.
import { describeError } from '../client/call';
import { coalesce } from '../client/scheduling';
import type { Filter, SessionStatus } from '../client/types';
import { loadFiltered } from '../filters/load-filtered';
import { setFilter, useFilter } from '../filters/store';
import { resetCamera } from '../stores/camera';
import { useCase } from '../stores/case';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { isActive } from '../stores/job-facts';
import { useJobs } from '../stores/jobs';
import { shownJob, shownSession, useResults, type ResultSource } from '../stores/results';
import type { Frame } from '../stores/run-history';
import { isSound } from '../stores/session-facts';
import { useSessions } from '../stores/sessions';
import { currentFrameIndex } from '../stores/timeline';
import { useView } from '../stores/view';
import { loadFrame } from './load-frame';
import { loadLiveFrame } from './load-live-frame';
import { loadModel } from './load-model';

const SHORTEST_LIVE_PAUSE = 1000;
const LONGEST_LIVE_PAUSE = 10_000;
/** Following a run may take this share of the time; the rest is the solver's. */
const LIVE_TIME_SHARE = 0.025;
const SOLVER_TROUBLES = new Set(['NeedsRewind', 'SessionNotLive', 'SessionDead', 'SessionBusy']);

type FrameRequest = { source: ResultSource; variable: string | null; filter: Filter | null } & (
  { frame: Frame; session?: undefined } | { frame?: undefined; session: SessionStatus }
);

/** What the model on show was made from. */
let shownModel: unknown[] | null = null;
let shownRequest: FrameRequest | null = null;
/** Before any filter. */
let lastResults: ResultContent | null = null;
let lastLoad = { endedAt: 0, milliseconds: 0 };
let isLoading = false;

function wantedFrame(): FrameRequest | null {
  const { source } = useResults.getState();
  const { mode, variable } = useView.getState();
  if (mode !== 'results' || !source) return null;
  const { filter } = useFilter.getState();
  const session = shownSession();
  if (session) {
    // A solver that has failed or ended leaves its last picture on show.
    const hasPicture = isSound(session) || shownRequest?.source === source;
    return hasPicture ? { source, session, variable, filter } : null;
  }
  const frame = source.frames[currentFrameIndex()];
  return frame ? { source, frame, variable, filter } : null;
}

async function showModel() {
  const { meshes } = useCase.getState();
  const { clip, hiddenParts, isolatedPart } = useView.getState();
  const inputs = [meshes, clip, hiddenParts, isolatedPart];
  if (inputs.every((input, index) => input === shownModel?.[index])) return;
  const update = await loadModel(meshes, useView.getState()).then(
    (pieces) => ({
      content: pieces.length > 0 ? { kind: 'model' as const, pieces } : null,
      error: null,
    }),
    (error) => ({ content: null, error: describeError(error) }),
  );
  if (useCase.getState().meshes !== meshes) return;
  shownModel = inputs;
  shownRequest = null;
  useContent.setState(update);
}

/** The solver's next update asks again, so a frame that is dropped here needs no timer. */
function isTooSoonToFollow(): boolean {
  const job = shownJob();
  const followsJob = job && isActive(job) && useView.getState().frameIndex === null;
  if (!followsJob && !shownSession()?.advancing) return false;
  const cost = lastLoad.milliseconds + useContent.getState().drawMilliseconds;
  const pause = Math.min(Math.max(SHORTEST_LIVE_PAUSE, cost / LIVE_TIME_SHARE), LONGEST_LIVE_PAUSE);
  return performance.now() - lastLoad.endedAt < pause;
}

function isOnShow({ frame, session }: FrameRequest): boolean {
  if (!session) return shownRequest?.frame === frame;
  return (lastResults?.frame.revision ?? -1) >= session.revision && !useContent.getState().error;
}

function load({ source, frame, session, variable }: FrameRequest): Promise<ResultContent> {
  return session
    ? loadLiveFrame(source, session, variable, lastResults)
    : loadFrame(source, frame, variable, lastResults);
}

async function showFrame(request: FrameRequest) {
  const { source, session, variable, filter } = request;
  const isSameField = shownRequest?.source === source && shownRequest.variable === variable;
  const isSameFilter = shownRequest?.filter === filter;
  if (isSameField && isSameFilter && (isOnShow(request) || isTooSoonToFollow())) return;
  // The last picture of a solver that has ended can still be shown whole again.
  const isEnded = session && !isSound(session);
  if (isEnded && isSameFilter) return;
  const startedAt = performance.now();
  const isLoaded = isEnded || (isSameField && isOnShow(request) && !useContent.getState().error);
  const loading = isLoaded && lastResults ? Promise.resolve(lastResults) : load(request);
  const { whole, ...update } = await loading.then(
    async (loaded) => ({
      whole: loaded,
      content: await loadFiltered(loaded, filter, selectResults(useContent.getState())),
      error: null,
    }),
    (error) => ({ whole: null, content: null, error: describeError(error) }),
  );
  // The first frame also pays for the geometry, so it says little about the next.
  const isFirst = shownRequest?.source !== source;
  const endedAt = performance.now();
  lastLoad = { endedAt, milliseconds: isFirst ? 0 : endedAt - startedAt };
  if (wantedFrame()?.source !== source) return;
  // The solver failed or is stuck in a long step. Its status says so better, and asks again.
  if (SOLVER_TROUBLES.has(update.error?.type ?? '')) return;
  shownModel = null;
  shownRequest = request;
  lastResults = whole ?? lastResults;
  useContent.setState(update);
}

const refreshContent = coalesce(async () => {
  const request = wantedFrame();

  isLoading = true;
  await (request ? showFrame(request) : showModel()).finally(() => (isLoading = false));
});

/** For a file that was still being written. */
export function reloadContent() {
  shownRequest = null;
  shownModel = null;
  refreshContent();
}

export function isLoadingContent(): boolean {
  return isLoading;
}

export function startContentLoader() {
  useCase.subscribe(({ description }, previous) => {
    if (description?.case_dir !== previous.description?.case_dir) {
      lastResults = null;
      setFilter(null);
      useContent.setState({ content: null, error: null });
      resetCamera();
    }
    refreshContent();
  });
  useView.subscribe(refreshContent);
  useFilter.subscribe(refreshContent);
  useResults.subscribe(refreshContent);
  useJobs.subscribe(refreshContent);
  useSessions.subscribe(refreshContent);
}
