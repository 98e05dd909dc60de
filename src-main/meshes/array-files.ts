// Arrays travel to and from Python as bare files in a folder, so the service never holds them.
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';

export async function writeArrays(
  folder: string,
  arrays: Record<string, Float64Array | Uint32Array>,
): Promise<void> {
  for (const [name, values] of Object.entries(arrays)) {
    await writeFile(path.join(folder, name), values);
  }
}

/** A copy, since a small buffer shares its memory and may not be aligned. */
function readBytes(folder: string, name: string): ArrayBuffer {
  return new Uint8Array(readFileSync(path.join(folder, name))).buffer;
}

export function readNumbers(folder: string, name: string): Float64Array {
  return new Float64Array(readBytes(folder, name));
}

export function readIndices(folder: string, name: string): Uint32Array {
  return new Uint32Array(readBytes(folder, name));
}
