// Keeps the content store in step with what the person has asked to see.
import { describeError } from '../client/call';
import { coalesce } from '../client/scheduling';
import { resetCamera } from '../stores/camera';
import { useCase, type CaseMesh } from '../stores/case';
import { useContent, type ResultContent } from '../stores/content';
import { isActive } from '../stores/job-facts';
import { useJobs } from '../stores/jobs';
import { shownJob, useResults, type ResultSource } from '../stores/results';
import type { Frame } from '../stores/run-history';
import { currentFrameIndex } from '../stores/timeline';
import { useView } from '../stores/view';
import { loadFrame } from './load-frame';

const SHORTEST_LIVE_PAUSE = 1000;
const LONGEST_LIVE_PAUSE = 10_000;
/** Following a run may take this share of the time; the rest is the solver's. */
const LIVE_TIME_SHARE = 0.025;

interface FrameRequest {
  source: ResultSource;
  frame: Frame;
  variable: string | null;
}

let shownMeshes: CaseMesh[] | null = null;
let shownRequest: FrameRequest | null = null;
let lastResults: ResultContent | null = null;
let lastLoad = { endedAt: 0, milliseconds: 0 };

function wantedFrame(): FrameRequest | null {
  const { source } = useResults.getState();
  const { mode, variable } = useView.getState();
  const frame = source?.frames[currentFrameIndex()];
  return mode === 'results' && source && frame ? { source, frame, variable } : null;
}

function showModel() {
  const { meshes } = useCase.getState();
  if (meshes === shownMeshes) return;
  shownMeshes = meshes;
  shownRequest = null;
  const pieces = meshes.flatMap(({ path, modelPart, surface }) =>
    surface ? [{ path, modelPart, surface }] : [],
  );
  const content = pieces.length > 0 ? { kind: 'model' as const, pieces } : null;
  useContent.setState({ content, error: null });
}

/** The job's next update asks again, so a frame that is dropped here needs no timer. */
function isTooSoonToFollow(): boolean {
  const job = shownJob();
  if (!job || !isActive(job) || useView.getState().frameIndex !== null) return false;
  const cost = lastLoad.milliseconds + useContent.getState().drawMilliseconds;
  const pause = Math.min(Math.max(SHORTEST_LIVE_PAUSE, cost / LIVE_TIME_SHARE), LONGEST_LIVE_PAUSE);
  return performance.now() - lastLoad.endedAt < pause;
}

async function showFrame(request: FrameRequest) {
  const { source, frame, variable } = request;
  if (shownRequest?.source === source && shownRequest.variable === variable) {
    if (shownRequest.frame === frame || isTooSoonToFollow()) return;
  }
  const startedAt = performance.now();
  const update = await loadFrame(source, frame, variable, lastResults).then(
    (content) => ({ content, error: null }),
    (error) => ({ content: null, error: describeError(error) }),
  );
  // The first frame also pays for the geometry, so it says little about the next.
  const isFirst = shownRequest?.source !== source;
  const endedAt = performance.now();
  lastLoad = { endedAt, milliseconds: isFirst ? 0 : endedAt - startedAt };
  if (wantedFrame()?.source !== source) return;
  shownMeshes = null;
  shownRequest = request;
  lastResults = update.content ?? lastResults;
  useContent.setState(update);
}

const refreshContent = coalesce(async () => {
  const request = wantedFrame();
  if (request) await showFrame(request);
  else showModel();
});

export function startContentLoader() {
  useCase.subscribe(({ description }, previous) => {
    if (description?.case_dir !== previous.description?.case_dir) {
      lastResults = null;
      useContent.setState({ content: null, error: null });
      resetCamera();
    }
    refreshContent();
  });
  useView.subscribe(refreshContent);
  useResults.subscribe(refreshContent);
  useJobs.subscribe(refreshContent);
}
