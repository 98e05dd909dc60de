import { Segments } from '../shell/controls/segments';
import { useAnalysis } from './store';
import type { Subject } from './subject';

const SPANS = [
  { id: 'step', label: 'This step' },
  { id: 'time', label: 'Over time' },
];

/** Mode shapes are no history, and neither is a single step. */
export function hasHistory({ content: { frame, source } }: Subject): boolean {
  return frame.mode === undefined && (source.kind === 'session' || source.frames.length > 1);
}

export function useIsOverTime(subject: Subject): boolean {
  return useAnalysis((state) => state.isOverTime) && hasHistory(subject);
}

export function SpanChoice({ subject }: { subject: Subject }) {
  const isOverTime = useIsOverTime(subject);
  if (!hasHistory(subject)) return null;
  return (
    <Segments
      label="Steps"
      value={isOverTime ? 'time' : 'step'}
      options={SPANS}
      onChange={(id) => useAnalysis.setState({ isOverTime: id === 'time' })}
    />
  );
}
