import { lstat, opendir } from 'node:fs/promises';
import path from 'node:path';
import { isInside, realPath } from '../platform/paths';
import { WORKBENCH_RESULTS_FOLDER } from '../results/index-schema';
import type { LoadedCase, ResolvedReference } from './loaded-case';
import type { Problem } from './schema';

export const UNSAFE_OUTPUT = 'UnsafeOutputPath';

const RESULT_FILE =
  /\.(vtk|vtu|vtm|pvtu|pvd|series|case|geo|scl|vec|ten|node|element)$|^(\.DS_Store|Thumbs\.db)$/;
// Gmsh scripts share EnSight's extension, so that one counts only in a numbered name.
const GMSH_SCRIPT = /\D\.geo$/;

async function firstOtherFile(folder: string): Promise<string | undefined> {
  for await (const entry of await opendir(folder)) {
    const file = path.join(folder, entry.name);
    const isResult =
      entry.isFile() && RESULT_FILE.test(entry.name) && !GMSH_SCRIPT.test(entry.name);
    const other = entry.isDirectory() ? await firstOtherFile(file) : isResult ? undefined : file;
    if (other) return other;
  }
  return undefined;
}

async function whatWouldBeLost(caseDir: string, output: ResolvedReference) {
  // Joined as text: `link/..` leads where the system says, not where it seems to.
  const given = path.isAbsolute(output.value) ? output.value : `${caseDir}/${output.value}`;
  const folder = realPath(given);
  if (isInside(folder, realPath(caseDir))) return 'the case itself';
  if (folder.split(path.sep).includes(WORKBENCH_RESULTS_FOLDER)) return 'the results of other runs';
  const stats = await lstat(folder).catch(() => undefined);
  if (!stats) return undefined;
  return stats.isDirectory() ? firstOtherFile(folder) : folder;
}

/** Kratos deletes an output folder before it writes. Nothing but old results may be in it. */
export async function unsafeOutputs(loaded: LoadedCase): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const output of loaded.references.filter(({ isErased }) => isErased)) {
    const lost = await whatWouldBeLost(loaded.case_dir, output).catch(() => output.file);
    if (!lost) continue;
    problems.push({
      severity: 'error',
      type: UNSAFE_OUTPUT,
      message: `Kratos would erase output_path "${output.value}", and with it ${lost}.`,
      hint: 'Set output_path to a folder that holds only results, such as "vtk_output".',
      ...output.document.place(output.at),
    });
  }
  return problems;
}
