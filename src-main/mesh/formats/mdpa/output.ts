import { formatDecimal } from '../decimal';

const FIRST_CHUNK_BYTES = 1 << 13;
const LARGEST_CHUNK_BYTES = 1 << 21;
/** More than any number takes, with the space after it. */
const NUMBER_BYTES = 32;

/** The four digits of each number below 10000, a byte each, with the first lowest. */
const FOUR_DIGITS = Uint32Array.from({ length: 10000 }, (_, value) =>
  Buffer.from(String(value).padStart(4, '0')).readUInt32LE(),
);

/** Writes a number below 10000, and up to three stray bytes. Gives the place after its digits. */
function putLeading(view: DataView, at: number, value: number): number {
  const zeros = Number(value < 1000) + Number(value < 100) + Number(value < 10);
  view.setUint32(at, FOUR_DIGITS[value] >>> (8 * zeros), true);
  return at + 4 - zeros;
}

function putDigits(view: DataView, at: number, value: number): number {
  if (value < 10000) return putLeading(view, at, value);
  const high = ((value >>> 0) / 10000) >>> 0;
  const end = high < 10000 ? putLeading(view, at, high) : putDigits(view, at, high);
  view.setUint32(end, FOUR_DIGITS[value - 10000 * high], true);
  return end + 4;
}

/**
 * Indented lines, kept as bytes: a large mesh is longer than a string may be. Rows come by the
 * million, so they go without indentation, and number by number.
 */
export class Output {
  private readonly chunks: Buffer[] = [];
  private bytes = Buffer.allocUnsafeSlow(FIRST_CHUNK_BYTES);
  private view = new DataView(this.bytes.buffer);
  private length = 0;
  private indent = '';

  line(text: string): void {
    this.row(this.indent + text);
  }

  row(text: string): void {
    this.reserve(3 * text.length + 1);
    this.length += this.bytes.write(`${text}\n`, this.length);
  }

  id(id: number): void {
    this.reserve(NUMBER_BYTES);
    const end = putDigits(this.view, this.length, id);
    this.bytes[end] = 32;
    this.length = end + 1;
  }

  decimal(value: number): void {
    this.reserve(NUMBER_BYTES);
    // JSON has the same digits, and is faster since it does not cache them.
    const text =
      value !== 0 && Number.isFinite(value) ? JSON.stringify(value) : formatDecimal(value);
    const { bytes, length } = this;
    for (let i = 0; i < text.length; i++) bytes[length + i] = text.charCodeAt(i);
    bytes[length + text.length] = 32;
    this.length += text.length + 1;
  }

  /** Ends a row of `id` and `decimal` calls. */
  endRow(): void {
    this.bytes[this.length - 1] = 10;
  }

  block(name: string, header: (string | number)[], writeContent: () => void): void {
    const { indent } = this;
    this.line(['Begin', name, ...header].join(' '));
    this.indent += '  ';
    writeContent();
    this.indent = indent;
    this.line(indent ? `End ${name}` : `End ${name}\n`);
  }

  list(name: string, ids: Uint32Array, header: number[] = []): void {
    this.block(name, header, () => {
      for (let i = 0; i < ids.length; i++) {
        this.id(ids[i]);
        this.endRow();
      }
    });
  }

  toChunks(): Buffer[] {
    return [...this.chunks, this.bytes.subarray(0, this.length)];
  }

  private reserve(room: number): void {
    if (this.length + room <= this.bytes.length) return;
    this.chunks.push(this.bytes.subarray(0, this.length));
    const size = Math.min(2 * this.bytes.length, LARGEST_CHUNK_BYTES);
    this.bytes = Buffer.allocUnsafeSlow(Math.max(size, room));
    this.view = new DataView(this.bytes.buffer);
    this.length = 0;
  }
}
