// The window's wire format: a little-endian uint32 with the length of a JSON header, the header,
// then the typed arrays that it refers to, each at a multiple of 8 bytes.

export const BINARY_MEDIA_TYPE = 'application/vnd.kratos-workbench.binary';

/** Stands in the header for a typed array. `offset` counts from the padded end of the header. */
export interface ArrayReference {
  $array: 'Float64Array' | 'Float32Array' | 'Uint32Array';
  offset: number;
  length: number;
}

/** Stands in the header for NaN or an infinity, which JSON lacks. */
export interface NumberReference {
  $number: string;
}

export type NumericArray = Float64Array | Float32Array | Uint32Array;

export function isNumericArray(value: unknown): value is NumericArray {
  return (
    value instanceof Float64Array || value instanceof Float32Array || value instanceof Uint32Array
  );
}

function padding(length: number): Uint8Array {
  return new Uint8Array((8 - (length % 8)) % 8);
}

/** The reply as chunks that share the arrays' memory. */
export function encodeBinaryReply(reply: unknown): Uint8Array[] {
  const chunks: Uint8Array[] = [];
  let offset = 0;
  const json = JSON.stringify(reply, (_key, value: unknown) => {
    if (typeof value === 'number' && !Number.isFinite(value)) {
      return { $number: String(value) } satisfies NumberReference;
    }
    if (!isNumericArray(value)) return value;
    const reference: ArrayReference = {
      $array: value[Symbol.toStringTag],
      offset,
      length: value.length,
    };
    const gap = padding(value.byteLength);
    chunks.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), gap);
    offset += value.byteLength + gap.length;
    return reference;
  });
  const header = Buffer.from(json);
  const length = Buffer.alloc(4);
  length.writeUInt32LE(header.length);
  return [length, header, padding(4 + header.length), ...chunks];
}
