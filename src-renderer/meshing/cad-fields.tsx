import type { ErrorDescription } from '../client/types';
import { Notice } from '../shell/controls/feedback';
import { ChoiceField, Row } from '../shell/controls/fields';
import { ErrorNotice } from '../shell/controls/form-dialog';
import { formatCount } from '../shell/format';

export type Order = 1 | 2;

const ORDERS: { id: Order; label: string }[] = [
  { id: 1, label: 'Linear' },
  { id: 2, label: 'Quadratic' },
];
/** Beyond this a direct solver needs many gigabytes. */
const MANY_NODES = 300_000;

interface OrderFieldProps {
  isStructural: boolean;
  value: Order;
  onChange(order: Order): void;
}

export function OrderField({ isStructural, ...field }: OrderFieldProps) {
  const isStiff = isStructural && field.value === 1;
  const note = isStiff && 'Linear triangles and tetrahedra are too stiff in bending.';
  return <ChoiceField label="Order" options={ORDERS} note={note} {...field} />;
}

function roughly(count: number, noun: string): string {
  return formatCount(Number(count.toPrecision(2)), noun);
}

interface EstimateProps {
  /** Absent while it is being worked out. */
  counts?: { nodes: number; elements: number };
  error?: ErrorDescription;
}

export function Estimate({ counts, error }: EstimateProps) {
  if (error) return <ErrorNotice error={error} />;
  return (
    <>
      <Row label="Estimate">
        <output aria-label="Estimate" className={counts ? 'numeric' : 'soft'}>
          {counts
            ? `About ${roughly(counts.elements, 'element')} and ${roughly(counts.nodes, 'node')}`
            : 'Estimating…'}
        </output>
      </Row>
      {counts && counts.nodes > MANY_NODES && (
        <Notice
          tone="warning"
          title="This is a large mesh."
          hint="Meshing and solving it may take long. Twice the size gives far fewer elements."
        />
      )}
    </>
  );
}
