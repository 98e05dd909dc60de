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
  const pieces = [];
  for (let start = 0; start < text.length;) {
    const padding = text.indexOf('=', start);
    const end = padding < 0 ? text.length : padding + 1;
    pieces.push(Buffer.from(text.toString('latin1', start, end), 'base64'));
    start = end;
  }
  return Buffer.concat(pieces);
}

function inflateBlock(block: Buffer, size: number, array: string): Buffer {
  try {
    return inflateSync(block, { maxOutputLength: Math.max(1, size) });
  } catch (error) {
    throw new Malformed(`${array} cannot be unpacked (${errorMessage(error)}).`);
  }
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
  if (!encoding.isCompressed) return take(header(1)[0]);

  const [blockCount, blockSize, lastSize] = header(3);
  const blocks = Array.from(header(blockCount), (packedSize, i) => ({
    packed: take(packedSize),
    size: i === blockCount - 1 && lastSize > 0 ? lastSize : blockSize,
  }));
  for (const { size } of blocks) encoding.unpackBudget -= size;
  if (encoding.unpackBudget < 0) {
    throw new Malformed(
      `${array} claims to unpack to more than the limit for one file.`,
      'Use a coarser mesh, or write fewer variables.',
    );
  }
  return Buffer.concat(blocks.map(({ packed, size }) => inflateBlock(packed, size, array)));
}
