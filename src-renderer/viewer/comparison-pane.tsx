import { CircleX, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { withoutToolAdvice } from '../client/hints';
import { ActionButton } from '../shell/action-button';
import { EmptyState } from '../shell/controls/feedback';
import { describeFrame, formatMoment, formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { useComparison } from '../stores/comparison';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { useJobs } from '../stores/jobs';
import { useStudies } from '../studies/store';
import { rangeOf, valueDigits } from './fields';
import { isSameMoment } from './matching-frame';
import { Scene } from './scene';
import { timeUnitOf } from './units';
import { useAppearance, useFieldUnit } from './use-appearance';
import { ValueOverlays } from './value-overlays';
import { KEYED_VIEW } from './key-controls';
import './comparison.css';

function useSourceName({ source }: ResultContent): string {
  const job = useJobs(({ jobs }) => (source.kind === 'run' ? jobs[source.jobId] : undefined));
  const variantName = useStudies(({ variantNames }) => variantNames[job?.job_id ?? '']);
  if (variantName) return variantName;
  if (source.kind === 'files') return source.name;
  return job ? `Run ${formatMoment(job.created_at)}` : 'Live session';
}

/** Says what one side shows, and how that differs from what `left` would have it show. */
export function PaneCaption({ content, left }: { content: ResultContent; left: ResultContent }) {
  const { frame, pieces, variable } = content;
  const name = useSourceName(content);
  const timeUnit = useCase((state) => timeUnitOf(state.description));
  const { label, convert } = useFieldUnit(content);
  const { component, extremes } = useAppearance(left);
  const fields = pieces.flatMap((piece) => piece.field ?? []);
  const digits = valueDigits(extremes, convert);
  const ends = rangeOf(fields, component)?.map((end) => formatNumber(convert(end), digits));
  const warnings = [
    content !== left && !isSameMoment(left.frame, frame) && 'Nearest step: the times differ',
    frame.converged === false && 'Step did not converge',
    left.variable && !variable && `No ${left.variable.name} in this run`,
    fields.some((field) => field.non_finite_count > 0) && 'Grey has no finite value',
  ].filter(Boolean);
  return (
    <div className="pane-caption numeric">
      <p>
        <strong>{name}</strong> <span className="soft">{describeFrame(frame, timeUnit)}</span>
      </p>
      {ends && <p>{withUnit(ends.join(' to '), label)}</p>}
      {warnings.length > 0 && <p className="legend-warning">{warnings.join(' · ')}</p>}
    </div>
  );
}

export function ComparisonPane() {
  const { content, error } = useComparison();
  const left = useContent(selectResults);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => (element.current ? Scene.current?.drawBeside(element.current) : undefined), []);
  return (
    <section className="viewer-pane compared-pane" aria-label="Compared run">
      <div
        ref={element}
        className="viewport"
        {...KEYED_VIEW}
        aria-label="3D view of the compared run"
      />
      {content && left ? (
        <>
          <ValueOverlays beside={content} />
          <PaneCaption content={content} left={left} />
        </>
      ) : (
        <div className="viewer-message">
          {error ? (
            <EmptyState icon={CircleX} title={error.message} hint={withoutToolAdvice(error.hint)} />
          ) : (
            <EmptyState title="Reading the run…" />
          )}
        </div>
      )}
      <div className="pane-close">
        <ActionButton id="stopComparing" icon={X} />
      </div>
    </section>
  );
}
