import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { WorkbenchError } from '../platform/errors';

const RANK_FILE = /^(.+)_(0|[1-9]\d{0,4})_(\d+(?:\.\d+)?)\.vtk$/;

/** The files of all the ranks at this file's step, in order; only itself for a serial run. */
export function rankFilesOf(file: string): string[] {
  const [, part, , label] = RANK_FILE.exec(path.basename(file)) ?? [];
  if (part === undefined || !existsSync(file)) return [file];
  const folder = path.dirname(file);
  const names = new Set(readdirSync(folder));
  // Other steps count too, since a rank may not have written this one yet.
  const ranks = new Set([0]);
  for (const name of names) {
    const [, itsPart, rank, itsLabel] = RANK_FILE.exec(name) ?? [];
    if (itsPart === part && names.has(`${part}_0_${itsLabel}.vtk`)) ranks.add(Number(rank));
  }
  if (!ranks.has(1)) return [file];
  const wanted = Array.from(
    { length: Math.max(...ranks) + 1 },
    (_, rank) => `${part}_${rank}_${label}.vtk`,
  );
  const missing = wanted.find((name) => !names.has(name));
  if (missing === undefined) return wanted.map((name) => path.join(folder, name));
  throw new WorkbenchError(
    'InvalidResult',
    `${file} is one of ${wanted.length} ranks of an MPI run, and ${missing} is missing.`,
    {
      hint: 'If the run is still writing, read an earlier step. If the folder mixes runs, move the older files away.',
    },
  );
}
