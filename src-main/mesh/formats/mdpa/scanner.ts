import { WorkbenchError } from '../../../platform/errors';
import { isSpace, parseDecimal, readShortDecimal } from '../decimal';
import { quote } from '../quote';

const MAX_ID = 0xffff_ffff;
const MAX_WORD_BYTES = 4096;

const NEWLINE = 10;
const RETURN = 13;
const STAR = 42;
const SLASH = 47;
const ZERO = 48;
const NINE = 57;
const UPPER_B = 66;
const UPPER_E = 69;

export interface Block {
  name: string;
  line: number;
}

/** Splits .mdpa bytes into words and numbers as Kratos does, and knows the line that it is on. */
export class Scanner {
  position = 0;
  line = 1;
  /** The blocks that have begun and not ended, outermost first. */
  readonly open: Block[] = [];

  constructor(
    readonly bytes: Buffer,
    readonly file: string,
  ) {}

  /** A second scanner at the same place, to look ahead with. */
  fork(): Scanner {
    const copy = new Scanner(this.bytes, this.file);
    copy.position = this.position;
    copy.line = this.line;
    copy.open.push(...this.open);
    return copy;
  }

  error(problem: string, hint: string, line = this.line): WorkbenchError {
    return new WorkbenchError('InvalidMesh', `${this.file}, line ${line}: ${problem}`, {
      hint,
      details: { file: this.file, line },
    });
  }

  /** Moves to the next word and gives its first byte, or -1 at the end of the file. */
  peek(): number {
    const { bytes } = this;
    while (this.position < bytes.length) {
      const byte = bytes[this.position];
      if (isSpace(byte)) {
        if (byte === NEWLINE) this.line++;
        this.position++;
      } else if (byte !== SLASH || !this.skipComment()) {
        return byte;
      }
    }
    return -1;
  }

  word(): string {
    if (this.peek() < 0) throw this.truncated();
    const { bytes } = this;
    let text = '';
    let start = this.position;
    while (this.position < bytes.length && !isSpace(bytes[this.position])) {
      const end = this.position;
      if (bytes[end] === SLASH && this.skipComment()) {
        // A block comment does not separate: `1/*x*/2` is 12.
        text += bytes.toString('utf8', start, end);
        start = this.position;
      } else if (text.length + ++this.position - start > MAX_WORD_BYTES) {
        throw this.error(
          `a word is longer than ${MAX_WORD_BYTES} bytes.`,
          'Check that this is an .mdpa text file.',
        );
      }
    }
    return text + bytes.toString('utf8', start, this.position);
  }

  /** The words that remain on the current line. */
  restOfLine(): string[] {
    const { line } = this;
    const words = [];
    while (this.peek() >= 0 && this.line === line) words.push(this.word());
    return words;
  }

  /** An id or a count. */
  integer(): number {
    const { bytes } = this;
    let byte = this.peek();
    let at = this.position;
    let value = 0;
    for (; byte >= ZERO && byte <= NINE; byte = bytes[++at]) value = value * 10 + (byte - ZERO);
    if (!isSpace(byte) || value > MAX_ID) return this.toInteger(this.word());
    this.position = at;
    return value;
  }

  number(): number {
    this.peek();
    const value = readShortDecimal(this);
    return Number.isNaN(value) ? this.toNumber(this.word()) : value;
  }

  toInteger(text: string, line = this.line): number {
    if (/^\+?\d+$/.test(text) && Number(text) <= MAX_ID) return Number(text);
    throw this.error(
      `expected an id but found ${quote(text)}.`,
      `Ids and counts are whole numbers up to ${MAX_ID}, separated by spaces.`,
      line,
    );
  }

  toNumber(text: string, line = this.line): number {
    const value = parseDecimal(text);
    if (Number.isFinite(value)) return value;
    const [problem, hint] = explainBadNumber(text);
    throw this.error(`${quote(text)} ${problem}.`, hint, line);
  }

