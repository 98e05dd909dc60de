import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { pathArgument } from '../../platform/arguments';
import { WorkbenchError } from '../../platform/errors';
import { isInside, type PathPolicy } from '../../platform/paths';
import { WORKBENCH_RESULTS_FOLDER } from '../../results/index-schema';

const MAX_EXTERNAL_INPUTS = 1000;

export const externalInputsArgument = {
  external_inputs: z
    .record(pathArgument, pathArgument)
    .nullish()
    .describe('{absolute file: its relative path in the isolated copy}'),
};

export type ExternalInputs = Record<string, string>;

function invalid(message: string, hint: string): WorkbenchError {
  return new WorkbenchError('ValidationError', `external_inputs: ${message}`, { hint });
}

function placeInCopy(destination: string, caseDir: string): string {
  const names = destination.split(/[\\/]/).filter((name) => name !== '.');
  const escapes = path.win32.parse(destination).root !== '' || names.includes('..');
  if (escapes || !names.at(-1) || destination.includes('\0')) {
    throw invalid(
      `"${destination}" is not a file's path inside the case.`,
      'Give a relative path without "..", such as "tables/load.csv".',
    );
  }
  const place = path.join(...names);
  if (names[0] === WORKBENCH_RESULTS_FOLDER || existsSync(path.join(caseDir, place))) {
    throw invalid(`the case has "${destination}" already.`, 'Choose another destination.');
  }
  return place;
}

/** The sources by their place in the case's copy. None may leave the copy or replace a file. */
export async function placeExternalInputs(
  given: ExternalInputs,
  caseDir: string,
  paths: PathPolicy,
): Promise<Map<string, string>> {
  const entries = Object.entries(given);
  if (entries.length > MAX_EXTERNAL_INPUTS) {
    throw invalid(`there are over ${MAX_EXTERNAL_INPUTS}.`, 'Move them into the case.');
  }
  const sources = new Map<string, string>();
  for (const [name, destination] of entries) {
    const place = placeInCopy(destination, caseDir);
    const source = paths.resolve(name);
    if (!(await stat(source)).isFile()) {
      throw invalid(`${source} is not a file.`, "List a folder's files one by one.");
    }
    if ([...sources.keys()].some((other) => isInside(other, place) || isInside(place, other))) {
      throw invalid(`"${destination}" collides with another destination.`, 'Give each its own.');
    }
    sources.set(place, source);
  }
  return sources;
}
