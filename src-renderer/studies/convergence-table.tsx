import type { MeshConvergence } from '../client/types';
import { StatusMark } from '../shell/controls/feedback';
import { formatNumber, withUnit } from '../shell/format';
import type { Column } from './columns';
import type { Verdict } from './study-facts';

const VERDICTS: Record<MeshConvergence['verdict'], Verdict> = {
  converging: { tone: 'ok', label: 'Converging' },
  exact: { tone: 'ok', label: 'Unchanged' },
  oscillating: { tone: 'warning', label: 'Oscillating' },
  diverging: { tone: 'error', label: 'Diverging' },
  point_moves: { tone: 'warning', label: 'The point moves' },
  too_few_levels: { tone: 'neutral', label: 'Too few meshes' },
};

function verdictOf({ verdict, doubts }: MeshConvergence): Verdict {
  return doubts?.length ? { tone: 'warning', label: 'In doubt' } : VERDICTS[verdict];
}

function ConvergenceRow({ column, found }: { column: Column; found: MeshConvergence }) {
  const { observed_order: order, extrapolated, gci, message } = found;
  const { tone, label } = verdictOf(found);
  const { convert, label: unit } = column.unit;
  return (
    <tr title={message}>
      <th scope="row">{column.name}</th>
      <td>
        <span className={`study-outcome tone-${tone}`}>
          <StatusMark tone={tone} />
          {label}
        </span>
      </td>
      <td>{order === null ? '–' : formatNumber(order, 3)}</td>
      <td>
        {extrapolated === null ? '–' : withUnit(formatNumber(convert(extrapolated), 6), unit)}
      </td>
      <td>{gci === null ? '–' : `${formatNumber(100 * gci, 3)} %`}</td>
    </tr>
  );
}

/** What to make of the responses that do not clearly converge. */
export function ConvergenceAdvice({ convergence }: Pick<ConvergenceTableProps, 'convergence'>) {
  return Object.entries(convergence)
    .filter(([, found]) => verdictOf(found).tone !== 'ok')
    .map(([name, found]) => (
      <p key={name} className={`study-advice selectable tone-${verdictOf(found).tone}`}>
        <strong>{name}:</strong> {found.message}
      </p>
    ));
}

interface ConvergenceTableProps {
  responses: Column[];
  convergence: Record<string, MeshConvergence>;
}

export function ConvergenceTable({ responses, convergence }: ConvergenceTableProps) {
  return (
    <div className="scroll study-convergence" tabIndex={0}>
      <table className="number-table numeric selectable" aria-label="Mesh convergence">
        <thead>
          <tr>
            <th>Response</th>
            <th className="study-outcome-heading">Verdict</th>
            <th title="The observed order of convergence">Order</th>
            <th title="Richardson's estimate for an endlessly fine mesh">Extrapolated</th>
            <th title="Grid convergence index: the error band of the finest mesh's value">GCI</th>
          </tr>
        </thead>
        <tbody>
          {responses
            .filter(({ name }) => Object.hasOwn(convergence, name))
            .map((column) => (
              <ConvergenceRow key={column.name} column={column} found={convergence[column.name]} />
            ))}
        </tbody>
      </table>
    </div>
  );
}
