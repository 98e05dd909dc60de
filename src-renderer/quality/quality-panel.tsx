import { ChevronLeft, ChevronRight, CircleX, Gauge } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { baseName } from '../client/paths';
import { ActionButton } from '../shell/action-button';
import { Choice } from '../shell/controls/choice';
import { EmptyState, StatusMark } from '../shell/controls/feedback';
import { formatCount, formatNumber } from '../shell/format';
import { useCase } from '../stores/case';
import { usePicking } from '../stores/picking';
import {
  METRIC_LABELS,
  useQuality,
  type CellQuality,
  type Metric,
  type Rating,
} from '../stores/quality';
import { attempt } from '../stores/toasts';
import { isVisited, suspectsOf, visit, type Suspect } from './visit';
import './quality-panel.css';

const METRICS = Object.entries(METRIC_LABELS).map(([id, label]) => ({ id: id as Metric, label }));

const formatValue = (value: number | null) => (value === null ? '–' : formatNumber(value, 3));

function Histogram({ edges, counts }: CellQuality['histogram']) {
  const most = Math.max(...counts);
  return (
    <figure className="quality-histogram">
      <ol aria-label="Histogram">
        {counts.map((count, bin) => {
          const label = `${formatValue(edges[bin])} to ${formatValue(edges[bin + 1])}: ${formatCount(count, 'element')}`;
          // One bad element among a million must still show.
          const height = count > 0 ? `max(3px, ${(100 * count) / most}%)` : 0;
          return (
            <li key={bin} aria-label={label} title={label}>
              <span style={{ height }} />
            </li>
          );
        })}
      </ol>
      <figcaption className="soft">
        <span>{formatValue(edges.at(0) ?? null)}</span>
        {counts.length > 1 && <span>{formatValue((edges[0] + edges[counts.length]) / 2)}</span>}
        <span>{formatValue(edges.at(-1) ?? null)}</span>
      </figcaption>
    </figure>
  );
}

function SuspectRow({ suspect }: { suspect: Suspect }) {
  const isCurrent = usePicking(({ selection }) => isVisited(suspect, selection));
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isCurrent) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  return (
    <li ref={row}>
      <button
        className="row-button"
        aria-current={isCurrent}
        onClick={() => attempt(visit(suspect))}
      >
        <span className="spacer">Element {suspect.id}</span>
        {suspect.isInverted && <span className="badge tone-error">inverted</span>}
        {formatValue(suspect.value)}
      </button>
    </li>
  );
}

function MeshQuality({ rating, isNamed }: { rating: Rating; isNamed: boolean }) {
  const { min, mean, max, values, histogram, inverted_count: inverted } = rating.quality;
  return (
    <section className="quality-mesh numeric" aria-label={`Quality of ${baseName(rating.path)}`}>
      <div className="quality-facts selectable">
        {isNamed && <strong className="truncate">{baseName(rating.path)}</strong>}
        <p className="quality-verdict">
          <StatusMark tone={inverted > 0 ? 'error' : 'ok'} />
          {inverted > 0 ? inverted.toLocaleString('en-US') : 'None'} inverted
        </p>
        <dl>
          {Object.entries({
            Elements: values.length.toLocaleString('en-US'),
            Min: formatValue(min),
            Mean: formatValue(mean),
            Max: formatValue(max),
          }).map(([name, text]) => (
            <div key={name}>
              <dt className="soft">{name}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </div>
      <Histogram {...histogram} />
      <ol className="quality-suspects scroll" aria-label="Worst elements">
        {suspectsOf(rating).map((suspect) => (
          <SuspectRow key={suspect.id} suspect={suspect} />
        ))}
      </ol>
    </section>
  );
}

export function QualityPanel() {
  const { metric, ratings, error } = useQuality();
  const meshes = useCase((state) => state.meshes);
  const failure = error ?? meshes.find((mesh) => mesh.error)?.error;
  if (meshes.length === 0) {
    return (
      <EmptyState
        icon={Gauge}
        title="No mesh"
        hint="The quality of the case's elements shows here."
      />
    );
  }
  return (
    <div className="quality-panel">
      <div className="quality-tools">
        <Choice
          label="Quality metric"
          value={metric}
          options={METRICS}
          onChange={(chosen) => useQuality.setState({ metric: chosen })}
        />
        <div>
          <span className="soft spacer">Visit the worst</span>
          <ActionButton id="previousSuspect" icon={ChevronLeft} />
          <ActionButton id="nextSuspect" icon={ChevronRight} />
        </div>
      </div>
      <div className="fill scroll" tabIndex={0}>
        {ratings.map((rating, place) => (
          <MeshQuality key={place} rating={rating} isNamed={ratings.length > 1} />
        ))}
        {ratings.length === 0 && failure && (
          <EmptyState icon={CircleX} title={failure.message} hint={failure.hint} />
        )}
        {ratings.length === 0 && !failure && (
          <EmptyState icon={Gauge} title="Measuring the elements…" />
        )}
      </div>
    </div>
  );
}
