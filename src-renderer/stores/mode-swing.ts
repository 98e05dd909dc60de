import { create } from 'zustand';
import { selectResults, useContent } from './content';
import { useResults } from './results';
import type { Frame } from './run-history';
import { currentFrameIndex, goToFrame } from './timeline';
import { useView } from './view';

const PERIOD_MILLISECONDS = 1500;
/** Smooth enough, at half the cost of every refresh. */
const PAUSE_MILLISECONDS = 33;

/** The mode shape that swings to and fro, and how much of its deformation is drawn just now. */
export const useModeSwing = create(() => ({ frame: null as Frame | null, share: 1 }));

let timer: ReturnType<typeof setTimeout> | undefined;

export function stopSwinging() {
  clearTimeout(timer);
  useModeSwing.setState({ frame: null, share: 1 });
}

function isStillWanted(frame: Frame): boolean {
  const { mode, isWarped, isPlaying } = useView.getState();
  const chosen = useResults.getState().source?.frames[currentFrameIndex()];
  return chosen === frame && mode === 'results' && isWarped && !isPlaying;
}

/** Shows a mode and swings it, until the person looks at anything else. */
export function swingMode(frameIndex: number) {
  stopSwinging();
  goToFrame(frameIndex);
  useView.setState({ isWarped: true });
  const frame = useResults.getState().source?.frames[frameIndex];
  if (!frame) return;
  const startedAt = performance.now();
  const advance = () => {
    if (!isStillWanted(frame)) {
      stopSwinging();
      return;
    }
    const { drawMilliseconds } = useContent.getState();
    const isDrawn = selectResults(useContent.getState())?.frame === frame;
    const turns = (performance.now() - startedAt) / PERIOD_MILLISECONDS;
    const share = isDrawn && !document.hidden ? Math.cos(2 * Math.PI * turns) : 1;
    useModeSwing.setState({ frame, share });
    timer = setTimeout(advance, Math.max(PAUSE_MILLISECONDS, drawMilliseconds));
  };
  advance();
}
