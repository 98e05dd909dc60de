import { WorkbenchError } from '../../platform/errors';
import type { Variant } from '../schema';
import { MAX_VARIANTS, type Specification } from '../specification';
import { latinHypercube } from './latin-hypercube';

export type Sweep = Exclude<Specification, { kind: 'mesh' }>;
export type Override = Variant['overrides'][number];
type Value = Override['value'];

export function invalidStudy(message: string, hint: string): WorkbenchError {
  return new WorkbenchError('InvalidStudy', message, { hint });
}

function product(columns: Value[][]): Value[][] {
  const count = columns.reduce((total, values) => total * values.length, 1);
  if (count > MAX_VARIANTS) {
    throw invalidStudy(
      `The axes make ${count} variants, and a study holds at most ${MAX_VARIANTS}.`,
      'Use fewer values, combination "zip", or kind "latin_hypercube".',
    );
  }
  return columns.reduce<Value[][]>(
    (rows, values) => rows.flatMap((row) => values.map((value) => [...row, value])),
    [[]],
  );
}

function zip(columns: Value[][]): Value[][] {
  const lengths = columns.map((values) => values.length);
  if (new Set(lengths).size > 1) {
    throw invalidStudy(
      `Zipped axes need equally many values, but these have ${lengths.join(', ')}.`,
      'Even them out, or use combination "product".',
    );
  }
  return columns[0].map((_, row) => columns.map((values) => values[row]));
}

function rowsOf(sweep: Sweep): Value[][] {
  if (sweep.kind === 'parameter') {
    const columns = sweep.axes.map(({ values }) => values);
    return sweep.combination === 'zip' ? zip(columns) : product(columns);
  }
  for (const { pointer, min, max, scale } of sweep.axes) {
    if (min < max && Number.isFinite(max - min) && (scale === 'linear' || min > 0)) continue;
    throw invalidStudy(
      `${pointer} cannot be sampled from ${min} to ${max} on a ${scale} scale.`,
      'min must be below max, and above 0 on a log scale.',
    );
  }
  return zip(latinHypercube(sweep.axes, sweep.samples, sweep.seed));
}

/** The overrides of each variant, in the order of the axes. */
export function combinations(sweep: Sweep): Override[][] {
  return rowsOf(sweep).map((row) =>
    sweep.axes.map(({ file, pointer }, axis) => ({ file, pointer, value: row[axis] })),
  );
}
