import type { Socket } from 'node:net';
import { isObject } from '../platform/json';

/** An array from a worker: rows of `components` numbers. */
export interface WorkerArray<Values> {
  values: Values;
  components: number;
}

const PREFIX_BYTES = 8;

/** The arrays are views of `body`, which starts its own memory. */
function decode(body: Buffer, headerBytes: number): unknown {
  return JSON.parse(body.toString('utf8', 0, headerBytes), (_key, value: unknown) => {
    if (!isObject(value)) return value;
    if (typeof value.$number === 'string') return Number(value.$number);
    if (typeof value.$array !== 'string') return value;
    const View = value.$array === 'uint8' ? Uint8Array : Float64Array;
    const length = Number(value.bytes) / View.BYTES_PER_ELEMENT;
    const values = new View(body.buffer as ArrayBuffer, headerBytes + Number(value.offset), length);
    return { values, components: value.components };
  });
}

/** Each message is the lengths of a JSON header and of its arrays, then those two. */
export function onMessage(socket: Socket, listener: (message: unknown) => void): void {
  const prefix = Buffer.alloc(PREFIX_BYTES);
  let target = prefix;
  let filled = 0;
  socket.on('data', (chunk: Buffer) => {
    for (let used = 0; used < chunk.length;) {
      const copied = chunk.copy(target, filled, used);
      used += copied;
      filled += copied;
      if (filled < target.length) return;
      const [headerBytes, arrayBytes] = [prefix.readUInt32LE(0), prefix.readUInt32LE(4)];
      if (target !== prefix) listener(decode(target, headerBytes));
      target = target === prefix ? Buffer.allocUnsafeSlow(headerBytes + arrayBytes) : prefix;
      filled = 0;
    }
  });
  socket.resume();
}
