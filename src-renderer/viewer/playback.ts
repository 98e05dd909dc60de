import { useContent } from '../stores/content';
import { isActive } from '../stores/job-facts';
import { shownJob, useResults } from '../stores/results';
import { currentFrameIndex } from '../stores/timeline';
import { useView } from '../stores/view';
import { isLoadingComparison } from './comparison-loader';
import { isLoadingContent } from './content-loader';

const SHORTEST_FRAME = 50;
const LONGEST_FRAME = 500;
const WHOLE_PLAY = 6000;
/** A long run skips frames, so that it plays through in about fifteen seconds. */
const MOST_PLAYED_FRAMES = 300;

let timer: ReturnType<typeof setTimeout> | undefined;

function isStillWriting(): boolean {
  const job = shownJob();
  return job !== undefined && isActive(job);
}

/** Moves on only once the present frame is on show, so a slow machine plays slowly, not blindly. */
function advance(isFirst = false) {
  const frames = useResults.getState().source?.frames ?? [];
  const { content, error } = useContent.getState();
  const { mode, frameIndex } = useView.getState();
  const index = currentFrameIndex();
  const isLast = index >= frames.length - 1;
  // It stops at a file that cannot be read, so that the message is seen, and can go on from there.
  const isStuck = error !== null && !isFirst && !isLoadingContent();
  if (isStuck || mode !== 'results' || (isLast && !isStillWriting())) {
    useView.setState({ isPlaying: false });
    return;
  }
  const isShown =
    error !== null || (content?.kind === 'results' && content.frame === frames[index]);
  // Having caught up with a run, it follows the newest step at the pace that spares the solver.
  if (isLast && frameIndex !== null) useView.setState({ frameIndex: null });
  else if (!isLast && isShown && !isLoadingContent() && !isLoadingComparison()) {
    const stride = Math.ceil(frames.length / MOST_PLAYED_FRAMES);
    useView.setState({ frameIndex: Math.min(index + stride, frames.length - 1) });
  }
  const pause = Math.min(Math.max(WHOLE_PLAY / frames.length, SHORTEST_FRAME), LONGEST_FRAME);
  timer = setTimeout(advance, pause);
}

export function startPlayback() {
  useView.subscribe((now, before) => {
    if (now.isPlaying === before.isPlaying) return;
    clearTimeout(timer);
    if (now.isPlaying) timer = setTimeout(() => advance(true), SHORTEST_FRAME);
  });
}
