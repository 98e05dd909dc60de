import { sleep } from '../client/scheduling';
import { useCase } from '../stores/case';
import { useContent } from '../stores/content';
import { isActive } from '../stores/job-facts';
import { useProbe } from '../stores/probe';
import { shownJob, shownSession, useResults } from '../stores/results';
import { useView } from '../stores/view';
import { isLoadingContent } from '../viewer/content-loader';
import { Scene } from '../viewer/scene';

/** The service waits for an answer a little longer than this. */
const PATIENCE_MILLISECONDS = 15_000;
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
  return hasMeshes && hasSource && !isLoadingContent();
}

/** Resolves when all that has been asked for is loaded and drawn. */
export async function settlePicture() {
  await until(isContentSettled);
  if (useContent.getState().content) Scene.current?.drawNow();
}

export function settleProbe(): Promise<void> {
  return until(() => useProbe.getState().result?.target === useView.getState().probe);
}
