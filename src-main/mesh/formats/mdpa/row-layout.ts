import { WorkbenchError } from '../../../platform/errors';
import type { Scanner } from './scanner';

// Kratos reads words, not lines: rows may be joined or split, and a row of the wrong length
// shifts all that follow. So the lines are examined only to find the row that is to blame.

export interface RowShape {
  /** What a row describes, such as "element". */
  noun: string;
  /** Words before the items: the id, and perhaps a property id or a flag. */
  leading: number;
  items: number;
  itemNoun: string;
}

interface Line {
  number: number;
  firstWord: string;
  words: number;
}

function* linesOfBlock(scanner: Scanner): Generator<Line> {
  let line: Line | undefined;
  while (!scanner.atKeyword()) {
    const number = scanner.line;
    const word = scanner.word();
    if (line?.number === number) {
      line.words++;
      continue;
    }
    if (line) yield line;
    line = { number, firstWord: word, words: 1 };
  }
  if (line) yield line;
}

/** The line from which rows and lines fall out of step, unless the block merely flows freely. */
function findMisfit(scanner: Scanner, width: number, readingFailed: boolean): Line | undefined {
  const linesByLength = new Map<number, number>();
  let lineCount = 0;
  let pending = 0;
  let lastInStep: Line | undefined;
  let firstOverrun: Line | undefined;
  for (const line of linesOfBlock(scanner)) {
    if (pending === 0) lastInStep = line;
    else if (pending + line.words > width) firstOverrun ??= lastInStep;
    pending = (pending + line.words) % width;
    linesByLength.set(line.words, (linesByLength.get(line.words) ?? 0) + 1);
    lineCount++;
  }
  if (pending > 0) return firstOverrun ?? lastInStep;
  const usualLength = [...linesByLength].find(([, count]) => 2 * count >= lineCount)?.[0];
  const isRowPerLine = usualLength === width || (readingFailed && usualLength !== undefined);
  return isRowPerLine ? firstOverrun : undefined;
}

function refuseMisfit(start: Scanner, shape: RowShape, readingFailed: boolean): void {
  const { noun, leading, items, itemNoun } = shape;
  const misfit = findMisfit(start, leading + items, readingFailed);
  if (!misfit) return;
  const found = Math.max(0, misfit.words - leading);
  throw start.error(
    `${noun} ${misfit.firstWord} lists ${found} ${itemNoun}, but ${items} ${itemNoun} are expected.`,
    `Give each row of this block ${leading + items} values. Kratos would shift all later rows instead.`,
    misfit.number,
  );
}

/**
 * Reads rows of a fixed length up to the block's `End`. `readRow` is told the row's line.
 * `start` is at the block's first row, if some have been read already.
 */
export function readRows(
  scanner: Scanner,
  shape: RowShape,
  readRow: (line: number) => void,
  start = scanner.fork(),
): void {
  let isRowPerLine = true;
  let rowLine = 0;
  try {
    while (scanner.hasRow()) {
      if (scanner.line === rowLine) isRowPerLine = false;
      rowLine = scanner.line;
      readRow(rowLine);
      if (scanner.line !== rowLine) isRowPerLine = false;
    }
  } catch (error) {
    const mayBeShifted = !isRowPerLine || scanner.line !== rowLine;
    if (error instanceof WorkbenchError && mayBeShifted) refuseMisfit(start, shape, true);
    throw error;
  }
  if (!isRowPerLine) refuseMisfit(start, shape, false);
}
