import type { Frame, StepEvent } from '../stores/run-history';

/** The frames to mark. A step without a frame of its own marks the next, which builds on it. */
export function unconvergedFrames(frames: Frame[], unconvergedSteps: StepEvent[]): number[] {
  const marked: number[] = [];
  let passed = 0;
  frames.forEach((frame, index) => {
    const passedBefore = passed;
    while (passed < unconvergedSteps.length && isAtOrBefore(unconvergedSteps[passed], frame))
      passed++;
    if (frame.converged === false || passed > passedBefore) marked.push(index);
  });
  return marked;
}

function isAtOrBefore({ stage, step }: StepEvent, frame: Frame): boolean {
  const frameStage = frame.stage ?? stage;
  return stage === frameStage ? step <= (frame.step ?? 0) : stage < frameStage;
}
