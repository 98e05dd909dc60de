import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { WorkbenchError } from '../platform/errors';
import type { PathPolicy } from '../platform/paths';
import { readTextFile } from '../platform/text-file';
import type { OpenCase } from './schema';

export const DEFAULT_PARAMETERS_FILE = 'ProjectParameters.json';

// Told by content, since any name is allowed, and by text, so that a broken one is still found.
const PARAMETERS_MARK = /"(problem_data|orchestrator)"\s*:/;
// Kratos writes this copy of the settings when echo_level is above 1.
const ECHOED_PARAMETERS = 'ProjectParametersOutput.json';
const MAX_JSON_FILES = 200;

async function holdsParameters(file: string): Promise<boolean> {
  return PARAMETERS_MARK.test(await readTextFile(file).catch(() => ''));
}

/** The names of a folder's parameter files, the usual one first. */
export async function findParameterFiles(folder: string, paths: PathPolicy): Promise<string[]> {
  const names = (await readdir(folder))
    .filter((name) => /^[^.].*\.json$/i.test(name) && name !== ECHOED_PARAMETERS)
    .sort();
  const found = names.includes(DEFAULT_PARAMETERS_FILE) ? [DEFAULT_PARAMETERS_FILE] : [];
  for (const name of names.slice(0, MAX_JSON_FILES)) {
    const file = path.join(folder, name);
    if (!found.includes(name) && paths.allows(file) && (await holdsParameters(file))) {
      found.push(name);
    }
  }
  return found;
}

export interface CaseLocation extends OpenCase {
  parameters_files: string[];
}

/**
 * The case that a folder, or a file in it, stands for. With several parameter files and none
 * named, `pickFirst` takes one; a run must not guess.
 */
export async function locateCase(
  given: string,
  parametersFile: string | undefined,
  options: { paths: PathPolicy; pickFirst: boolean },
): Promise<CaseLocation> {
  const isFolder = (await stat(given)).isDirectory();
  const case_dir = isFolder ? given : options.paths.resolve(path.dirname(given));
  const found = await findParameterFiles(case_dir, options.paths);
  const named = parametersFile ?? found.find((name) => !isFolder && name === path.basename(given));
  const choices = found.length > 0 ? `Its parameter files: ${found.join(', ')}.` : undefined;

  if (named) {
    const file = options.paths.resolve(named, case_dir);
    if (!(await stat(file).catch(() => undefined))?.isFile()) {
      throw new WorkbenchError('NotFound', `${case_dir} has no file ${named}.`, {
        status: 404,
        hint: choices ?? 'It holds no parameter file. Make a case with create_project.',
      });
    }
    const parameters_file = path.relative(case_dir, file);
    return {
      case_dir,
      parameters_file,
      parameters_files: [...new Set([...found, parameters_file])],
    };
  }
  if (!choices) {
    throw new WorkbenchError('NotACase', `${case_dir} holds no Kratos parameter file.`, {
      status: 404,
      hint: 'Choose the folder that holds ProjectParameters.json, or call create_project.',
    });
  }
  if (found.length > 1 && found[0] !== DEFAULT_PARAMETERS_FILE && !options.pickFirst) {
    throw new WorkbenchError('AmbiguousCase', `${case_dir} holds several parameter files.`, {
      hint: `Name one as parameters_file. ${choices}`,
      details: { parameters_files: found },
    });
  }
  return { case_dir, parameters_file: found[0], parameters_files: found };
}
