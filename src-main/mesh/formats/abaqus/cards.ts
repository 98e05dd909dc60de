import { isUtf8 } from 'node:buffer';
import { WorkbenchError } from '../../../platform/errors';
import { parseDecimal } from '../decimal';
import { quote } from '../quote';

const MAX_INCLUDE_DEPTH = 10;
const MAX_INCLUDES = 1000;
const MAX_KEYWORD_LENGTH = 4096;

export type ReadIncluded = (path: string) => Buffer;

/** A line that is no comment. */
export class Row {
  constructor(
    readonly text: string,
    private readonly file: string,
    private readonly line: number,
  ) {}

  get fields(): string[] {
    const fields = this.text.split(',').map((field) => field.trim());
    while (fields.length > 1 && fields.at(-1) === '') fields.pop();
    return fields;
  }

  error(problem: string, hint = 'Mend the line, or export the mesh again.'): WorkbenchError {
    const { file, line } = this;
    return new WorkbenchError('InvalidMesh', `${file}, line ${line}: ${problem}`, {
      hint,
      details: { file, line },
    });
  }

  id(field: string): number {
    if (/^\d{1,9}$/.test(field)) return Number(field);
    throw this.error(`expected an id but found ${quote(field)}.`);
  }

  /** Abaqus takes a blank field for zero, and Fortran's exponents. */
  number(field = ''): number {
    const value = field === '' ? 0 : parseDecimal(field.replace(/d/i, 'e'));
    if (Number.isFinite(value)) return value;
    throw this.error(`${quote(field)} is not a number.`);
  }
}

export interface Keyword {
  /** In capitals and without spaces, as are the names of its parameters. */
  name: string;
  parameters: Map<string, string>;
  row: Row;
}

export const unquoted = (text: string) => text.trim().replace(/^"(.*)"$/, '$1');

export function keywordOf(row: Row): Keyword {
  if (row.text.length > MAX_KEYWORD_LENGTH) {
    throw row.error(`the keyword is over ${MAX_KEYWORD_LENGTH} characters long.`);
  }
  const word = (text: string) => text.replace(/\s/g, '').toUpperCase();
  const [name = '', ...fields] = row.text.slice(1).match(/(?:"[^"]*"|[^,])+/g) ?? [];
  const parameters = fields.map((field) => {
    const [key, ...value] = field.split('=');
    return [word(key), unquoted(value.join('='))] as const;
  });
  return { name: word(name), parameters: new Map(parameters), row };
}

/** The rows of a file, with those of the files that it includes in their places. */
export function* rowsOf(
  bytes: Buffer,
  file: string,
  readIncluded: ReadIncluded,
  depth = 0,
  includes = { count: 0 },
): Generator<Row> {
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  let begun = '';
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const end = bytes.indexOf(10, start) + 1 || bytes.length;
    const text = bytes.toString(encoding, start, end).trim();
    start = end;
    if (text === '' || text.startsWith('**')) continue;
    // A keyword line that ends in a comma goes on, if parameters follow.
    const continues = begun !== '' && /^[a-z][\w ]*=/i.test(text);
    if (begun !== '' && !continues) yield new Row(begun, file, line - 1);
    const row = new Row(continues ? begun + text : text, file, line);
    begun = '';
    const keyword = row.text.startsWith('*') ? keywordOf(row) : undefined;
    const included = keyword?.parameters.get('INPUT');
    if (keyword && !included && text.endsWith(',')) begun = row.text;
    else if (keyword?.name !== 'INCLUDE') yield row;
    if (!included) continue;
    if (depth === MAX_INCLUDE_DEPTH || ++includes.count > MAX_INCLUDES) {
      throw row.error('there are too many included files.', 'Check that none includes itself.');
    }
    yield* rowsOf(readIncluded(included), included, readIncluded, depth + 1, includes);
  }
}
