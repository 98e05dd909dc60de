import type { Frame } from '../stores/run-history';

/** Of another run: the same mode, or else the step that is nearest in time. */
export function matchingFrame(frames: Frame[], { mode, time, stage }: Frame): Frame | undefined {
  const alike = frames.filter((frame) => frame.mode === mode);
  const ofStage = alike.filter((frame) => frame.stage === stage);
  const candidates = ofStage.length > 0 ? ofStage : alike;
  if (time === null || candidates.length === 0) return candidates.at(-1);
  const distance = (frame: Frame) => Math.abs((frame.time ?? Infinity) - time);
  return candidates.reduce((best, frame) => (distance(frame) <= distance(best) ? frame : best));
}

/** Times that were summed from different steps differ in their last digits. */
export function isSameMoment(one: Frame, other: Frame): boolean {
  if (one.mode !== undefined) return one.mode === other.mode;
  if (one.time === null || other.time === null) return false;
  return Math.abs(one.time - other.time) <= 1e-9 * Math.abs(one.time);
}
