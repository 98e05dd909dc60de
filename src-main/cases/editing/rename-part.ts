// A part's new name, carried into the case files that use the old one.
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { PathPolicy } from '../../platform/paths';
import { readTextFile } from '../../platform/text-file';
import { findParameterFiles } from '../case-folder';
import { settingsFile } from '../case-settings';
import { rootOf } from '../conditions/context';
import { JsonDocument } from '../json-document';
import { loadCase, meshesOf, type Drafts } from '../loaded-case';
import { Spot } from '../validation/spot';

const NAMES_PARTS = /(model_?part|_parts$|_interfaces_list$)|^(to|carrier)$/;

/** Undefined unless all the folder's cases can be read and have this mesh alone. */
async function documentsOn(meshFile: string, paths: PathPolicy) {
  const case_dir = path.dirname(meshFile);
  const parameters_files = await findParameterFiles(case_dir, paths);
  const documents = new Map<string, JsonDocument>();
  for (const parameters_file of parameters_files) {
    const loaded = await loadCase({ case_dir, parameters_file, parameters_files }, paths);
    const meshes = meshesOf(loaded);
    const hasItAlone = meshes.length === 1 && meshes[0].file === meshFile;
    if (loaded.problems.length > 0 || !hasItAlone) return undefined;
    for (const one of [...loaded.settings, ...loaded.materials]) documents.set(one.file, one);
  }
  // A file outside the folder may serve cases on other meshes too.
  if ([...documents.keys()].some((file) => !file.startsWith(case_dir + path.sep))) return undefined;
  const records = settingsFile(case_dir);
  if (documents.size > 0 && existsSync(records)) {
    documents.set(records, new JsonDocument(records, await readTextFile(paths.resolve(records))));
  }
  return [...documents.values()];
}

function partNamesIn(document: JsonDocument) {
  return new Spot(document).descendants
    .filter(({ key, parent }) => NAMES_PARTS.test(key) || parent.key === 'contact_model_part')
    .flatMap(({ names }) => names);
}

/** The new texts of the files beside a mesh that name its part `from`. Paths have no root. */
export async function textsAfterRename(
  paths: PathPolicy,
  meshFile: string,
  from: string,
  to: string,
): Promise<Drafts> {
  const documents = (await documentsOn(meshFile, paths)) ?? [];
  const roots = documents
    .flatMap(partNamesIn)
    .filter(({ spot }) => spot.key === 'model_part_name' && spot.at.includes('solver_settings'))
    .map(({ name }) => rootOf(name));
  const texts: Drafts = {};
  for (const document of documents) {
    let edited = document;
    for (const { spot, name } of partNamesIn(document)) {
      const root = roots.includes(rootOf(name)) ? `${rootOf(name)}.` : '';
      if (!`${name}.`.startsWith(`${root}${from}.`)) continue;
      edited = edited.with(spot.at, root + to + name.slice(root.length + from.length));
    }
    if (edited !== document) texts[document.file] = edited.text;
  }
  return texts;
}
