import { endianness } from 'node:os';
import { Malformed } from './errors';

const ARRAY_TYPES = {
  Int8: Int8Array,
  UInt8: Uint8Array,
  Int16: Int16Array,
  UInt16: Uint16Array,
  Int32: Int32Array,
  UInt32: Uint32Array,
  Int64: BigInt64Array,
  UInt64: BigUint64Array,
  Float32: Float32Array,
  Float64: Float64Array,
};

export type NumberType = keyof typeof ARRAY_TYPES;
export type ByteOrder = 'LE' | 'BE';

/** Numbers in the type in which the file has them, but for 64-bit integers, which are doubles. */
export type Numbers =
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

export function isNumberType(name: string): name is NumberType {
  return Object.hasOwn(ARRAY_TYPES, name);
}

export function byteWidth(type: NumberType): number {
  return ARRAY_TYPES[type].BYTES_PER_ELEMENT;
}

export function decodeNumbers(bytes: Uint8Array, type: NumberType, order: ByteOrder): Numbers {
  const width = byteWidth(type);
  if (bytes.length % width !== 0) throw new Malformed(`an array of ${type} ends within a value.`);
  // The copy is aligned, and does not keep the whole file in memory.
  const { buffer } = new Uint8Array(bytes);
  if (order !== endianness()) {
    if (width === 2) Buffer.from(buffer).swap16();
    if (width === 4) Buffer.from(buffer).swap32();
    if (width === 8) Buffer.from(buffer).swap64();
  }
  const values = new ARRAY_TYPES[type](buffer);
  const isBig = values instanceof BigInt64Array || values instanceof BigUint64Array;
  return isBig ? Float64Array.from(values as Iterable<bigint>, Number) : values;
}
