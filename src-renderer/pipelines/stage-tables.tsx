import type { Row, StageOutput, Verdict } from '../../src-main/pipelines/schema';
import { headingOf } from '../plots/curve-plot';
import { formatAlike } from '../plots/format-alike';
import { Button } from '../shell/controls/button';
import { StatusMark } from '../shell/controls/feedback';
import { formatNumber } from '../shell/format';
import { attempt } from '../stores/toasts';
import { prettyUnit } from '../viewer/units';
import { showResults } from './actions';

function formatValue(value: unknown): string {
  if (value === null) return '–';
  if (typeof value === 'number') return formatNumber(value, 6);
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function percent(fraction: number | null) {
  return fraction === null ? null : `${formatNumber(100 * fraction, 3)} %`;
}

function Head({ titles }: { titles: string[] }) {
  return (
    <thead>
      <tr>
        {titles.map((title, column) => (
          <th key={column}>{title}</th>
        ))}
      </tr>
    </thead>
  );
}

const cells = (values: unknown[]) =>
  values.map((value, column) => <td key={column}>{formatValue(value)}</td>);

type Units = StageOutput['units'];

function headingWith(name: string, units: Record<string, string> = {}): string {
  return headingOf(name, Object.hasOwn(units, name) ? prettyUnit(units[name]) : '');
}

function columnsOf(rows: Row[], kind: 'parameters' | 'values', units: Units) {
  return Object.keys(rows[0][kind]).map((name) => {
    const values = rows.map((row) => row[kind][name]);
    const numbers = formatAlike(
      values.map((value) => (typeof value === 'number' ? value : 0)),
      6,
    );
    const texts = values.map((value, row) => (typeof value === 'number' ? numbers[row] : value));
    return { heading: headingWith(name, units?.[kind]), texts };
  });
}

export function RowsTable({ rows, units }: { rows: Row[]; units: Units }) {
  const columns = [...columnsOf(rows, 'parameters', units), ...columnsOf(rows, 'values', units)];
  return (
    <table aria-label="Responses">
      <Head titles={['Variant', ...columns.map(({ heading }) => heading), 'Outcome', '']} />
      <tbody>
        {rows.map((row, index) => (
          <tr key={row.job_id}>
            {cells([index, ...columns.map(({ texts }) => texts[index])])}
            <td>{row.outcome?.replace('_', ' ')}</td>
            <td>
              <Button variant="quiet" onPress={() => attempt(showResults(row.job_id))}>
                Show results
              </Button>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ConvergenceTable({
  of,
  units,
}: {
  of: NonNullable<StageOutput['convergence']>;
  units: Units;
}) {
  return (
    <table aria-label="Mesh convergence">
      <Head titles={['Response', 'Observed order', 'Extrapolated', 'GCI', 'Verdict']} />
      <tbody>
        {Object.entries(of).map(([name, { observed_order, extrapolated, gci, message }]) => (
          <tr key={name}>
            {cells([
              headingWith(name, units?.values),
              observed_order,
              extrapolated,
              percent(gci),
              message,
            ])}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ChecksTable({ checks }: { checks: Verdict[] }) {
  return (
    <table aria-label="Checks">
      <Head titles={['', 'Check', 'Value', 'Limit']} />
      <tbody>
        {checks.map(({ subject, value, limit, passed, reason }, index) => (
          <tr key={index}>
            <td>
              <StatusMark tone={passed ? 'ok' : 'error'} label={passed ? 'Passed' : 'Failed'} />
            </td>
            {cells([subject, reason ?? value, limit])}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
