import { NumberColumn } from '../../columns';
import { isSpace, parseDecimal, readShortDecimal, type ByteCursor } from '../decimal';
import { quote } from '../quote';
import { Malformed, truncated } from './errors';

const MAX_NUMBER_BYTES = 100;

/** Moves to the next word, and tells whether there is one before `end`. */
export function skipSpace(cursor: ByteCursor, end = cursor.bytes.length): boolean {
  while (cursor.position < end && isSpace(cursor.bytes[cursor.position])) cursor.position++;
  return cursor.position < end;
}

function lineOf({ bytes }: ByteCursor, position: number): number {
  return bytes.subarray(0, position).reduce((line, byte) => line + Number(byte === 10), 1);
}

function readUnusualNumber(cursor: ByteCursor, end: number, array: string): number {
  const { bytes, position: start } = cursor;
  const limit = Math.min(end, start + MAX_NUMBER_BYTES);
  while (cursor.position < limit && !isSpace(bytes[cursor.position])) cursor.position++;
  // With nothing after it, the number may have lost digits or its exponent.
  if (cursor.position === bytes.length) throw truncated(array);
  const word = bytes.toString('latin1', start, cursor.position);
  const value = word.length < MAX_NUMBER_BYTES ? parseDecimal(word) : NaN;
  if (!Number.isNaN(value) || /^[-+]?nan(?:\(\w*\))?$/i.test(word)) return value;
  if (/^[-+]?inf(?:inity)?$/i.test(word)) return word.startsWith('-') ? -Infinity : Infinity;
  throw new Malformed(
    `${quote(word)} on line ${lineOf(cursor, start)}, in ${array}, is not a number.`,
  );
}

/** Reads up to `count` numbers before `end`. Room is made for the bytes present, not the count. */
export function readTextNumbers(
  cursor: ByteCursor,
  end: number,
  count: number,
  array: string,
): Float64Array {
  const values = new NumberColumn(Math.min(count, Math.ceil((end - cursor.position) / 2)));
  while (values.length < count && skipSpace(cursor, end)) {
    const value = readShortDecimal(cursor);
    values.push(Number.isNaN(value) ? readUnusualNumber(cursor, end, array) : value);
  }
  return values.toArray();
}
