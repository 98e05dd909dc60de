import { isCadFile } from '../cad/import';
import { meshingArguments, type UploadOptions } from './schema';

/** Notes on what an upload was asked for and could not do. */
export function unusedArguments(name: string, options: UploadOptions, isScaled: boolean): string[] {
  const notes = [];
  const forCad = Object.keys(meshingArguments).filter((key) => Object.hasOwn(options, key));
  if (!isCadFile(name) && forCad.length > 0) {
    notes.push(
      `${name} is a mesh already, so ${forCad.join(', ')} had no effect. mdpa_convert_cells refines it or changes its order.`,
    );
  }
  if (!isScaled && options.units !== 'SI') {
    notes.push(
      `Without length_unit the mesh is not recorded as ${options.units}, so a case made of it gets materials in SI. Upload it again with length_unit.`,
    );
  }
  return notes;
}
