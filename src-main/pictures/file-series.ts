import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { WorkbenchError } from '../platform/errors';
import { VTU_RANK } from '../results/rank-files';

const LABELLED = /^(.*?)(\d+(?:\.\d+)?(?:e[-+]?\d+)?)?(\.vt[ku])$/i;

function matcherOf(pattern: string): RegExp {
  const source = pattern
    .replace(/[.+^${}()|\\]|\[(?![!\w-]+\])/g, '\\$&')
    .replaceAll('[!', '[^')
    .replaceAll('*', '.*')
    .replaceAll('?', '.');
  return new RegExp(`^${source}$`);
}

async function matchingNames(given: string) {
  const exists = existsSync(given);
  if (exists && (await stat(given)).isDirectory()) {
    return { folder: given, names: await readdir(given) };
  }
  const [folder, pattern] = [path.dirname(given), path.basename(given)];
  if (exists) return { folder, names: [pattern] };
  const matcher = matcherOf(pattern);
  return { folder, names: (await readdir(folder)).filter((name) => matcher.test(name)) };
}

/** The VTK files of a folder or pattern in numeric order. Of several series, the root part's. */
export async function findSeries(given: string): Promise<{ files: string[]; notes: string[] }> {
  const { folder, names } = await matchingNames(given);
  const steps = new Set<string>();
  const found = names.sort().flatMap((name) => {
    // Any rank's file is read as the whole model, so one stands for its step.
    const step = VTU_RANK.test(name) ? name.replace(/_\d+\.vtu$/, '.vtu') : name;
    if (steps.has(step)) return [];
    steps.add(step);
    const [, stem, label, extension] = LABELLED.exec(step) ?? [];
    if (!extension) return [];
    return { name, series: `${stem}${label ? '*' : ''}${extension}`, label: Number(label ?? 0) };
  });
  if (found.length === 0) {
    throw new WorkbenchError('NotFound', `${given} holds or matches no .vtk or .vtu file.`, {
      status: 404,
      hint: 'results_list shows the files of a case. Wildcards count in the file name only.',
    });
  }
  const allSeries = [...new Set(found.map(({ series }) => series))];
  const numbered = allSeries.filter((series) => series.includes('*'));
  const [chosen] = numbered.sort((a, b) => a.length - b.length);
  const kept = found.filter(({ series }) => !chosen || series === chosen);
  const others = chosen ? allSeries.filter((series) => series !== chosen) : [];
  return {
    files: kept.sort((a, b) => a.label - b.label).map(({ name }) => path.join(folder, name)),
    notes:
      others.length > 0
        ? [`Shows ${chosen}, and leaves out ${others.slice(0, 8).join(', ')}.`]
        : [],
  };
}
