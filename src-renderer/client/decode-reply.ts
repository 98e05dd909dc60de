import type { ArrayReference, NumberReference } from '../../src-main/platform/binary-reply';

const ARRAY_TYPES = { Float64Array, Float32Array, Uint32Array };

/** Reads the service's binary format. The arrays are views of the buffer, not copies. */
export function decodeReply(buffer: ArrayBuffer): unknown {
  const headerLength = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, headerLength));
  const arraysStart = Math.ceil((4 + headerLength) / 8) * 8;
  return JSON.parse(header, (_key, value: unknown) => {
    if (typeof value !== 'object' || value === null) return value;
    if ('$number' in value) return Number((value as NumberReference).$number);
    if (!('$array' in value)) return value;
    const { $array, offset, length } = value as ArrayReference;
    // A case's own JSON may hold a key of this name too.
    if (!Object.hasOwn(ARRAY_TYPES, $array)) return value;
    return new ARRAY_TYPES[$array](buffer, arraysStart + offset, length);
  });
}
