import { ArrowDown, ArrowUp, Columns2 } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react';
import type { Variant } from '../client/types';
import { headingOf } from '../plots/curve-plot';
import { BreakableName } from '../shell/controls/breakable-name';
import { IconButton } from '../shell/controls/button';
import { StatusMark } from '../shell/controls/feedback';
import { hasResults, useResults, useShownJob } from '../stores/results';
import { attempt } from '../stores/toasts';
import { useView } from '../stores/view';
import { compareVariant, openVariant } from './actions';
import { formatCell, variantName, type Column, type Columns } from './columns';
import { doubtsOf, hasRun, variantVerdict } from './study-facts';
import '../analysis/number-table.css';

const ROW_PIXELS = 24;
/** Only so many rows are in the page at a time, which fills the tallest screen. */
const DRAWN_ROWS = 100;
const ROWS_PER_SHIFT = 10;

interface Order {
  column: number;
  isFalling: boolean;
}

/** Rows without a value come last either way. */
function sorted(variants: Variant[], column: Column, isFalling: boolean): Variant[] {
  return variants.toSorted((one, other) => {
    const [a, b] = [column.read(one), column.read(other)];
    if (a === undefined || b === undefined)
      return Number(b !== undefined) - Number(a !== undefined);
    const rise = a < b ? -1 : Number(a > b);
    return isFalling ? -rise : rise;
  });
}

function ResponseCell({ column, variant }: { column: Column; variant: Variant }) {
  const measured = variant.responses[column.name];
  if (!Object.hasOwn(variant.responses, column.name)) return <td />;
  const doubt = 'error' in measured ? measured.error : measured.warnings?.join(' ');
  const value = column.read(variant);
  return (
    <td className={doubt ? 'tone-warning' : undefined} title={doubt}>
      {value === undefined ? '–' : formatCell(value)}
    </td>
  );
}

function VariantRow({ variant, columns }: { variant: Variant; columns: Columns }) {
  const { index, job_id, state } = variant;
  const isShown = useShownJob()?.job_id === job_id;
  const isCompared = useView((view) => view.comparedJobId === job_id);
  const canCompare = useResults(hasResults) && !isShown && state === 'succeeded';
  const { tone, label } = variantVerdict(variant);
  const name = variantName(columns, variant);
  const canOpen = hasRun(variant);

  function toggleComparison() {
    if (isCompared) useView.setState({ comparedJobId: null });
    else attempt(compareVariant(variant, name));
  }

  return (
    <tr
      aria-current={isShown}
      data-pressable={canOpen}
      onClick={() => canOpen && attempt(openVariant(variant, name))}
    >
      <th scope="row">
        <button
          className="row-button"
          aria-label={`Open variant ${index}`}
          aria-disabled={!canOpen}
        >
          {index}
        </button>
      </th>
      <td className="study-row-tools" onClick={(event) => event.stopPropagation()}>
        {canCompare && (
          <IconButton
            icon={Columns2}
            label={`Show variant ${index} side by side`}
            isSelected={isCompared}
            onPress={toggleComparison}
          />
        )}
      </td>
      <td title={doubtsOf(variant).join('\n')}>
        <span className={`study-outcome tone-${tone}`}>
          <StatusMark tone={tone} />
          {label}
        </span>
      </td>
      {columns.inputs.map((column, key) => (
        <td key={key}>{formatCell(column.read(variant))}</td>
      ))}
      {columns.responses.map((column, key) => (
        <ResponseCell key={key} column={column} variant={variant} />
      ))}
    </tr>
  );
}

function moveFocus(event: KeyboardEvent) {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  const row = (event.target as Element).closest('tr');
  const next = event.key === 'ArrowDown' ? row?.nextElementSibling : row?.previousElementSibling;
  next?.querySelector('button')?.focus();
  event.preventDefault();
}

export function StudyTable({ variants, columns }: { variants: Variant[]; columns: Columns }) {
  const [order, setOrder] = useState<Order | null>(null);
  const [first, setFirst] = useState(0);
  const scroller = useRef<HTMLDivElement>(null);
  const all = useMemo(() => [...columns.inputs, ...columns.responses], [columns]);
  const rows = useMemo(
    () => (order ? sorted(variants, all[order.column], order.isFalling) : variants),
    [variants, all, order],
  );

  // A variant that is opened from the plot comes into sight.
  const shownId = useShownJob()?.job_id;
  const shownRow = rows.findIndex(({ job_id }) => job_id === shownId);
  const revealedId = useRef(shownId);
  useEffect(() => {
    const box = scroller.current;
    if (!box || shownRow < 0 || revealedId.current === shownId) return;
    revealedId.current = shownId;
    const top = shownRow * ROW_PIXELS;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + 3 * ROW_PIXELS - box.clientHeight));
  }, [shownId, shownRow]);

  function follow(scrollTop: number) {
    const shifts = Math.floor(scrollTop / ROW_PIXELS / ROWS_PER_SHIFT) - 1;
    setFirst(Math.max(0, shifts * ROWS_PER_SHIFT));
  }

  function sortBy(column: number) {
    if (order?.column !== column) setOrder({ column, isFalling: false });
    else setOrder(order.isFalling ? null : { column, isFalling: true });
  }

  const Arrow = order?.isFalling ? ArrowDown : ArrowUp;
  const direction = order?.isFalling ? 'descending' : 'ascending';
  const rowsBelow = Math.max(0, rows.length - first - DRAWN_ROWS);
  return (
    <div
      ref={scroller}
      className="scroll study-table"
      onScroll={(event) => follow(event.currentTarget.scrollTop)}
    >
      <table
        className="number-table numeric selectable"
        aria-label="Variants"
        aria-rowcount={rows.length + 1}
      >
        <thead>
          <tr>
            <th>#</th>
            <td />
            <th className="study-outcome-heading">Outcome</th>
            {all.map(({ name, unit }, index) => (
              <th key={index} aria-sort={order?.column === index ? direction : undefined}>
                <button
                  className="row-button"
                  title={`Sort by ${name}`}
                  onClick={() => sortBy(index)}
                >
                  {order?.column === index && <Arrow size={12} aria-hidden />}
                  <span className="study-heading">
                    <BreakableName name={headingOf(name, unit.label)} />
                  </span>
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody onKeyDown={moveFocus}>
          <tr aria-hidden style={{ height: first * ROW_PIXELS }} />
          {rows.slice(first, first + DRAWN_ROWS).map((variant) => (
            <VariantRow key={variant.index} variant={variant} columns={columns} />
          ))}
          <tr aria-hidden style={{ height: rowsBelow * ROW_PIXELS }} />
        </tbody>
      </table>
    </div>
  );
}
