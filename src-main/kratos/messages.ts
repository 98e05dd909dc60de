import type { Socket } from 'node:net';
import { isObject } from '../platform/json';

/** An array from a worker: rows of `components` numbers. */
export interface WorkerArray<Values> {
  values: Values;
  components: number;
}

const PREFIX_BYTES = 8;

function decode(message: Buffer): unknown {
  const payloadStart = PREFIX_BYTES + message.readUInt32LE(0);
  return JSON.parse(
    message.toString('utf8', PREFIX_BYTES, payloadStart),
    (_key, value: unknown) => {
      if (!isObject(value)) return value;
      if (typeof value.$number === 'string') return Number(value.$number);
      if (typeof value.$array !== 'string') return value;
      const start = payloadStart + Number(value.offset);
      // A copy, since doubles must start at a multiple of eight bytes.
      const bytes = new Uint8Array(message.subarray(start, start + Number(value.bytes)));
      const values = value.$array === 'uint8' ? bytes : new Float64Array(bytes.buffer);
      return { values, components: value.components };
    },
  );
}

/** Each message is the lengths of a JSON header and of its arrays, then those two. */
export function onMessage(socket: Socket, listener: (message: unknown) => void): void {
  let chunks: Buffer[] = [];
  let received = 0;
  let needed = PREFIX_BYTES;
  socket.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    received += chunk.length;
    while (received >= needed) {
      const joined = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      needed = PREFIX_BYTES + joined.readUInt32LE(0) + joined.readUInt32LE(4);
      chunks = [joined];
      if (received < needed) return;
      const message = decode(joined.subarray(0, needed));
      chunks = received > needed ? [joined.subarray(needed)] : [];
      received -= needed;
      needed = PREFIX_BYTES;
      listener(message);
    }
  });
  socket.resume();
}
