import { joinPath } from '../client/paths';
import type { ResultRecord } from '../client/types';
import type { Frame } from './run-history';

/** VTK files in the case folder whose names differ only in a final number. */
export interface FileSeries {
  name: string;
  frames: Frame[];
}

const FINAL_NUMBER = /^(.*?)_?(\d+(?:\.\d+)?(?:e[-+]?\d+)?)?\.vt[ku]$/i;

const LATER_RANK = /^(.+)_[1-9]\d*(_\d+(?:\.\d+)?\.vtk)$/;
const VTU_RANK = /(?<=_(?:elements|conditions|nodes)_\d+)_(\d+)\.vtu$/;

/** The service reads the file of an MPI run's first rank as the whole model. */
function withoutLaterRanks(paths: string[]): string[] {
  const all = new Set(paths);
  const hasRank = (path: string, rank: number) => all.has(path.replace(LATER_RANK, `$1_${rank}$2`));
  return paths
    .filter((path) => !(LATER_RANK.test(path) && hasRank(path, 0) && hasRank(path, 1)))
    .filter((path) => Number(VTU_RANK.exec(path)?.[1] ?? 0) === 0);
}

export function groupIntoSeries(
  caseDir: string,
  relativePaths: string[],
  records: ResultRecord[],
): FileSeries[] {
  const recordOf = new Map(records.map((record) => [joinPath(caseDir, record.file), record]));
  const groups = new Map<string, { label: number; frame: Frame }[]>();
  for (const relativePath of withoutLaterRanks(relativePaths)) {
    const [, name, label] = FINAL_NUMBER.exec(relativePath.replace(VTU_RANK, '.vtu')) ?? [];
    if (name === undefined) continue;
    const path = joinPath(caseDir, relativePath);
    const record = recordOf.get(path);
    // The number in a name may be a step or a time, so only an index can say which.
    const frame: Frame = {
      files: [{ path, modelPart: null }],
      step: record?.step ?? null,
      time: record?.time ?? null,
      converged: record?.converged ?? null,
      mode: record?.mode,
      eigenvalue: record?.eigenvalue,
      frequencyHz: record?.frequency_hz,
    };
    const group = groups.get(name) ?? [];
    group.push({ label: Number(label ?? 0), frame });
    groups.set(name, group);
  }
  return [...groups].map(([name, group]) => ({
    name,
    frames: group.toSorted((a, b) => a.label - b.label).map(({ frame }) => frame),
  }));
}