  /** Whether `Begin` or `End` comes next. */
  atKeyword(): boolean {
    const first = this.peek();
    if (first < 0) throw this.truncated();
    if (first !== UPPER_B && first !== UPPER_E) return false;
    const { position, line } = this;
    const word = this.word();
    this.position = position;
    this.line = line;
    return word === 'Begin' || word === 'End';
  }

  /** Reads `Begin X`, or else the `End` of the open block, and then gives nothing. */
  beginOrEnd(): Block | undefined {
    const keyword = this.word();
    const { line } = this;
    const parent = this.open.at(-1);
    if (keyword === 'Begin') {
      const block = { name: this.word(), line };
      this.open.push(block);
      return block;
    }
    const found = keyword === 'End' && parent ? `End ${this.word()}` : keyword;
    if (!parent || found !== `End ${parent.name}`) {
      const ending = parent
        ? ` or "End ${parent.name}" (for the block of line ${parent.line})`
        : '';
      throw this.error(
        `expected "Begin"${ending} but found ${quote(found)}.`,
        'An .mdpa file is UTF-8 text made of "Begin X ... End X" blocks. Keywords are case sensitive, and comments start with //.',
        line,
      );
    }
    this.open.pop();
    return undefined;
  }

  /** For a block of rows: whether another follows. If not, reads the block's `End`. */
  hasRow(): boolean {
    if (!this.atKeyword()) return true;
    const block = this.open[this.open.length - 1];
    const next = this.beginOrEnd();
    if (!next) return false;
    throw this.error(
      `a block begins inside the ${block.name} block of line ${block.line}.`,
      `Add "End ${block.name}" above it.`,
      next.line,
    );
  }

  /** The most rows that fit before the next `End`, to size columns by. */
  roomForRows(wordsPerRow: number): number {
    const end = this.bytes.indexOf('End', this.position);
    return end < 0 ? 0 : Math.ceil((end - this.position) / (2 * wordsPerRow));
  }

  private truncated(): WorkbenchError {
    const block = this.open.at(-1);
    const where = block ? `inside the ${block.name} block of line ${block.line}` : 'after "Begin"';
    return this.error(
      `the file ends ${where}.`,
      'The file is cut short. Copy or export it again.',
      block?.line,
    );
  }

  private skipComment(): boolean {
    const { bytes } = this;
    const second = bytes[this.position + 1];
    if (second === SLASH) this.skipLineComment();
    else if (second === STAR) this.skipBlockComment();
    return second === SLASH || second === STAR;
  }

  private skipLineComment(): void {
    const { bytes } = this;
    for (; this.position < bytes.length && bytes[this.position] !== NEWLINE; this.position++) {
      if (bytes[this.position - 1] === RETURN && bytes[this.position] !== RETURN) {
        throw this.error(
          'a comment ends in a bare carriage return, so Kratos would skip the lines after it.',
          'Save the file with LF or CRLF line ends.',
        );
      }
    }
  }

  private skipBlockComment(): void {
    const end = this.bytes.indexOf('*/', this.position + 2);
    if (end < 0) throw this.error('a /* comment is never closed.', 'Close it with */.');
    for (; this.position < end + 2; this.position++) {
      if (this.bytes[this.position] === NEWLINE) this.line++;
    }
  }
}

function explainBadNumber(text: string): [problem: string, hint: string] {
  if (/^[-+]?\d*,\d+(?:e[-+]?\d+)?$/i.test(text)) {
    return [
      'has a decimal comma',
      `Write ${text.replace(',', '.')}. Kratos would drop all that follows the comma.`,
    ];
  }
  if (/^[-+]?[\d.]+d[-+]?\d+$/i.test(text)) {
    return [
      'has a Fortran D exponent',
      `Write ${text.replace(/d/i, 'E')}. Kratos would drop the exponent.`,
    ];
  }
  if (/^(?:true|false)$/i.test(text)) {
    return ['is not a number', 'Write 1 or 0. Kratos would read both true and false as 0 here.'];
  }
  return ['is not a finite number', 'Write numbers like 2, -0.25 or 1.5e-3, separated by spaces.'];
}
