import { BreakableName } from '../shell/controls/breakable-name';
import { describeFrame, digitsToResolve, formatNumber } from '../shell/format';
import { useCase } from '../stores/case';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { useView, type Range } from '../stores/view';
import { bandColors, colorStops, type ColorMapName } from './color-maps';
import { componentName, valueDigits } from './fields';
import { FrameWarnings, GreyNotes, RangeNotes } from './legend-notes';
import { LegendTools } from './legend-tools';
import { timeUnitOf } from './units';
import { useAppearance, useFieldUnit } from './use-appearance';
import './legend.css';

/** From the top down. With bands, every tick is on a border between two. */
function tickShares(bands: number | null): number[] {
  const gaps = bands ? ([5, 4, 6, 3, 7, 2].find((count) => bands % count === 0) ?? 1) : 4;
  return Array.from({ length: gaps + 1 }, (_, tick) => 1 - tick / gaps);
}

/** The middle of a symmetric range is 0, not what rounding leaves of it. */
function tickValue([min, max]: Range, share: number): number {
  const value = min * (1 - share) + max * share;
  const isInner = share > 0 && share < 1;
  return isInner && Math.abs(value) < 1e-4 * Math.abs(max - min) ? 0 : value;
}

export function ColorBar(props: { range: Range; colorMap: ColorMapName; bands?: number | null }) {
  const { range, colorMap, bands = null } = props;
  const [min, max] = range;
  const colors = bands ? bandColors(colorMap, bands) : colorStops(colorMap);
  const isUniform = min === max;
  const background = isUniform
    ? colors[Math.ceil(colors.length / 2) - 1]
    : `linear-gradient(to top, ${colors.join(', ')})`;
  const digits = digitsToResolve(Math.min(min, max), Math.max(min, max));
  return (
    <div className="legend-scale" data-uniform={isUniform}>
      <div className="legend-bar" style={{ background }}>
        {bands &&
          !isUniform &&
          colors.map((color, band) => <i key={band} style={{ background: color }} />)}
      </div>
      <ol>
        {(isUniform ? [0] : tickShares(bands)).map((share) => (
          <li key={share}>{formatNumber(tickValue(range, share), digits)}</li>
        ))}
      </ol>
    </div>
  );
}

function cellNote(variable: string): string {
  if (variable.startsWith('PEAK_')) return 'Largest in each element';
  return /_(START|END)$/.test(variable) ? 'At one end of each beam' : 'Mean of each element';
}

function ResultLegend({ content }: { content: ResultContent }) {
  const description = useCase((state) => state.description);
  const view = useView();
  const appearance = useAppearance(content);
  const { label, convert } = useFieldUnit(content);
  const { variable, frame } = content;
  const { component, extremes, colorRange, canWarp, warpFactor } = appearance;
  const unit = frame.mode === undefined ? label : 'mode shape';
  const subtitle = [variable && componentName(variable, component), unit && `[${unit}]`];
  const digits = valueDigits(extremes, convert);
  const isLocked = appearance.rangeKind === 'locked';
  return (
    <section className="viewer-card legend numeric selectable" aria-label="Legend">
      <strong>
        <BreakableName name={variable?.name ?? 'No field in this file'} />
      </strong>
      <p className="soft">{subtitle.filter(Boolean).join(' ')}</p>
      {variable?.association === 'cell' && <p className="soft">{cellNote(variable.name)}</p>}
      <FrameWarnings content={content} />
      {colorRange && (
        <div className="legend-body">
          <ColorBar
            range={[convert(colorRange[0]), convert(colorRange[1])]}
            colorMap={view.colorMap}
            bands={view.bands}
          />
          <LegendTools content={content} range={colorRange} isLocked={isLocked} />
        </div>
      )}
      <RangeNotes content={content} appearance={appearance} />
      <GreyNotes content={content} />
      <dl>
        {extremes && (
          <>
            <dt>Max</dt>
            <dd data-testid="legend-max">{formatNumber(convert(extremes[1]), digits)}</dd>
            <dt>Min</dt>
            <dd data-testid="legend-min">{formatNumber(convert(extremes[0]), digits)}</dd>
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

export function Legend() {
  const content = useContent(selectResults);
  return content && <ResultLegend content={content} />;
}
