import { formatNumber, withUnit } from '../shell/format';

export const PROBE_DIGITS = 10;

export type Row = [label: string, value: number];

export function Values({ title, unit, rows }: { title: string; unit: string; rows: Row[] }) {
  return (
    <table>
      <caption>{withUnit(title, unit && `[${unit}]`)}</caption>
      <tbody>
        {rows.map(([label, value]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{formatNumber(value, PROBE_DIGITS)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
