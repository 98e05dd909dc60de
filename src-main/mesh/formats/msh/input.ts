import { WorkbenchError } from '../../../platform/errors';
import { fillBatch } from '../mdpa/plain-rows';
import type { Scanner } from '../mdpa/scanner';

const MAX_TAG = 0xffff_ffff;

export const DAMAGED = 'The file is damaged or cut short. Copy or export it again.';

/** The numbers of a section, which has the same ones as text and as binary. */
export interface MshInput {
  int(): number;
  /** A count, or the tag of a node or element. */
  size(): number;
  double(): number;
  skipDoubles(count: number): void;
  /** Fills `target` with rows of sizes. */
  rows(width: number, target: Uint32Array): void;
  /** Text has a line for each row. */
  beginRow(): void;
  endRow(what: string): void;
  /** Where the latest row stands, or one that many rows before it. */
  error(problem: string, hint?: string, rowsBack?: number): WorkbenchError;
}

export class TextInput implements MshInput {
  private rowLine = 0;

  constructor(private readonly scanner: Scanner) {}

  int(): number {
    const MINUS = 45;
    if (this.scanner.peek() !== MINUS) return this.scanner.integer();
    return -this.scanner.toInteger(this.scanner.word().slice(1));
  }

  size(): number {
    return this.scanner.integer();
  }

  double(): number {
    return this.scanner.number();
  }

  skipDoubles(count: number): void {
    for (let i = 0; i < count; i++) this.scanner.word();
  }

  rows(width: number, target: Uint32Array): void {
    const { scanner } = this;
    for (let filled = 0; filled < target.length;) {
      scanner.peek();
      filled += width * fillBatch(scanner, width, target.subarray(filled));
      this.rowLine = scanner.line - 1;
      if (filled === target.length) return;
      this.beginRow();
      for (let i = 0; i < width; i++) target[filled++] = scanner.integer();
      if (width > 1) this.endRow(`a tag and ${width - 1} nodes`);
    }
  }

  beginRow(): void {
    this.scanner.peek();
    this.rowLine = this.scanner.line;
  }

  endRow(what: string): void {
    const { scanner, rowLine } = this;
    const isShort = scanner.line !== rowLine;
    if (!isShort && (scanner.peek() < 0 || scanner.line !== rowLine)) return;
    const problem = `this row has too ${isShort ? 'few' : 'many'} numbers for ${what}.`;
    throw scanner.error(problem, DAMAGED, rowLine);
  }

  error(problem: string, hint = DAMAGED, rowsBack?: number): WorkbenchError {
    const line = rowsBack === undefined ? this.scanner.line : this.rowLine - rowsBack;
    return this.scanner.error(problem, hint, line);
  }
}

export class BinaryInput implements MshInput {
  private readonly view: DataView;
  private readonly isLittleEndian: boolean;

  /** Starts at the number 1, which tells the byte order. */
  constructor(
    private readonly scanner: Scanner,
    private readonly sizeBytes: number,
  ) {
    const { bytes } = scanner;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.isLittleEndian = bytes[scanner.position] === 1;
    if (this.int() !== 1) {
      throw this.error(
        'the binary data does not start with the number 1.',
        'Was it copied as text, with its line ends changed? Export it again.',
      );
    }
  }

  int(): number {
    return this.view.getInt32(this.take(4), this.isLittleEndian);
  }

  size(): number {
    const { view, isLittleEndian, sizeBytes } = this;
    const at = this.take(sizeBytes);
    if (sizeBytes === 4) return view.getUint32(at, isLittleEndian);
    if (view.getUint32(isLittleEndian ? at + 4 : at) === 0) {
      return view.getUint32(isLittleEndian ? at : at + 4, isLittleEndian);
    }
    throw this.error(
      `the count or tag ${view.getBigUint64(at, isLittleEndian)} is over ${MAX_TAG}.`,
    );
  }

  double(): number {
    const value = this.view.getFloat64(this.take(8), this.isLittleEndian);
    if (Number.isFinite(value)) return value;
    throw this.error(`a coordinate is ${value}.`);
  }

  skipDoubles(count: number): void {
    this.take(8 * count);
  }

  rows(_width: number, target: Uint32Array): void {
    for (let i = 0; i < target.length; i++) target[i] = this.size();
  }

  beginRow(): void {}

  endRow(): void {}

  error(problem: string, hint = DAMAGED): WorkbenchError {
    const { file, position } = this.scanner;
    return new WorkbenchError('InvalidMesh', `${file}, byte ${position}: ${problem}`, {
      hint,
      details: { file },
    });
  }

  private take(length: number): number {
    const { scanner } = this;
    if (scanner.position + length > scanner.bytes.length) {
      throw this.error(`the file ends inside ${scanner.open.at(-1)?.name}.`);
    }
    return (scanner.position += length) - length;
  }
}
