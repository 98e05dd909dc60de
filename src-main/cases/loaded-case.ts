import path from 'node:path';
import { toFailure, WorkbenchError } from '../platform/errors';
import { objectAt, type JsonObject, type JsonPath } from '../platform/json';
import type { PathPolicy } from '../platform/paths';
import { alternativesHint } from '../platform/suggest';
import { readTextFile } from '../platform/text-file';
import { caseKind } from './analysis-entry';
import type { CaseLocation } from './case-folder';
import { JsonDocument } from './json-document';
import { referencesIn, type Reference } from './references';
import type { Problem } from './schema';

export interface ResolvedReference extends Reference {
  file: string;
}

/** A case's JSON files, parsed. Loading runs none of the case's code. */
export interface LoadedCase extends CaseLocation {
  /** Absent if it could not be read; `problems` then says why. */
  parameters?: JsonDocument;
  /** The parameters, and those of the solvers that a CoSimulation couples. */
  settings: JsonDocument[];
  materials: JsonDocument[];
  references: ResolvedReference[];
  problems: Problem[];
}

export function problemFrom(error: unknown, fallback: Partial<Problem> = {}): Problem {
  const { type, message, hint, details } = toFailure(error).error;
  const place =
    typeof details?.file === 'string' && typeof details.line === 'number'
      ? { file: details.file, line: details.line }
      : fallback;
  const problem: Problem = { severity: 'error', type, message, hint, ...place };
  if (!details?.trailing_comma || !place.file) return problem;
  const edit = { op: 'remove_trailing_commas', file: place.file, pointer: '' } as const;
  return { ...problem, fixes: [{ title: 'Remove trailing commas', edits: [edit] }] };
}

/** Texts by file, which stand in for what is on disk. */
export type Drafts = Record<string, string>;

export async function loadCase(
  location: CaseLocation,
  paths: PathPolicy,
  drafts: Drafts = {},
): Promise<LoadedCase> {
  const loaded: LoadedCase = {
    ...location,
    settings: [],
    materials: [],
    references: [],
    problems: [],
  };
  const read = async (file: string, from?: Reference) => {
    try {
      return new JsonDocument(file, drafts[file] ?? (await readTextFile(paths.resolve(file))));
    } catch (error) {
      loaded.problems.push(problemFrom(error, from ? from.document.place(from.at) : { file }));
      return undefined;
    }
  };

  loaded.parameters = await read(path.join(location.case_dir, location.parameters_file));
  if (loaded.parameters) loaded.settings.push(loaded.parameters);
  // The list grows as coupled solvers are found.
  for (const document of loaded.settings) {
    for (const reference of referencesIn(document)) {
      const file = path.resolve(location.case_dir, reference.value + reference.extension);
      const isNew = loaded.references.every((known) => known.file !== file);
      loaded.references.push({ ...reference, file });
      if (!isNew || (reference.kind !== 'materials' && reference.kind !== 'solver')) continue;
      const found = await read(file, reference);
      if (found) (reference.kind === 'solver' ? loaded.settings : loaded.materials).push(found);
    }
  }
  return loaded;
}

export interface StageSettings {
  name: string | null;
  at: JsonPath;
  settings: JsonObject;
}

/** The settings of each stage of a multi-stage case, or the whole of any other. */
export function stagesOf(parameters: JsonObject): StageSettings[] {
  if (caseKind(parameters) !== 'multi_stage') return [{ name: null, at: [], settings: parameters }];
  return Object.keys(objectAt(parameters, 'stages')).map((name) => {
    const at = ['stages', name, 'stage_settings'];
    return { name, at, settings: objectAt(parameters, ...at) };
  });
}

export function chooseStage(parameters: JsonObject, name?: string | null): StageSettings {
  const stages = stagesOf(parameters);
  const stage = stages.find((candidate) => candidate.name === (name ?? null));
  if (stage) return stage;
  const names = stages.flatMap((candidate) => candidate.name ?? []);
  const message = name ? `The case has no stage "${name}".` : 'A multi-stage case needs a stage.';
  throw new WorkbenchError('UnknownStage', message, {
    hint: names.length > 0 ? alternativesHint(name ?? '', names, 'stages') : 'Leave stage out.',
  });
}

export function meshesOf(loaded: LoadedCase): ResolvedReference[] {
  const meshes = loaded.references.filter(({ kind }) => kind === 'mesh');
  return meshes.filter(
    (mesh, index) => meshes.findIndex(({ file }) => file === mesh.file) === index,
  );
}
