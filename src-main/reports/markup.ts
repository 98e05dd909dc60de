// The `html` tag escapes all that is put into it, so users' text stays text.
import { html } from 'hono/html';

export type Markup = ReturnType<typeof html>;
export type Cell = string | number | number[] | Markup | null | undefined;
export type Tone = 'ok' | 'warning' | 'error';

const NO_VALUE = '–';

export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return NO_VALUE;
  const rounded = Number(value.toPrecision(6));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < 1e6);
  return isPlain ? String(rounded) : rounded.toExponential().replace('e+', 'e');
}

/** Whole, since a count or an id must not be rounded. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function formatTime(seconds: number): string {
  return `${new Date(seconds * 1000).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
}

export function withUnit(label: string, unit: string): string {
  return unit ? `${label} [${unit}]` : label;
}

function formatCell(cell: Cell) {
  if (typeof cell === 'number') return formatNumber(cell);
  if (Array.isArray(cell)) return `(${cell.map(formatNumber).join(', ')})`;
  return cell ?? NO_VALUE;
}

/** A column that has no value in any row is left out. */
export function table(headings: string[], rows: Cell[][]): Markup {
  const columns = headings
    .map((heading, index) => {
      const cells = rows.map((row) => row[index]).filter((cell) => (cell ?? null) !== null);
      const kind = cells.every((cell) => typeof cell === 'number') ? 'number' : 'text';
      return { heading, index, kind, isEmpty: cells.length === 0 };
    })
    .filter(({ isEmpty }) => !isEmpty);
  const head = columns.map(({ heading, kind }) => html`<th class="${kind}">${heading}</th>`);
  const cellsOf = (row: Cell[]) =>
    columns.map(({ index, kind }) => html`<td class="${kind}">${formatCell(row[index])}</td>`);
  return html`<table>
    <thead>
      <tr>
        ${head}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${cellsOf(row)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** Leaves out what is not set. */
export function facts(entries: Record<string, Cell>): Markup {
  const known = Object.entries(entries).filter(([, value]) => (value ?? null) !== null);
  return html`<dl>
    ${known.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${formatCell(value)}</dd>`,
    )}
  </dl>`;
}

export function notice(tone: Tone, text: string, title = ''): Markup {
  return html`<p class="notice ${tone}"><strong>${title}</strong> ${text}</p>`;
}

export function remark(text: string): Markup {
  return html`<p class="remark">${text}</p>`;
}

export function subheading(text: string | undefined): Markup {
  return text ? html`<h3>${text}</h3>` : html``;
}

export function listing(text: string): Markup {
  return html`<pre>${text}</pre>`;
}

export function together(...parts: (Markup | Markup[] | false | undefined)[]): Markup {
  return html`${parts}`;
}
