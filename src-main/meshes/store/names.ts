import path from 'node:path';
import { WorkbenchError } from '../../platform/errors';
import { isCadFile } from '../cad/import';
import { MESH_EXTENSIONS } from '../formats/file-formats';

const MAX_NAME_BYTES = 200;
/** No folder, no hidden file, and nothing that Windows forbids. */
const BARE_NAME = /^(?![.\s])[^\\/:*?"<>|\p{Cc}]+$/u;

/** The name as the store keeps it: an accent is the same however the keyboard composed it. */
export function meshName(given: string): string {
  const name = given.normalize('NFC');
  const isBare = BARE_NAME.test(name) && Buffer.byteLength(name) <= MAX_NAME_BYTES;
  const isKnown = isCadFile(name) || MESH_EXTENSIONS.includes(path.extname(name).toLowerCase());
  if (isBare && isKnown) return name;
  const problem = isBare ? 'does not end in a known extension' : 'is not a bare file name';
  throw new WorkbenchError('InvalidMeshName', `"${given.slice(0, MAX_NAME_BYTES)}" ${problem}.`, {
    hint: `Use a name such as bracket.msh, without a folder, that ends in .step, .iges, .brep, .geo or one of ${MESH_EXTENSIONS.join(' ')}.`,
  });
}
