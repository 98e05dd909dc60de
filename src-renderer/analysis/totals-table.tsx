import type { CaseDescription } from '../client/types';
import { headingOf } from '../plots/curve-plot';
import { formatNumber, withUnit } from '../shell/format';
import { useCase } from '../stores/case';
import { NumberTable, type NumberRow } from './number-table';
import { SUMS, unitOfSum, type SumKey, type Sums, type Totals } from './totals-units';

/** Most models have only one or two, so the others are left out. */
const KINDS_OF_HEAT: SumKey[] = ['fixed_temperature', 'surface_flux', 'convection', 'radiation'];

interface LabelledSums extends Omit<NumberRow, 'cells'> {
  sums: Sums;
}

/** A plane model's forces lie in its plane, and its moments are about Z. */
function axesOf(key: SumKey, description: CaseDescription | null): number[] {
  if (description?.solver?.domain_size !== 2) return [0, 1, 2];
  return key === 'moment' ? [2] : [0, 1];
}

function reactionRows({ parts, balance }: Totals): LabelledSums[] {
  const ofParts = parts.flatMap(({ part, force, moment, applied_force, applied_moment }) => {
    const isLoaded = [applied_force, applied_moment].flat().some(Boolean);
    const isHeld = [force, moment].flat().some(Boolean) || !isLoaded;
    const applied = { force: applied_force, moment: applied_moment };
    return [
      ...(isHeld ? [{ label: `Reaction on ${part}`, sums: { force, moment } }] : []),
      ...(isLoaded ? [{ label: `Load on the nodes of ${part}`, sums: applied }] : []),
    ];
  });
  if (!balance) return ofParts;
  const ofModel = [
    { label: 'All reactions', force: balance.reaction_force, moment: balance.reaction_moment },
    { label: 'All loads', force: balance.applied_force, moment: balance.applied_moment },
    { label: 'Imbalance', force: balance.force_imbalance, moment: balance.moment_imbalance },
  ];
  return [...ofParts, ...ofModel.map(({ label, ...sums }) => ({ label, sums, isSum: true }))];
}

function rowsOf(totals: Totals): LabelledSums[] {
  const rows = totals.parts.map(({ part, ...sums }) => ({ label: part, sums }));
  const total = { label: 'Total', sums: totals.total, isSum: true };
  if (totals.quantity !== 'reaction') return rows.length === 1 ? rows : [...rows, total];
  return totals.balance ? reactionRows(totals) : [...reactionRows(totals), total];
}

function columnsOf(rows: LabelledSums[], totals: Totals, description: CaseDescription | null) {
  return (Object.keys(SUMS) as SumKey[]).flatMap((key) => {
    const sample = rows.map(({ sums }) => sums[key]).find((value) => value !== undefined);
    if (sample === undefined) return [];
    if (KINDS_OF_HEAT.includes(key) && !rows.some(({ sums }) => sums[key])) return [];
    const column = (suffix: string, index: number) => ({
      heading: headingOf(
        `${SUMS[key]?.name}${suffix}`,
        unitOfSum(key, description, totals.convention),
      ),
      read: (sums: Sums) => [sums[key]].flat()[index],
    });
    if (!Array.isArray(sample)) return [column('', 0)];
    if (key === 'integral' || key === 'mean') {
      return sample.map((_, index) =>
        column(` ${totals.component_names?.[index] ?? index}`, index),
      );
    }
    return axesOf(key, description).map((axis) => column(` ${'XYZ'[axis]}`, axis));
  });
}

/** The whole model's balance, and what the coefficients refer to. */
function describeBalance(totals: Totals, description: CaseDescription | null): string {
  const { balance, reference, quantity } = totals;
  const unit = unitOfSum(
    quantity === 'heat_flow' ? 'heat_flow' : 'flow_rate',
    description,
    totals.convention,
  );
  const state = (name: string, value: number | null | undefined, ownUnit = unit) =>
    typeof value === 'number' && `${name} ${withUnit(formatNumber(value, 6), ownUnit)}`;
  const facts = [
    state('In', balance?.inflow),
    state('Made inside', balance?.source || undefined),
    state('Out', balance?.outflow),
    balance && `Relative imbalance ${formatNumber(balance.relative_imbalance, 2)}`,
    reference && `Flow along ${reference.flow_direction.map((x) => formatNumber(x)).join(', ')}`,
  ].filter(Boolean);
  return facts.length > 0 ? `${facts.join(' · ')}.` : '';
}

export function TotalsTable({ totals }: { totals: Totals }) {
  const description = useCase((state) => state.description);
  const rows = rowsOf(totals);
  const columns = columnsOf(rows, totals, description);
  return (
    <div className="fill scroll" tabIndex={0}>
      <NumberTable
        label="Totals"
        headings={[totals.variable ?? 'Part', ...columns.map(({ heading }) => heading)]}
        rows={rows.map(({ sums, ...row }) => ({
          ...row,
          cells: columns.map(({ read }) => read(sums)),
        }))}
      />
      <p className="table-note selectable">
        <strong>{describeBalance(totals, description)}</strong>
      </p>
      <p className="table-note selectable">
        {totals.convention} {totals.reference?.assumed.join(' ')}
      </p>
    </div>
  );
}
