import { useContent } from '../stores/content';
import { useResults } from '../stores/results';
import { currentFrameIndex } from '../stores/timeline';
import { useView } from '../stores/view';

const SHORTEST_FRAME = 50;
const LONGEST_FRAME = 500;
const WHOLE_PLAY = 6000;
/** A long run skips frames, so that it plays through in about fifteen seconds. */
const MOST_PLAYED_FRAMES = 300;

let timer: ReturnType<typeof setTimeout> | undefined;

/** Moves on only once the present frame is on show, so a slow machine plays slowly, not blindly. */
function advance() {
  const frames = useResults.getState().source?.frames ?? [];
  const { content, error } = useContent.getState();
  const index = currentFrameIndex();
  const isShown = content?.kind === 'results' && content.frame === frames[index];
  if (error || useView.getState().mode !== 'results' || index >= frames.length - 1) {
    useView.setState({ isPlaying: false });
    return;
  }
  const stride = Math.ceil(frames.length / MOST_PLAYED_FRAMES);
  if (isShown) useView.setState({ frameIndex: Math.min(index + stride, frames.length - 1) });
  const pause = Math.min(Math.max(WHOLE_PLAY / frames.length, SHORTEST_FRAME), LONGEST_FRAME);
  timer = setTimeout(advance, pause);
}

export function startPlayback() {
  useView.subscribe((now, before) => {
    if (now.isPlaying === before.isPlaying) return;
    clearTimeout(timer);
    if (now.isPlaying) timer = setTimeout(advance, SHORTEST_FRAME);
  });
}
