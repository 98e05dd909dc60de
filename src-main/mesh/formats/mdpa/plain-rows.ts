import type { Scanner } from './scanner';

const BATCH_ROWS = 512;

/** `values` holds `rowCount` rows, which stand on the lines from `firstLine` on. */
export type RowConsumer = (values: Uint32Array, rowCount: number, firstLine: number) => void;

/** From the start of a line, reads lines of exactly `width` short integers. Gives how many. */
export function fillBatch(scanner: Scanner, width: number, batch: Uint32Array): number {
  // Local, since the bundler turns a module's constants into variables, which slow this loop.
  const TAB = 9;
  const NEWLINE = 10;
  const RETURN = 13;
  const SPACE = 32;
  const ZERO = 48;
  const NINE = 57;
  const MAX_PLAIN_DIGITS = 9;

  const { bytes } = scanner;
  let at = scanner.position;
  let lineStart = at;
  let rows = 0;
  let filled = 0;
  while (filled < batch.length) {
    const rowEnd = filled + width;
    let byte = bytes[at];
    while (byte === SPACE || byte === TAB) byte = bytes[++at];
    while (filled < rowEnd && byte >= ZERO && byte <= NINE) {
      const start = at;
      let value = 0;
      do {
        value = (value * 10 + byte - ZERO) | 0;
        byte = bytes[++at];
      } while (byte >= ZERO && byte <= NINE);
      if (at - start > MAX_PLAIN_DIGITS) break;
      batch[filled++] = value;
      while (byte === SPACE || byte === TAB) byte = bytes[++at];
    }
    if (byte === RETURN) byte = bytes[++at];
    if (filled < rowEnd || byte !== NEWLINE) break;
    lineStart = ++at;
    rows++;
  }
  scanner.position = lineStart;
  scanner.line += rows;
  return rows;
}

/**
 * The quick way through the bulk of a large file: rows of integers, one to a line. It stops before
 * the first line that is anything else, and leaves that and the rest to the general reader.
 */
export function readPlainRows(scanner: Scanner, width: number, consume: RowConsumer): void {
  const headerLine = scanner.line;
  if (scanner.atKeyword() || scanner.line === headerLine) return;
  const batch = new Uint32Array(BATCH_ROWS * width);
  let rowCount;
  do {
    const firstLine = scanner.line;
    rowCount = fillBatch(scanner, width, batch);
    consume(batch, rowCount, firstLine);
  } while (rowCount === BATCH_ROWS);
}
