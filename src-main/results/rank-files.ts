import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { WorkbenchError } from '../platform/errors';

/** What comes before the rank, the rank, and what follows it. */
const LEGACY_RANK = /^(.+_)(0|[1-9]\d{0,4})(_\d+(?:\.\d+)?\.vtk)$/;
export const VTU_RANK = /^(.+_(?:elements|conditions|nodes)_\d+_)(0|[1-9]\d{0,4})(\.vtu)$/;

export const MIXED_RUNS_HINT = 'If the folder mixes runs, move the older files away.';

function parseName(name: string) {
  const found = LEGACY_RANK.exec(name) ?? VTU_RANK.exec(name);
  if (!found) return undefined;
  const [, before, rank, after] = found;
  const series = after === '.vtu' ? before.replace(/\d+_$/, after) : before;
  return { series, rank: Number(rank), ofRank: (other: number) => `${before}${other}${after}` };
}

/** The files of all the ranks at this file's step, in order; only itself for a serial run. */
export function rankFilesOf(file: string): string[] {
  const own = parseName(path.basename(file));
  if (!own || !existsSync(file)) return [file];
  const folder = path.dirname(file);
  const names = new Set(readdirSync(folder));
  // A legacy name may only look like a rank's, so it counts only beside that of rank 0.
  const isCertain = VTU_RANK.test(path.basename(file));
  // Other steps count too, since a rank may not have written this one yet.
  const ranks = new Set([0]);
  for (const name of names) {
    const other = parseName(name);
    if (other?.series !== own.series) continue;
    if (isCertain || names.has(other.ofRank(0))) ranks.add(other.rank);
  }
  if (!isCertain && !ranks.has(1)) return [file];
  const wanted = Array.from({ length: Math.max(...ranks) + 1 }, (_, rank) => own.ofRank(rank));
  const missing = wanted.find((name) => !names.has(name));
  if (missing === undefined) return wanted.map((name) => path.join(folder, name));
  throw new WorkbenchError(
    'InvalidResult',
    `${file} is one of ${wanted.length} ranks of an MPI run, and ${missing} is missing.`,
    { hint: `If the run is still writing, read an earlier step. ${MIXED_RUNS_HINT}` },
  );
}
