import type { Output, Vector3 } from '../client/types';
import { CurvePlot, headingOf } from '../plots/curve-plot';
import { EmptyState } from '../shell/controls/feedback';
import { formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { timeUnitOf } from '../viewer/units';
import { Answered, describeOrigin } from './answered';
import { describeFrequency, FromTimeInput } from './frequency';
import { NumberTable } from './number-table';
import { useSpotMark } from './places';
import { PointInput, useProbedPoint } from './point-input';
import { differenceIn, scalarOf, type FieldTabProps, type ShownField } from './shown-field';
import { hasHistory } from './span-choice';
import { useAnalysis } from './store';
import { showPoint } from './totals-history';
import { useAnswer } from './use-answer';

type History = Output<'results_time_history'>;

function describeSwing(
  { dominant_frequency: found, component_names }: History,
  field: ShownField,
  timeUnit: string,
) {
  const component = component_names?.[found.component ?? 0];
  const amplitude = withUnit(
    formatNumber(differenceIn(field.unit, found.amplitude ?? NaN)),
    field.unit.label,
  );
  return describeFrequency(
    found,
    timeUnit,
    `amplitude ${amplitude}${component ? ` in ${component}` : ''}`,
  );
}

/** A vector is plotted by component: its magnitude would swing at twice the frequency. */
function HistoryPlot({ history, field }: { history: History; field: ShownField }) {
  const timeUnit = useCase((state) => timeUnitOf(state.description));
  const curves = (history.component_names ?? [undefined]).map((label, component) => ({
    label,
    points: history.samples.map(({ time, step, converged, value }) => {
      return { x: time, y: scalarOf([value].flat()[component], field.unit), step, converged };
    }),
  }));
  return (
    <>
      <CurvePlot
        title={field.name}
        unit={field.unit.label}
        against={{ name: 'Time', unit: timeUnit }}
        curves={curves}
        onPick={showPoint}
      />
      <p className="table-note selectable" data-testid="frequency">
        {describeSwing(history, field, timeUnit)}
        {history.truncated && ` Only the first ${history.samples.length} steps are plotted.`}
      </p>
    </>
  );
}

function ValueTable({ probe, field }: { probe: Output<'results_probe'>; field: ShownField }) {
  const values = [probe.value].flat();
  const row = (label: string, value: typeof probe.value) => ({
    label,
    cells: [scalarOf(value, field.unit)],
  });
  const rows = values.map((value, index) => row(probe.component_names?.[index] ?? 'Value', value));
  if (field.isMagnitude) rows.push(row('Magnitude', values));
  const heading = headingOf(
    probe.association === 'point' ? 'Interpolated' : 'Of the element',
    field.unit.label,
  );
  return (
    <NumberTable label="Value at the point" headings={[field.variable.name, heading]} rows={rows} />
  );
}

function Readings({ subject, field, point }: FieldTabProps & { point: Vector3 }) {
  const fromTime = useAnalysis((state) => state.fromTime);
  const { run, moment, revision, growth } = subject;
  const place = { ...run, point, interpolate: true, association: field.variable.association };
  const value = useAnswer(
    'results_probe',
    { ...place, variable: field.variable.name },
    moment,
    revision,
  );
  const query = { ...place, variable: field.name, from_time: fromTime ?? undefined };
  const history = useAnswer('results_time_history', hasHistory(subject) ? query : null, {}, growth);
  return (
    <Answered answer={value}>
      {(probe) => (
        <div className="analysis-beside">
          <div className="scroll" tabIndex={0}>
            <ValueTable probe={probe} field={field} />
            <p className="table-note">{describeOrigin(probe)}</p>
          </div>
          {hasHistory(subject) && (
            <div className="column">
              <Answered answer={history}>
                {(reply) => <HistoryPlot history={reply} field={field} />}
              </Answered>
            </div>
          )}
        </div>
      )}
    </Answered>
  );
}

export function PointTab({ subject, field }: FieldTabProps) {
  const typed = useAnalysis((state) => state.point);
  const probed = useProbedPoint();
  const point = typed ?? probed;
  useSpotMark(subject, typed);
  return (
    <>
      <div className="analysis-tools">
        <PointInput
          label="At"
          value={point}
          onChange={(chosen) => useAnalysis.setState({ point: chosen })}
        />
        <FromTimeInput />
      </div>
      {point ? (
        <Readings subject={subject} field={field} point={point} />
      ) : (
        <EmptyState
          title="No point yet"
          hint="Click the model, or type coordinates, for the value there and its history."
        />
      )}
    </>
  );
}
