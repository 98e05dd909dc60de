import { useResults } from './results';
import type { Frame } from './run-history';
import { useView } from './view';

/** Without a choice, the newest step; among mode shapes the first, which matters most. */
export function resolveFrameIndex(frames: Frame[], chosen: number | null): number {
  const last = frames.length - 1;
  if (chosen !== null) return Math.min(chosen, last);
  if (frames.at(-1)?.mode === undefined) return last;
  const firstMode = frames.findLastIndex((frame) => frame.mode === 1);
  return firstMode < 0 ? last : firstMode;
}

function currentFrames(): Frame[] {
  return useResults.getState().source?.frames ?? [];
}

export function currentFrameIndex(): number {
  return resolveFrameIndex(currentFrames(), useView.getState().frameIndex);
}

export function goToFrame(index: number) {
  const frameIndex = Math.max(0, Math.min(index, currentFrames().length - 1));
  useView.setState({ mode: 'results', frameIndex, isPlaying: false });
}

export function stepFrames(count: number) {
  goToFrame(currentFrameIndex() + count);
}

/** Not every step has a frame, so this goes to the nearest that has. */
export function goToStep(step: number, stage?: number) {
  const frames = currentFrames();
  const wantedStage = stage ?? frames[currentFrameIndex()]?.stage;
  let nearest = { index: -1, distance: Infinity };
  frames.forEach((frame, index) => {
    if (frame.step === null || (frame.stage ?? wantedStage) !== wantedStage) return;
    const distance = Math.abs(frame.step - step);
    if (distance < nearest.distance) nearest = { index, distance };
  });
  // The step may lie in frames that are still on their way.
  if (nearest.index === frames.length - 1 && nearest.distance > 0) goToLastFrame();
  else if (nearest.index >= 0) goToFrame(nearest.index);
}

/** On the last step the timeline goes back to following the run. */
export function goToLastFrame() {
  const frames = currentFrames();
  if (frames.at(-1)?.mode !== undefined) goToFrame(frames.length - 1);
  else useView.setState({ mode: 'results', frameIndex: null, isPlaying: false });
}

export function togglePlaying() {
  const index = currentFrameIndex();
  const isPlaying = !useView.getState().isPlaying;
  const startsOver = isPlaying && index === currentFrames().length - 1;
  useView.setState({ mode: 'results', isPlaying, frameIndex: startsOver ? 0 : index });
}
