import { quote } from '../quote';
import { byteWidth, decodeNumbers, type Numbers, type NumberType } from './binary-numbers';
import { Malformed, truncated } from './errors';
import { readTextNumbers, skipSpace } from './text-numbers';

const MAX_LINE_BYTES = 1024;

const NUMBER_TYPES = new Map<string, NumberType>([
  ['char', 'Int8'],
  ['unsigned_char', 'UInt8'],
  ['short', 'Int16'],
  ['unsigned_short', 'UInt16'],
  ['int', 'Int32'],
  ['vtkidtype', 'Int32'],
  ['vtktypeint32', 'Int32'],
  ['unsigned_int', 'UInt32'],
  ['long', 'Int64'],
  ['vtktypeint64', 'Int64'],
  ['unsigned_long', 'UInt64'],
  ['float', 'Float32'],
  ['double', 'Float64'],
]);

/** A legacy VTK file as header lines, each followed by numbers in text or big-endian binary. */
export class LegacyInput {
  position = 0;
  isBinary = false;

  constructor(readonly bytes: Buffer) {}

  line(): string {
    const end = this.bytes.indexOf('\n', this.position);
    if (end < 0) throw truncated('a header line');
    const text = this.bytes.toString(
      'utf8',
      this.position,
      Math.min(end, this.position + MAX_LINE_BYTES),
    );
    this.position = end + 1;
    return text.trim();
  }

  /** The words of the next line that has any; none at the end of the file. */
  header(): string[] {
    return skipSpace(this) ? this.line().split(/\s+/) : [];
  }

  /** Reads the next line only if it starts with the keyword. */
  optionalHeader(keyword: string): string[] | undefined {
    const { position } = this;
    skipSpace(this);
    const next = this.bytes.toString('latin1', this.position, this.position + keyword.length);
    if (next === keyword) return this.header();
    this.position = position;
    return undefined;
  }

  numbers(count: number, typeName = '', array: string): Numbers {
    const type = NUMBER_TYPES.get(typeName.toLowerCase());
    if (!type) throw new Malformed(`${array} has the unknown type ${quote(typeName)}.`);
    const { bytes, position } = this;
    if (this.isBinary) {
      this.position += count * byteWidth(type);
      if (this.position > bytes.length) throw truncated(array);
      return decodeNumbers(bytes.subarray(position, this.position), type, 'BE');
    }
    const values = readTextNumbers(this, bytes.length, count, array);
    if (values.length < count) throw truncated(array);
    return values;
  }
}
