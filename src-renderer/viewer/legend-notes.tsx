import { StatusMark } from '../shell/controls/feedback';
import { formatCount } from '../shell/format';
import type { ResultContent } from '../stores/content';
import { useView } from '../stores/view';
import { absentVariable, sweepsOf, type Appearance } from './appearance';
import { NO_VALUE_COLOR } from './color-maps';

/** Says why anything is grey. */
export function GreyNotes({ content }: { content: ResultContent }) {
  const count = content.pieces.reduce((sum, { field }) => sum + (field?.non_finite_count ?? 0), 0);
  const lacking = content.pieces.filter(({ field }) => !field);
  const noun = content.variable?.association === 'cell' ? 'element' : 'node';
  const notes = [
    count > 0 && `No finite value at ${formatCount(count, noun)}`,
    lacking.length > 0 &&
      `Not in ${lacking.map((piece) => piece.modelPart ?? 'this file').join(', ')}`,
  ].filter((note) => note !== false);
  return notes.map((note) => (
    <p key={note} className="legend-note">
      <span className="legend-grey" style={{ background: NO_VALUE_COLOR }} />
      {note}
    </p>
  ));
}

function Warning({ children }: { children: string }) {
  return (
    <p className="legend-note legend-warning">
      <StatusMark tone="warning" />
      {children}
    </p>
  );
}

export function FrameWarnings({ content }: { content: ResultContent }) {
  const absent = useView((view) => absentVariable(content, view));
  return (
    <>
      {absent && <Warning>{`This result has no ${absent}`}</Warning>}
      {content.frame.converged === false && <Warning>Step did not converge</Warning>}
    </>
  );
}

/** Says what the colours span, where that is not the step on show. */
export function RangeNotes(props: { content: ResultContent; appearance: Appearance }) {
  const { content, appearance } = props;
  const { rangeKind, extremes, colorRange } = appearance;
  if (rangeKind === 'locked' && extremes && colorRange) {
    const isExceeded = extremes[0] < colorRange[0] || extremes[1] > colorRange[1];
    return isExceeded && <p className="legend-note soft">Values exceed the locked range</p>;
  }
  if (rangeKind !== 'all_steps') return null;
  const { pending, unreadable } = sweepsOf(content);
  const whole =
    content.source.kind === 'session' ? 'Range of the steps seen' : 'Range of all steps';
  return (
    <>
      <p className="legend-note soft">
        {pending > 0 ? `Reading ${formatCount(pending, 'more file')}…` : whole}
      </p>
      {unreadable > 0 && (
        <Warning>{`Without ${formatCount(unreadable, 'unreadable file')}`}</Warning>
      )}
    </>
  );
}
