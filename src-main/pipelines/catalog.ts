// Finds pipelines: the examples that ship, and users' files.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { cadFormatOf } from '../meshes/cad/sources';
import { toFailure, WorkbenchError } from '../platform/errors';
import type { PathPolicy } from '../platform/paths';
import { alternativesHint } from '../platform/suggest';
import { readTextFile } from '../platform/text-file';
import { PIPELINE_FILE, type Definition, type Stage } from './definition';
import { needsOf, sortStages } from './graph';
import { parsePipeline } from './parse';
import type { PipelineEntry, StageNode } from './schema';

const MAX_LISTED_FILES = 100;

const TEXTS = import.meta.glob<string>('./*.jsonc', {
  base: '../../templates/pipelines',
  query: '?raw',
  import: 'default',
  eager: true,
});

export const EXAMPLES = Object.fromEntries(
  Object.entries(TEXTS).map(([file, text]) => [path.basename(file, '.jsonc'), text]),
);

export interface Pipeline {
  name: string;
  file: string | null;
  definition: Definition;
}

function nameOf(file: string): string {
  const stem = path.basename(file).replace(PIPELINE_FILE, '');
  return stem.replace(/\.jsonc?$/i, '') || path.basename(path.dirname(file));
}

export async function loadPipeline(nameOrFile: string, paths: PathPolicy): Promise<Pipeline> {
  if (Object.hasOwn(EXAMPLES, nameOrFile)) {
    const definition = parsePipeline(nameOrFile, EXAMPLES[nameOrFile]);
    return { name: nameOrFile, file: null, definition };
  }
  if (!/[\\/]/.test(nameOrFile)) {
    throw new WorkbenchError('PipelineNotFound', `There is no pipeline "${nameOrFile}".`, {
      status: 404,
      hint: `${alternativesHint(nameOrFile, Object.keys(EXAMPLES), 'examples')} Or give a file's whole path.`,
    });
  }
  const file = paths.resolve(nameOrFile);
  return { name: nameOf(file), file, definition: parsePipeline(file, await readTextFile(file)) };
}

export function runsScript(stage: Stage): boolean {
  return stage.kind === 'mesh' && cadFormatOf(stage.gmsh?.cad_file ?? '') === 'geo';
}

/** Each after those that it needs. */
export function nodesOf({ stages }: Definition): StageNode[] {
  return sortStages(stages).order.map((name) => {
    const { kind, description } = stages[name];
    return { name, kind, needs: needsOf(stages[name]), description };
  });
}

export async function describePipeline(source: string, paths: PathPolicy): Promise<PipelineEntry> {
  try {
    const { name, file, definition } = await loadPipeline(source, paths);
    const { description = '', stages } = definition;
    const runs_script = Object.values(stages).some(runsScript);
    const { dir = '.', preset } = definition.case ?? {};
    const case_dir = file && !preset ? path.resolve(path.dirname(file), dir) : undefined;
    return { name, file, description, case_dir, stages: nodesOf(definition), runs_script };
  } catch (error) {
    const unread = { description: '', stages: [], runs_script: false };
    return { name: nameOf(source), file: source, ...unread, error: toFailure(error).error };
  }
}

export async function pipelineFilesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => PIPELINE_FILE.test(name));
  return names.slice(0, MAX_LISTED_FILES).map((name) => path.join(folder, name));
}
