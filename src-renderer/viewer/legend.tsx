import { Lock, LockOpen, Palette } from 'lucide-react';
import { IconButton } from '../shell/controls/button';
import { StatusMark } from '../shell/controls/feedback';
import { describeFrame, digitsToResolve, formatCount, formatNumber } from '../shell/format';
import { useCase } from '../stores/case';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { useView, type Range } from '../stores/view';
import { appearanceOf } from './appearance';
import { COLOR_MAPS, colorStops, NO_VALUE_COLOR, type ColorMapName } from './color-maps';
import { componentName } from './fields';
import { timeUnitOf, unitOf } from './units';
import './legend.css';

const TICK_SHARES = [1, 0.75, 0.5, 0.25, 0];

function nextColorMap() {
  const names = Object.keys(COLOR_MAPS) as ColorMapName[];
  useView.setState(({ colorMap }) => ({
    colorMap: names[(names.indexOf(colorMap) + 1) % names.length],
  }));
}

export function ColorBar({
  range: [min, max],
  colorMap,
}: {
  range: Range;
  colorMap: ColorMapName;
}) {
  const stops = colorStops(colorMap);
  const isUniform = min === max;
  const background = isUniform
    ? stops[(stops.length - 1) / 2]
    : `linear-gradient(to top, ${stops.join(', ')})`;
  return (
    <div className="legend-scale" data-uniform={isUniform}>
      <div className="legend-bar" style={{ background }} />
      <ol>
        {(isUniform ? [0] : TICK_SHARES).map((share) => (
          <li key={share}>
            {formatNumber(
              min * (1 - share) + max * share,
              digitsToResolve(Math.min(min, max), Math.max(min, max)),
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Says why anything is grey. */
function GreyNotes({ content }: { content: ResultContent }) {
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

export function Legend() {
  const content = useContent(selectResults);
  const description = useCase((state) => state.description);
  const view = useView();
  if (!content) return null;
  const { variable, frame } = content;
  const { component, extremes, colorRange, canWarp, warpFactor } = appearanceOf(content, view);
  const unit = frame.mode === undefined ? unitOf(variable?.name ?? '', description) : 'mode shape';
  const subtitle = [variable && componentName(variable, component), unit && `[${unit}]`];
  const digits = Math.max(6, extremes ? digitsToResolve(...extremes) : 0);
  const isLocked = view.lockedRange !== null;
  return (
    <section className="viewer-card legend numeric selectable" aria-label="Legend">
      <strong>{variable?.name ?? 'No field in this file'}</strong>
      <p className="soft">{subtitle.filter(Boolean).join(' ')}</p>
      {variable?.association === 'cell' && <p className="soft">Mean of each element</p>}
      {frame.converged === false && (
        <p className="legend-note legend-warning">
          <StatusMark tone="warning" />
          Step did not converge
        </p>
      )}
      {colorRange && (
        <div className="legend-body">
          <ColorBar range={colorRange} colorMap={view.colorMap} />
          <div className="legend-tools">
            <IconButton
              icon={isLocked ? Lock : LockOpen}
              label="Lock the colour range"
              isSelected={isLocked}
              onPress={() => useView.setState({ lockedRange: isLocked ? null : colorRange })}
            />
            <IconButton icon={Palette} label={`Colours: ${view.colorMap}`} onPress={nextColorMap} />
          </div>
        </div>
      )}
      <GreyNotes content={content} />
      <dl>
        {extremes && (
          <>
            <dt>Max</dt>
            <dd data-testid="legend-max">{formatNumber(extremes[1], digits)}</dd>
            <dt>Min</dt>
            <dd data-testid="legend-min">{formatNumber(extremes[0], digits)}</dd>
          </>
        )}
        {canWarp && (
          <>
            <dt>Warp</dt>
            <dd data-testid="legend-warp">
              {warpFactor === 0 ? 'off' : `× ${formatNumber(warpFactor, 6)}`}
            </dd>
          </>
        )}
      </dl>
      <p className="legend-frame">{describeFrame(frame, timeUnitOf(description))}</p>
    </section>
  );
}
