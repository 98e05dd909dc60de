import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { readAbaqus } from '../../mesh/formats/abaqus/read';
import { readMsh } from '../../mesh/formats/msh/read';
import { readGrid } from '../../mesh/formats/vtk/read';
import { rawMeshOfGrid } from '../../mesh/import/from-grid';
import type { RawMesh } from '../../mesh/raw-mesh';
import { WorkbenchError } from '../../platform/errors';
import { PathPolicy } from '../../platform/paths';
import { readBounded } from '../file-cache';
import { readArrayFolder } from './array-folder';
import type { MeshFormat } from './file-formats';

export interface MeshSource {
  file: string;
  /** For messages. */
  name: string;
  format: MeshFormat;
  /** For the other files that it refers to. */
  policy: { roots: readonly string[]; home: string };
  /** The folder of arrays that meshio made of it. */
  unpacked?: string;
}

export const hasOwnReader = (format: MeshFormat) =>
  ['mdpa', 'gmsh', 'vtk', 'vtu', 'abaqus'].includes(format);

function allowedPath({ file, policy }: MeshSource, referred: string): string {
  return new PathPolicy(policy.roots, policy.home).resolve(referred, path.dirname(file));
}

function readVtk(bytes: Buffer, name: string): RawMesh {
  try {
    return rawMeshOfGrid(readGrid(bytes, name));
  } catch (error) {
    if (!(error instanceof WorkbenchError)) throw error;
    throw new WorkbenchError('InvalidMesh', error.message, {
      hint: 'Export it again, as an unstructured grid of linear or quadratic cells.',
      details: error.details,
    });
  }
}

export function readRawMesh(source: MeshSource): RawMesh {
  const { file, name, format, unpacked } = source;
  if (unpacked) return readArrayFolder(unpacked);
  const bytes = readBounded(file);
  if (format === 'gmsh') return readMsh(bytes, name);
  if (format !== 'abaqus') return readVtk(bytes, name);
  return readAbaqus(bytes, name, (included) => readBounded(allowedPath(source, included)));
}

/** Before meshio gets it: its size, and the HDF5 files that an XDMF file names. */
export function checkForeignFile(source: MeshSource): void {
  const bytes = readBounded(source.file);
  const refuse = (problem: string) =>
    new WorkbenchError('InvalidMesh', `${source.name}: ${problem}.`, {
      hint: 'Export or copy the mesh again.',
    });
  if (bytes.length === 0) throw refuse('the file is empty');
  if (source.format !== 'xdmf') return;
  const text = bytes.toString().replace(/<!--[^]*?-->/g, '');
  // These could spell a path in a way that the search below would miss.
  if (/&|<!\[CDATA|<!ENTITY|\0|encoding=.(?!utf-8)/i.test(text)) {
    throw refuse('it is not plain UTF-8 XML without entities');
  }
  const realFolder = path.dirname(realpathSync.native(source.file));
  const items = /<DataItem\b(?:[^>"']|"[^"]*"|'[^']*')*>([^<]*)(<\?)?/g;
  for (const [tag, content, instruction] of text.matchAll(items)) {
    if (instruction || /Format\s*=\s*.Binary/.test(tag)) {
      throw refuse('only XML and HDF data items can be read');
    }
    if (!content.includes(':')) continue;
    const named = content.trim().split(':')[0];
    // Python follows a link before it takes a "..", and so must the check.
    const whole = path.isAbsolute(named) ? named : `${realFolder}${path.sep}${named}`;
    allowedPath(source, existsSync(whole) ? realpathSync.native(whole) : whole);
  }
}
