import type { Integrals } from './schema';

type Row = Record<string, number>;

const AXES = ['x', 'y', 'z'];

/** One number for each column: a vector's are force_x, force_y and force_z. */
function columnsOf(sums: object, { component_names = AXES }: Integrals, prefix = ''): Row {
  const row: Row = {};
  for (const [key, value] of Object.entries(sums)) {
    if (typeof value === 'number') row[prefix + key] = value;
    if (!Array.isArray(value)) continue;
    value.forEach((item, i) => (row[`${prefix}${key}_${component_names[i].toLowerCase()}`] = item));
  }
  return row;
}

export function rowsByPart(found: Integrals): object[] {
  return [...found.parts, { part: 'total', ...found.total }].map((sums) => ({
    part: sums.part,
    ...columnsOf(sums, found),
  }));
}

export function rowOfStep(found: Integrals): Row {
  return Object.assign(
    columnsOf(found.total, found, 'total.'),
    ...found.parts.map((sums) => columnsOf(sums, found, `${sums.part}.`)),
    columnsOf(found.balance ?? {}, found, 'balance.'),
  );
}

export function asTable(rows: Record<string, number | undefined>[]) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return { columns, rows: rows.map((row) => columns.map((column) => row[column] ?? null)) };
}

export function totalsOf(found: Integrals): Row {
  return columnsOf(found.total, found);
}
