import { useMemo } from 'react';
import { CurvePlot } from '../plots/curve-plot';
import type { CurvePoint } from '../plots/curve-options';
import { Choice } from '../shell/controls/choice';
import { formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { goToStep } from '../stores/timeline';
import { timeUnitOf } from '../viewer/units';
import { Warnings } from './answered';
import { describeFrequency } from './frequency';
import { useAnalysis } from './store';
import { unconvergedStepsOf, type Subject } from './subject';
import { SUMS, unitOfSum, type SumKey, type Totals } from './totals-units';

type History = NonNullable<Totals['history']>;

/** A column is named such as left.force_y, and a part's name may have dots of its own. */
function parseColumn(column: string) {
  const [, owner = '', name = column] = /^(.*)\.([^.]*)$/.exec(column) ?? [];
  const [, stem, component = ''] =
    name in SUMS ? [name, name] : (/^(.*)_([^_]+)$/.exec(name) ?? []);
  const key = stem as SumKey;
  const words = SUMS[key]
    ? `${SUMS[key].name} ${component.toUpperCase()}`
    : name.replaceAll('_', ' ');
  return { key, label: `${words.trim()} (${owner})` };
}

/** Of the first sum, the component that grows largest. */
function likeliestColumn({ columns, rows }: History): string {
  const sums = columns.filter((column) => column.includes('.'));
  const first = sums.find((column) => column.endsWith('.drag')) ?? sums[0];
  const stem = first.replace(/_[xyz]$/, '');
  const peak = (column: string) =>
    rows.reduce((most, row) => Math.max(most, Math.abs(row[columns.indexOf(column)] ?? 0)), 0);
  // In a balanced flow the total is noise, so a part says more.
  const isFlow = /\.(flow_rate|heat_flow)$/.test(stem);
  const rivals = sums.filter((column) =>
    isFlow
      ? parseColumn(column).key === parseColumn(first).key
      : column.replace(/_[xyz]$/, '') === stem,
  );
  return rivals.reduce((best, column) => (peak(column) > peak(best) ? column : best));
}

export function showPoint({ step }: CurvePoint) {
  if (step !== undefined) goToStep(step);
}

function describeLift(
  found: NonNullable<Totals['lift_frequency']>,
  unit: string,
  timeUnit: string,
) {
  const { amplitude = NaN, strouhal_number: strouhal } = found;
  const details = [
    strouhal !== null && `Strouhal number ${formatNumber(strouhal)}`,
    `amplitude ${withUnit(formatNumber(amplitude), unit)}`,
  ];
  return `Total lift. ${describeFrequency(found, timeUnit, details.filter(Boolean).join(', '))}`;
}

interface TotalsHistoryProps {
  history: History;
  convention: string;
  liftFrequency: Totals['lift_frequency'];
  subject: Subject;
}

export function TotalsHistory({ history, convention, liftFrequency, subject }: TotalsHistoryProps) {
  const description = useCase((state) => state.description);
  const chosen = useAnalysis((state) => state.column);
  const { columns, rows } = history;
  const column = chosen !== null && columns.includes(chosen) ? chosen : likeliestColumn(history);
  const { source } = subject.content;
  const { stage } = subject.run;
  const curves = useMemo(() => {
    const unconverged = unconvergedStepsOf(source, stage);
    const index = columns.indexOf(column);
    const points = rows.map((row) => {
      const step = row[0] ?? undefined;
      return {
        x: row[1] ?? NaN,
        y: row[index] ?? NaN,
        step,
        converged: unconverged.has(step) ? false : null,
      };
    });
    return [{ points }];
  }, [columns, rows, column, source, stage]);
  const { key, label } = parseColumn(column);
  return (
    <>
      {history.truncated && (
        <Warnings
          warnings={[`Only the first ${rows.length} of ${history.count} steps are plotted.`]}
        />
      )}
      <CurvePlot
        key={column}
        title={label}
        unit={unitOfSum(key, description, convention)}
        against={{ name: 'Time', unit: timeUnitOf(description) }}
        curves={curves}
        onPick={showPoint}
      >
        <Choice
          label="Sum to plot"
          value={column}
          options={columns
            .filter((id) => id.includes('.'))
            .map((id) => ({ id, label: parseColumn(id).label }))}
          onChange={(id) => useAnalysis.setState({ column: id })}
        />
      </CurvePlot>
      {liftFrequency && (
        <p className="table-note selectable" data-testid="frequency">
          {describeLift(
            liftFrequency,
            unitOfSum('lift', description, convention),
            timeUnitOf(description),
          )}
        </p>
      )}
    </>
  );
}
