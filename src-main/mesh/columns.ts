type NumberArray = Uint8Array | Uint32Array | Int32Array | Float64Array;
type ArrayType<Values> = new (length: number) => Values;

function doubled<Values extends NumberArray>(values: Values): Values {
  const larger = new (values.constructor as ArrayType<Values>)(Math.max(16, values.length * 2));
  larger.set(values);
  return larger;
}

// Two classes, not one generic: a `push` that meets only one type of array runs much faster.

/** A growing column. Room that is never written costs no memory, so it may be generous. */
export class IndexColumn {
  length = 0;
  values: Uint32Array;

  constructor(capacity = 0) {
    this.values = new Uint32Array(capacity);
  }

  push(value: number): void {
    if (this.length === this.values.length) this.values = doubled(this.values);
    this.values[this.length++] = value;
  }

  /** Lengthens the column, and gives the new part to fill. */
  extend(count: number): Uint32Array {
    while (this.length + count > this.values.length) this.values = doubled(this.values);
    return this.values.subarray(this.length, (this.length += count));
  }

  toArray(): Uint32Array {
    return this.values.subarray(0, this.length);
  }
}

export class NumberColumn {
  length = 0;
  values: Float64Array;

  constructor(capacity = 0) {
    this.values = new Float64Array(capacity);
  }

  push(value: number): void {
    if (this.length === this.values.length) this.values = doubled(this.values);
    this.values[this.length++] = value;
  }

  toArray(): Float64Array {
    return this.values.subarray(0, this.length);
  }
}

/** A single column comes back as it is, not as a copy. */
export function concatenate(columns: readonly Uint32Array[]): Uint32Array {
  const filled = columns.filter((column) => column.length > 0);
  if (filled.length === 1) return filled[0];
  const joined = new Uint32Array(filled.reduce((total, column) => total + column.length, 0));
  let offset = 0;
  for (const column of filled) {
    joined.set(column, offset);
    offset += column.length;
  }
  return joined;
}

export function sequence(length: number, start = 0): Uint32Array {
  const values = new Uint32Array(length);
  for (let i = 0; i < length; i++) values[i] = start + i;
  return values;
}

export function gather(values: Uint32Array, indices: Uint32Array): Uint32Array {
  const picked = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) picked[i] = values[indices[i]];
  return picked;
}

export function sortedUnique(values: Uint32Array): Uint32Array {
  let ascending = 1;
  while (ascending < values.length && values[ascending - 1] < values[ascending]) ascending++;
  if (ascending >= values.length) return values;
  const sorted = values.toSorted();
  let count = 1;
  for (let i = 1; i < sorted.length; i++) {
    if (sorted[i] !== sorted[count - 1]) sorted[count++] = sorted[i];
  }
  return sorted.subarray(0, count);
}

/** Turns counts, stored from place 1 on, into the place where each group starts. */
export function accumulate(counts: Uint32Array): void {
  for (let i = 1; i < counts.length; i++) counts[i] += counts[i - 1];
}
