import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { createInterface } from 'node:readline';

export const MAX_LOG_BYTES = 256 * 1024;

export interface Excerpt {
  bytes: Buffer;
  size: number;
}

/** Up to `length` bytes from `offset`, or the last ones if the offset is negative. */
export async function readBytes(file: string, offset: number, length: number): Promise<Excerpt> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    const start = offset < 0 ? Math.max(0, size + offset) : offset;
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - start)));
    const { bytesRead } = await handle.read(buffer, 0, buffer.length, start);
    return { bytes: buffer.subarray(0, bytesRead), size };
  } finally {
    await handle.close();
  }
}

/** A page that ends at a line's end where it can, so that no character is cut in two. */
export async function readLines(file: string, offset: number, length = MAX_LOG_BYTES) {
  const { bytes, size } = await readBytes(file, offset, length);
  const end = offset + bytes.length < size ? bytes.lastIndexOf('\n') + 1 : 0;
  const page = end > 0 ? bytes.subarray(0, end) : bytes;
  return { text: page.toString(), nextOffset: offset + page.length, size };
}

export async function readTail(file: string, lines: number) {
  const { bytes, size } = await readBytes(file, -MAX_LOG_BYTES, MAX_LOG_BYTES);
  const all = bytes.toString().split(/(?<=\n)/);
  return { text: all.slice(Math.max(0, all.length - lines)).join(''), size };
}

/** For a failure's report. A line of a C++ stack trace can run to thousands of characters. */
export async function readBriefTail(file: string): Promise<string> {
  const { text } = await readTail(file, 30).catch(() => ({ text: '' }));
  return text.replace(/^(.{200}).+$/gm, '$1…');
}

/** The last lines that hold a text, in any case. */
export async function findLines(file: string, text: string, lines: number): Promise<string> {
  const wanted = text.toLowerCase();
  const found: string[] = [];
  for await (const line of createInterface({ input: createReadStream(file) })) {
    if (!line.toLowerCase().includes(wanted)) continue;
    found.push(`${line}\n`);
    if (found.length > lines) found.shift();
  }
  return found.join('').slice(-MAX_LOG_BYTES);
}
