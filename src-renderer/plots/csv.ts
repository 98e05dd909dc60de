export type Cell = string | number | boolean | null | undefined;

/** A spreadsheet runs text that starts so, even between quotes. */
const FORMULA_START = /^(\s*[=+\-@]|[\t\r\n])/;

function formatCell(cell: Cell): string {
  if (typeof cell === 'number') return Number.isFinite(cell) ? String(cell) : '';
  if (typeof cell !== 'string') return String(cell ?? '');
  // Where the list separator is not a comma, a cell also starts after a semicolon or a tab.
  const pieces = cell.split(/(?<=[;\t\n])/);
  const text = pieces.map((piece) => (FORMULA_START.test(piece) ? `'${piece}` : piece)).join('');
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Numbers keep all their digits. The byte-order mark makes Excel read units such as m² rightly. */
export function toCsv(rows: Cell[][]): string {
  return `\uFEFF${rows.map((row) => `${row.map(formatCell).join(',')}\r\n`).join('')}`;
}
