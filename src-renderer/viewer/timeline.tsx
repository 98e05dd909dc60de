import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import { ActionButton } from '../shell/action-button';
import { StatusMark } from '../shell/controls/feedback';
import { NumberInput } from '../shell/controls/number-input';
import { describeFrame } from '../shell/format';
import { useCase } from '../stores/case';
import { selectResults, useContent } from '../stores/content';
import { useResults, type ResultSource } from '../stores/results';
import { goToFrame, goToStep, resolveFrameIndex } from '../stores/timeline';
import { useView } from '../stores/view';
import { timeUnitOf } from './units';
import { unconvergedFrames } from './unconverged-frames';
import './timeline.css';

const TRACK_UNITS = 1000;

function UnconvergedMarks({ source }: { source: ResultSource }) {
  const indices = unconvergedFrames(
    source.frames,
    source.kind === 'run' ? source.history.unconvergedSteps : [],
  );
  if (indices.length === 0) return null;
  const last = Math.max(source.frames.length - 1, 1);
  const places = new Set(indices.map((index) => Math.round((TRACK_UNITS * index) / last)));
  return (
    <svg
      className="timeline-marks"
      role="img"
      aria-label="Steps that did not converge"
      viewBox={`0 0 ${TRACK_UNITS} 1`}
      preserveAspectRatio="none"
    >
      <path d={[...places].map((x) => `M${x} 0v1`).join('')} />
    </svg>
  );
}

export function Timeline() {
  const { source } = useResults();
  const chosen = useView((view) => view.frameIndex);
  const isPlaying = useView((view) => view.isPlaying);
  const timeUnit = useCase((state) => timeUnitOf(state.description));
  const drawnFrame = useContent((state) => selectResults(state)?.frame);
  if (!source || source.frames.length < 2) return null;
  const { frames } = source;
  // While following a run, frames are dropped: the timeline then stays with the one that is drawn.
  const drawnIndex = chosen === null && drawnFrame ? frames.lastIndexOf(drawnFrame) : -1;
  const index = drawnIndex < 0 ? resolveFrameIndex(frames, chosen) : drawnIndex;
  const frame = frames[index];
  const label = describeFrame(frame, timeUnit);
  return (
    <section className="timeline numeric" aria-label="Timeline">
      <ActionButton id="firstFrame" icon={ChevronFirst} />
      <ActionButton id="previousFrame" icon={ChevronLeft} />
      <ActionButton id="play" icon={isPlaying ? Pause : Play} />
      <ActionButton id="nextFrame" icon={ChevronRight} />
      <ActionButton id="lastFrame" icon={ChevronLast} />
      <div className="timeline-track">
        <UnconvergedMarks source={source} />
        <input
          type="range"
          aria-label="Frame"
          aria-valuetext={label}
          min={0}
          max={frames.length - 1}
          value={index}
          onChange={(event) => goToFrame(event.target.valueAsNumber)}
        />
      </div>
      <span className="timeline-label">
        {frame.converged === false && <StatusMark tone="warning" label="Did not converge" />}
        <span className="truncate">{label}</span>
      </span>
      {frame.step !== null && frame.mode === undefined && (
        <NumberInput
          label="Go to step"
          placeholder="Go to step"
          width={80}
          wholeOnly
          value=""
          onCommit={(step) => step !== null && goToStep(step)}
        />
      )}
    </section>
  );
}
