import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { StoredMesh } from '../../meshes/store/schema';
import { WorkbenchError } from '../../platform/errors';
import { objectsIn, stringAt, type JsonObject } from '../../platform/json';
import { isInside } from '../../platform/paths';
import { DEFAULT_PARAMETERS_FILE } from '../case-folder';
import { settingsFile, settingsTextWithUnits } from '../case-settings';
import { formatKratosJson } from '../format-json';
import type { InlineCase } from './schema';

/** Where the parameters expect a file, which must be in one place inside the case. */
function expectedFile(
  parameters: JsonObject,
  at: [string, string],
  ending: string,
  folder: string,
) {
  const named = [...objectsIn(parameters)].flatMap(([object]) => stringAt(object, ...at) || []);
  const files = [...new Set(named)].map((name) => path.resolve(folder, name + ending));
  const taken = [folder, path.join(folder, DEFAULT_PARAMETERS_FILE), settingsFile(folder)];
  if (files.length === 1 && isInside(folder, files[0]) && !taken.includes(files[0]))
    return files[0];
  throw new WorkbenchError('ValidationError', `The parameters must name one ${at.join('/')}.`, {
    hint: 'Give it a plain name of its own. A case with several such files needs a case_dir.',
  });
}

/** The documents and a copy of the mesh, under the names that the parameters give. */
export async function writeInlineCase(given: InlineCase, mesh: StoredMesh, folder: string) {
  const { parameters, materials } = given;
  const placed = async (at: [string, string], ending = '') => {
    const file = expectedFile(parameters, at, ending, folder);
    await mkdir(path.dirname(file), { recursive: true });
    return file;
  };
  await copyFile(mesh.path, await placed(['model_import_settings', 'input_filename'], '.mdpa'));
  if (materials) {
    const file = await placed(['material_import_settings', 'materials_filename']);
    await writeFile(file, formatKratosJson(materials));
  }
  await writeFile(path.join(folder, DEFAULT_PARAMETERS_FILE), formatKratosJson(parameters));
  await writeFile(settingsFile(folder), await settingsTextWithUnits(folder, mesh.units));
}
