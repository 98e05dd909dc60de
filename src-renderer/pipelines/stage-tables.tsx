import type { Row, StageOutput, Verdict } from '../../src-main/pipelines/schema';
import { Button } from '../shell/controls/button';
import { StatusMark } from '../shell/controls/feedback';
import { formatNumber } from '../shell/format';
import { attempt } from '../stores/toasts';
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

export function RowsTable({ rows }: { rows: Row[] }) {
  const [{ parameters, values }] = rows;
  return (
    <table aria-label="Responses">
      <Head
        titles={['Variant', ...Object.keys(parameters), ...Object.keys(values), 'Outcome', '']}
      />
      <tbody>
        {rows.map((row, index) => (
          <tr key={row.job_id}>
            {cells([index, ...Object.values(row.parameters), ...Object.values(row.values)])}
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

export function ConvergenceTable({ of }: { of: NonNullable<StageOutput['convergence']> }) {
  return (
    <table aria-label="Mesh convergence">
      <Head titles={['Response', 'Observed order', 'Extrapolated', 'GCI', 'Verdict']} />
      <tbody>
        {Object.entries(of).map(([name, { observed_order, extrapolated, gci, message }]) => (
          <tr key={name}>{cells([name, observed_order, extrapolated, percent(gci), message])}</tr>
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
