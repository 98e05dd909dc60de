import type { ReactNode } from 'react';
import { formatNumber } from '../shell/format';
import './number-table.css';

export interface NumberRow {
  label: string;
  cells: (number | string | null | undefined)[];
  isSum?: boolean;
  tone?: 'warning';
  isCurrent?: boolean;
  onPress?(): void;
}

interface NumberTableProps {
  label: string;
  /** The first is above the rows' labels. */
  headings: string[];
  rows: NumberRow[];
  digits?: number;
}

function Row({ row, digits }: { row: NumberRow; digits: number }) {
  const { label, cells, isSum, tone, isCurrent, onPress } = row;
  let name: ReactNode = label;
  // Its click reaches the row, which gives the keyboard the same action.
  if (onPress) name = <button className="row-button">{label}</button>;
  return (
    <tr
      className={tone && `tone-${tone}`}
      aria-current={isCurrent}
      data-sum={isSum}
      data-pressable={Boolean(onPress)}
      onClick={onPress}
    >
      <th scope="row">{name}</th>
      {cells.map((cell, index) => (
        <td key={index}>{typeof cell === 'number' ? formatNumber(cell, digits) : cell}</td>
      ))}
    </tr>
  );
}

export function NumberTable({ label, headings, rows, digits = 7 }: NumberTableProps) {
  return (
    <table className="number-table numeric selectable" aria-label={label}>
      <thead>
        <tr>
          {headings.map((heading, index) => (
            <th key={index}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <Row key={index} row={row} digits={digits} />
        ))}
      </tbody>
    </table>
  );
}
