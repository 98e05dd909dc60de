import { existsSync } from 'node:fs';
import { pathArgument } from '../platform/arguments';
import type { Actor } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import type { JsonObject } from '../platform/json';
import { ABSENT_REVISION } from '../platform/revision';
import type { SharedFiles } from '../platform/shared-files';

export const csvArgument = pathArgument.nullish().describe('A new file for the rows');

/** Declares a reading command whose call counts as a write when it has a `csv_file`. */
export const writesCsv = {
  approval: 'diff',
  runsCode: (input: JsonObject) => Boolean(input.csv_file),
} as const;

/** A spreadsheet runs text that starts so, even between quotes. */
const FORMULA_START = /^(\s*[=+\-@]|[\t\r\n])/;

function cell(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'string') return String(value);
  // Where the list separator is not a comma, a cell also starts after a semicolon or a tab.
  const pieces = value.split(/(?<=[;\t\n])/);
  const text = pieces.map((piece) => (FORMULA_START.test(piece) ? `'${piece}` : piece)).join('');
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function flatten(row: object): Map<string, unknown> {
  const entries = Object.entries(row).flatMap(([key, value]): [string, unknown][] =>
    Array.isArray(value) ? value.map((item, i) => [`${key}_${i}`, item]) : [[key, value]],
  );
  return new Map(entries.filter(([, value]) => value !== undefined));
}

/** A column for each key, and `key_0`, `key_1`, … for a list. Null is an empty cell. */
export function toCsv(rows: object[]): string {
  const flat = rows.map(flatten);
  const columns = [...new Set(flat.flatMap((row) => [...row.keys()]))];
  const lines = [columns, ...flat.map((row) => columns.map((column) => row.get(column)))];
  return lines.map((line) => `${line.map(cell).join(',')}\n`).join('');
}

/** Writes the rows if a file is named, and gives the reply's `csv_file`. It never overwrites. */
export async function saveCsv(
  files: SharedFiles,
  actor: Actor,
  file: string | null | undefined,
  rows: object[],
): Promise<{ csv_file?: string }> {
  if (!file) return {};
  if (existsSync(file)) {
    throw new WorkbenchError('AlreadyExists', `${file} already exists.`, {
      status: 409,
      hint: 'Give another csv_file.',
    });
  }
  await files.writeText(actor, file, toCsv(rows), { revision: ABSENT_REVISION });
  return { csv_file: file };
}
