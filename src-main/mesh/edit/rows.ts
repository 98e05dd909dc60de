import { IndexColumn } from '../columns';

type Column = Uint8Array | Uint32Array | Int32Array | Float64Array;

const columnLike = <Values extends Column>(values: Values, length: number) =>
  new (values.constructor as new (length: number) => Values)(length);

/** The given rows of a column with `width` values to a row. A column that is unused stays empty. */
export function takeRows<Values extends Column>(values: Values, rows: Uint32Array, width = 1) {
  if (values.length === 0) return values;
  const taken = columnLike(values, rows.length * width);
  for (let i = 0; i < rows.length; i++) {
    for (let k = 0; k < width; k++) taken[i * width + k] = values[rows[i] * width + k];
  }
  return taken;
}

export function joinRows<Values extends Column>(first: Values, second: ArrayLike<number>): Values {
  const joined = columnLike(first, first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

export function rowsWhere(count: number, test: (row: number) => boolean): Uint32Array {
  const rows = new IndexColumn(count);
  for (let row = 0; row < count; row++) if (test(row)) rows.push(row);
  return rows.toArray();
}

export function maskOf(count: number, indices: Uint32Array): Uint8Array {
  const mask = new Uint8Array(count);
  for (let i = 0; i < indices.length; i++) mask[indices[i]] = 1;
  return mask;
}

/** The rows of a connectivity whose nodes are all in the mask. */
export function rowsWithin(connectivity: Uint32Array, width: number, mask: Uint8Array) {
  return rowsWhere(connectivity.length / width, (row) => {
    for (let i = row * width; i < (row + 1) * width; i++) if (!mask[connectivity[i]]) return false;
    return true;
  });
}
