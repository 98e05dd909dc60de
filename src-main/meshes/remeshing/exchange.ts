// Arrays travel to and from Python as bare files in a folder, so the service never holds them.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';

export async function writeArrays(
  folder: string,
  arrays: Record<string, Float64Array | Uint32Array>,
): Promise<void> {
  for (const [name, values] of Object.entries(arrays)) {
    await writeFile(path.join(folder, name), values);
  }
}

async function readBytes(folder: string, name: string): Promise<ArrayBuffer> {
  return new Uint8Array(await readFile(path.join(folder, name))).buffer;
}

export async function readNumbers(folder: string, name: string): Promise<Float64Array> {
  return new Float64Array(await readBytes(folder, name));
}

export async function readIndices(folder: string, name: string): Promise<Uint32Array> {
  return new Uint32Array(await readBytes(folder, name));
}
