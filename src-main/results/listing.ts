import { opendir } from 'node:fs/promises';
import path from 'node:path';
import { errorCode } from '../platform/errors';
import { RESULT_INDEX_FILE } from './index-schema';

const MAX_DEPTH = 8;
const MAX_ENTRIES = 200_000;

const FORMATS = {
  vtk: /\.vt[ku]$/i,
  gid: /\.post\.(?:bin|res|msh|lst)$/i,
  hdf5: /\.(?:h5|hdf5|xdmf)$/i,
  json: /\.json$/i,
  dat: /\.(?:dat|csv)$/i,
};

const CASE_INPUT = /(?:parameters|materials?).*\.json$|^workbench\.json$/i;
const NOT_RESULTS = /^\.|^node_modules$|^__pycache__$/;

export type Format = keyof typeof FORMATS;

function formatOf(name: string): Format | undefined {
  if (name === RESULT_INDEX_FILE || CASE_INPUT.test(name)) return undefined;
  return (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format].test(name));
}

/** Result files under a folder, relative to it and in text order. Links are not followed. */
export async function findResultFiles(
  root: string,
): Promise<{ files: string[]; warnings: string[] }> {
  const files: string[] = [];
  const warnings: string[] = [];
  let entries = 0;

  async function walk(folder: string, depth: number): Promise<void> {
    for await (const entry of await opendir(path.join(root, folder), { bufferSize: 1024 })) {
      if (++entries > MAX_ENTRIES) return;
      if (NOT_RESULTS.test(entry.name)) continue;
      const relative = path.posix.join(folder, entry.name);
      if (entry.isFile() && formatOf(entry.name)) files.push(relative);
      if (!entry.isDirectory()) continue;
      const skip = (reason?: string) => warnings.push(`${relative} was not searched (${reason}).`);
      if (depth === MAX_DEPTH) skip('too deep');
      else await walk(relative, depth + 1).catch((error) => skip(errorCode(error)));
    }
  }

  await walk('', 0);
  const stopped =
    entries > MAX_ENTRIES
      ? [`The search stopped after ${MAX_ENTRIES} entries. Name a smaller folder.`]
      : [];
  return { files: files.sort(), warnings: [...stopped, ...warnings.slice(0, 10)] };
}

export function groupByFormat(files: string[]): Record<Format, string[]> {
  const having = (format: Format) => files.filter((file) => FORMATS[format].test(file));
  return {
    vtk: having('vtk'),
    gid: having('gid'),
    hdf5: having('hdf5'),
    json: having('json'),
    dat: having('dat'),
  };
}
