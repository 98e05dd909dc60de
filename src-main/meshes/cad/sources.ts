// Finding and keeping the files that meshes were made from.
import { createHash, randomUUID } from 'node:crypto';
import { copyFile, mkdir, readFile, rename, stat } from 'node:fs/promises';
import path from 'node:path';
import { WorkbenchError } from '../../platform/errors';
import { MEGABYTE } from '../file-cache';
import { declaredUnit } from './declared-unit';
import type { CadFile } from './recipe';

const MAX_MEGABYTES = 500;

const FORMATS = new Map<string, CadFile['format']>([
  ['.step', 'step'],
  ['.stp', 'step'],
  ['.iges', 'iges'],
  ['.igs', 'iges'],
  ['.brep', 'brep'],
  ['.brp', 'brep'],
  ['.geo', 'geo'],
]);

export const cadFormatOf = (name: string) => FORMATS.get(path.extname(name).toLowerCase());

const sha256Of = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

export async function identifyCad({ file }: { file: string }): Promise<CadFile> {
  const name = path.basename(file);
  const format = cadFormatOf(name);
  if (!format) {
    throw new WorkbenchError('UnsupportedFormat', `${name} is not a CAD file by its extension.`, {
      hint: `Use one of ${[...FORMATS.keys()].join(', ')}. mesh_import takes meshes.`,
    });
  }
  const { size } = await stat(file);
  if (size > MAX_MEGABYTES * MEGABYTE) {
    throw new WorkbenchError('TooLarge', `${name} is larger than ${MAX_MEGABYTES} MB.`, {
      status: 413,
      hint: 'Export only the bodies that are to be simulated.',
    });
  }
  if (size === 0) {
    throw new WorkbenchError('InvalidCad', `${name} is empty.`, {
      hint: 'Export or copy it again.',
    });
  }
  const bytes = await readFile(file);
  return {
    kind: 'file',
    format,
    name,
    path: file,
    sha256: sha256Of(bytes),
    unit: declaredUnit(bytes, format),
  };
}

export function keptPath(home: string, { sha256, format }: CadFile): string {
  return path.join(home, 'meshes', 'sources', `${sha256}.${format}`);
}

export async function keepSource(home: string, source: CadFile): Promise<void> {
  const kept = keptPath(home, source);
  const draft = `${kept}.${randomUUID()}`;
  await mkdir(path.dirname(kept), { recursive: true });
  await copyFile(source.path, draft);
  await rename(draft, kept);
}

export async function findCadCopy({ files, sha256 }: { files: string[]; sha256: string }) {
  for (const file of files) {
    const found = await stat(file).catch(() => undefined);
    if (!found?.isFile() || found.size > MAX_MEGABYTES * MEGABYTE) continue;
    if (sha256Of(await readFile(file)) === sha256) return file;
  }
  return undefined;
}
