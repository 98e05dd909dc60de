import { sleep } from '../client/scheduling';
import { useCase } from '../stores/case';
import { selectResults, useContent } from '../stores/content';
import { isActive } from '../stores/job-facts';
import { useProbe } from '../stores/probe';
import { shownJob, shownSession, useResults } from '../stores/results';
import { useView } from '../stores/view';
import { appearanceOf, sweepsOf } from '../viewer/appearance';
import { isLoadingComparison } from '../viewer/comparison-loader';
import { isLoadingContent } from '../viewer/content-loader';
import { Scene } from '../viewer/scene';

/** The service waits for an answer a little longer than this. */
const PATIENCE_MILLISECONDS = 15_000;
const RANGE_PATIENCE_MILLISECONDS = 3000;
const LOOK_MILLISECONDS = 15;

async function until(holds: () => boolean) {
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  do {
    if (performance.now() > deadline) throw new Error('The window is still loading the model.');
    await sleep(LOOK_MILLISECONDS);
  } while (!holds());
}

function hasRunCaughtUp(): boolean {
  const { source } = useResults.getState();
  const job = shownJob();
  if (source?.kind !== 'run' || !job) return true;
  const isWhole = source.history.nextSince >= job.progress.num_events;
  return isWhole || (isActive(job) && source.frames.length > 0);
}

function isContentSettled(): boolean {
  const hasMeshes = useCase.getState().meshes.every((mesh) => mesh.surface ?? mesh.error);
  const hasSource = hasRunCaughtUp() && shownSession()?.state !== 'starting';
  return hasMeshes && hasSource && !isLoadingContent() && !isLoadingComparison();
}

/** Resolves when all that has been asked for is loaded and drawn. */
export async function settlePicture() {
  await until(isContentSettled);
  if (useContent.getState().content) Scene.current?.drawNow();
}

/** A long run takes longer to read than an agent can wait. The view then says what is left out. */
export async function settleRange() {
  const deadline = performance.now() + RANGE_PATIENCE_MILLISECONDS;
  const isPending = () => {
    const results = selectResults(useContent.getState());
    const isSwept = results && appearanceOf(results, useView.getState()).rangeKind === 'all_steps';
    return isSwept && sweepsOf(results).pending > 0;
  };
  while (isPending() && performance.now() < deadline) await sleep(LOOK_MILLISECONDS);
}

export function settleProbe(): Promise<void> {
  return until(() => useProbe.getState().result?.target === useView.getState().probe);
}
