import { NumberColumn } from '../../columns';
import { isTextVariable, type Entry, type Table, type Value } from '../../model';
import { quote } from '../quote';
import { readBlock, readName, type BlockReaders } from './read-blocks';
import { readRows } from './row-layout';
import type { Scanner } from './scanner';

const OPEN_BRACKET = 91;
const LOOKS_NUMERIC = /^[-+\u2212]?(?:[\d.,]|nan$|inf$|infinity$)/i;

export function atArray(scanner: Scanner): boolean {
  return scanner.peek() === OPEN_BRACKET;
}

/** The words up to the parenthesis that matches the first, which may be lines away. */
function readArrayText(scanner: Scanner): string {
  const words = [];
  let depth = 0;
  let opened = false;
  while ((!opened || depth > 0) && !scanner.atKeyword()) {
    const word = scanner.word();
    words.push(word);
    opened ||= word.includes('(');
    depth += word.split('(').length - word.split(')').length;
  }
  return words.join(' ');
}

/** `[3] (1,2,3)` or `[2,2] ((1,2),(3,4))`. */
export function readArray(scanner: Scanner): number[] | number[][] {
  scanner.peek();
  const { line } = scanner;
  const text = readArrayText(scanner);
  const malformed = () =>
    scanner.error(
      `${quote(text)} is not a vector or matrix of the size that it states.`,
      'Write a vector as [3] (1.5, 2, 3) and a matrix as [2,2] ((1,2),(3,4)), with decimal points.',
      line,
    );
  const split = (list: string, separator: string | RegExp, size: string) => {
    const items = list.trim() === '' && Number(size) === 0 ? [] : list.split(separator);
    if (items.length !== Number(size)) throw malformed();
    return items;
  };
  const numbers = (list: string, size: string) =>
    split(list, ',', size).map((item) => scanner.toNumber(item.trim(), line));

  const vector = /^\[ ?(\d+) ?\] ?\(([^()]*)\)$/.exec(text);
  if (vector) return numbers(vector[2], vector[1]);
  if (/^\[ ?0 ?, ?0 ?\] ?\( ?\)$/.test(text)) return [[]];
  const matrix = /^\[ ?(\d+) ?, ?(\d+) ?\] ?\( ?\((.*)\) ?\)$/.exec(text);
  if (!matrix) throw malformed();
  return split(matrix[3], /\) ?, ?\(/, matrix[1]).map((row) => numbers(row, matrix[2]));
}

export function readValue(scanner: Scanner, variable: string): Value {
  const { line } = scanner;
  if (scanner.atKeyword()) {
    throw scanner.error(`${variable} has no value.`, 'Give it one, or remove it.', line);
  }
  if (atArray(scanner)) return readArray(scanner);
  const word = scanner.word();
  return LOOKS_NUMERIC.test(word) && !isTextVariable(variable) ? scanner.toNumber(word) : word;
}

/** Reads `VARIABLE value` pairs, and any blocks between them, up to the open block's `End`. */
export function readEntries(scanner: Scanner, entries: Entry[], children: BlockReaders = {}): void {
  for (;;) {
    while (!scanner.atKeyword()) {
      const variable = readName(scanner, 'a variable');
      entries.push({ variable, value: readValue(scanner, variable) });
    }
    const block = scanner.beginOrEnd();
    if (!block) return;
    readBlock(scanner, block, children);
  }
}

export function readTable(scanner: Scanner): Table {
  const xName = readName(scanner, "the table's x variable", /^[^\d.+-]/);
  const yName = readName(scanner, "the table's y variable", /^[^\d.+-]/);
  const rows = new NumberColumn();
  readRows(scanner, { noun: 'the row at', leading: 0, items: 2, itemNoun: 'values' }, () => {
    rows.push(scanner.number());
    rows.push(scanner.number());
  });
  return { xName, yName, rows: rows.toArray() };
}
