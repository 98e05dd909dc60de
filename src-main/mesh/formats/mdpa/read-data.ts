import { IndexColumn, NumberColumn } from '../../columns';
import { NO_SIZE, SINGULAR, sizesOf, type DataBlock } from '../../model';
import { quote } from '../quote';
import { readName } from './read-blocks';
import { atArray, readArray } from './read-values';
import type { Reading } from './reading';
import { readRows } from './row-layout';
import type { Scanner } from './scanner';

export const FLAGS = new Set(
  `ACTIVE BLOCKED BOUNDARY CONTACT FLUID FREE_SURFACE INLET INSIDE INTERACTION INTERFACE ISOLATED
   MARKER MASTER MODIFIED MPI_BOUNDARY NEW_ENTITY OLD_ENTITY OUTLET PERIODIC RIGID SELECTED SLAVE
   SLIP SOLID STRUCTURE THERMAL TO_ERASE TO_REFINE TO_SPLIT VISITED WALL`.split(/\s+/),
);

const BOOLEANS = new Map(Object.entries({ 1: 1, true: 1, True: 1, 0: 0, false: 0, False: 0 }));

function readFixed(scanner: Scanner): number {
  const word = scanner.word();
  const fixed = BOOLEANS.get(word);
  if (fixed !== undefined) return fixed;
  throw scanner.error(
    `expected 0 or 1 (free or fixed) but found ${quote(word)}.`,
    'A row of NodalData is: node id, 0 or 1, value.',
  );
}

function holdsArrays(scanner: Scanner, leading: number): boolean {
  const ahead = scanner.fork();
  for (let word = 0; word < leading && !atArray(ahead) && !ahead.atKeyword(); word++) ahead.word();
  return atArray(ahead);
}

export function readData(reading: Reading, kind: 'nodes' | 'elements' | 'conditions'): DataBlock {
  const { scanner } = reading;
  const owners = reading.defined[kind];
  const variable = readName(scanner, 'a variable');
  const user = `the data for ${variable}`;
  const isFlag = kind === 'nodes' && FLAGS.has(variable);
  const leading = kind === 'nodes' ? 2 : 1;
  const ofArrays = holdsArrays(scanner, leading);
  const indices = new IndexColumn();
  const fixed = new IndexColumn();
  const sizes = new NumberColumn();
  const values = new NumberColumn();

  const readRow = () => {
    indices.push(owners.resolve(scanner.integer(), user));
    if (isFlag) return;
    if (kind === 'nodes') fixed.push(readFixed(scanner));
    const array = ofArrays ? readArray(scanner) : undefined;
    for (const size of array ? sizesOf(array) : [NO_SIZE, NO_SIZE]) sizes.push(size);
    for (const value of array?.flat() ?? [scanner.number()]) values.push(value);
  };
  if (isFlag || ofArrays) {
    while (scanner.hasRow()) readRow();
  } else {
    const shape = { noun: SINGULAR[kind], leading: 1, items: leading, itemNoun: 'values' };
    readRows(scanner, shape, readRow);
  }
  return {
    variable,
    indices: indices.toArray(),
    isFlag,
    fixed: Uint8Array.from(fixed.toArray()),
    sizes: Int32Array.from(sizes.toArray()),
    values: values.toArray(),
  };
}
