import { inflateSync } from 'node:zlib';
import { errorMessage } from '../../../platform/errors';
import { byteWidth, decodeNumbers, type ByteOrder } from './binary-numbers';
import { Malformed, truncated } from './errors';

export interface Encoding {
  order: ByteOrder;
  headerType: 'UInt32' | 'UInt64';
  isCompressed: boolean;
  /** How many more bytes the file's arrays may unpack to. */
  unpackBudget: number;
}

/** Writers encode a header apart from its data, so padding may stand within the text. */
export function decodeBase64(text: Buffer): Buffer {
  const bytes = Buffer.alloc(Math.ceil(text.length * 0.75));
  let length = 0;
  for (let start = 0; start < text.length;) {
    const padding = text.indexOf('=', start);
    const end = padding < 0 ? text.length : padding + 1;
    if (padding !== start)
      length += bytes.write(text.toString('latin1', start, end), length, 'base64');
    start = end;
  }
  return bytes.subarray(0, length);
}

function inflateBlock(block: Buffer, size: number, array: string): Buffer {
  try {
    return inflateSync(block, { maxOutputLength: Math.max(1, size) });
  } catch (error) {
    throw new Malformed(`${array} cannot be unpacked (${errorMessage(error)}).`);
  }
}

function spend(encoding: Encoding, size: number, array: string): void {
  encoding.unpackBudget -= size;
  if (encoding.unpackBudget >= 0) return;
  throw new Malformed(
    `${array} claims to unpack to more than the limit for one file.`,
    'Use a coarser mesh, or write fewer variables.',
  );
}

/** The bytes of one array, from data that starts with its header. */
export function unpackArray(data: Buffer, encoding: Encoding, array: string): Buffer {
  const { headerType, order } = encoding;
  let position = 0;
  const take = (length: number) => {
    if (position + length > data.length) throw truncated(array);
    return data.subarray(position, (position += length));
  };
  const header = (count: number) =>
    decodeNumbers(take(count * byteWidth(headerType)), headerType, order);
  if (!encoding.isCompressed) {
    const plain = take(header(1)[0]);
    spend(encoding, plain.length, array);
    return plain;
  }

  const [blockCount, blockSize, lastSize] = header(3);
  const blocks = Array.from(header(blockCount), (packedSize, i) => ({
    packed: take(packedSize),
    size: i === blockCount - 1 && lastSize > 0 ? lastSize : blockSize,
  }));
  for (const { size } of blocks) spend(encoding, size, array);
  return Buffer.concat(blocks.map(({ packed, size }) => inflateBlock(packed, size, array)));
}
