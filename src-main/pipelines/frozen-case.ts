// A run works on copies made at its start, so it neither edits a case nor sees later edits.
import { constants } from 'node:fs';
import { copyFile, cp, mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { readCaseSettings } from '../cases/case-settings';
import { JsonDocument } from '../cases/json-document';
import { loadCase, meshesOf } from '../cases/loaded-case';
import { planSnapshot, writeSnapshot } from '../jobs/snapshot';
import type { CommandContext } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { valueAt } from '../platform/json';
import { isInside } from '../platform/paths';
import { readTextFile } from '../platform/text-file';
import { unitSystemSchema } from '../platform/unit-systems';
import type { Pipeline } from './catalog';
import { isSolver, PIPELINE_FILE, SCHEMA_FILE } from './definition';
import type { CaseSource, SolverStage } from './definition';
import { hashFiles, type PipelineServices } from './services';

export const frozenCaseSchema = z.object({
  folder: z.string(),
  parameters_file: z.string(),
  units: unitSystemSchema.nullable(),
  meshes: z.array(z.string()),
  hashes: z.record(z.string(), z.string()),
});

export type FrozenCase = z.infer<typeof frozenCaseSchema>;

async function freeze(
  source: CaseSource,
  folder: string,
  { file }: Pipeline,
  services: PipelineServices,
  context: CommandContext,
): Promise<FrozenCase> {
  const { paths, home, cases, ready } = services;
  const { dir = '.', ...named } = source;
  const case_dir = named.preset ? undefined : paths.resolve(dir, path.dirname(file ?? ''));
  return ready.borrowed({ ...named, case_dir }, context, async (given) => {
    const location = await cases.locate(given, context.actor, 'write');
    const loaded = await loadCase(location, paths);
    const [unreadable] = loaded.problems;
    if (unreadable) throw new WorkbenchError(unreadable.type, unreadable.message, unreadable);
    const snapshot = await planSnapshot(loaded, paths, home);
    for (const [place, original] of snapshot.copies) {
      const name = path.basename(place);
      const isOurs = original === file || PIPELINE_FILE.test(name) || name === SCHEMA_FILE;
      if (isOurs) snapshot.copies.delete(place);
    }
    await writeSnapshot(snapshot, [folder]);
    const names = [...snapshot.copies.keys()];
    const hashes = await hashFiles(
      services,
      names.map((name) => path.join(folder, name)),
    );
    const copy = await loadCase({ ...location, case_dir: folder }, paths);
    return {
      folder,
      parameters_file: location.parameters_file,
      units: (await readCaseSettings(folder)).units,
      meshes: meshesOf(copy).map((mesh) => path.relative(folder, mesh.file)),
      hashes: Object.fromEntries(names.map((name, index) => [name, hashes[index]])),
    };
  });
}

/** The texts that a stage's `set` gives, by their place in the case. */
async function editedTexts(frozen: FrozenCase, { set }: SolverStage, name: string) {
  const edited = new Map<string, JsonDocument>();
  for (const { file, pointer, value } of set) {
    const place = path.normalize(file);
    const unknown = (what: string, hint: string) =>
      new WorkbenchError('InvalidPipeline', `Stage "${name}" sets ${what}.`, { hint });
    if (!Object.hasOwn(frozen.hashes, place)) {
      throw unknown(`a value in ${file}, which the case lacks`, 'Name a JSON file in its folder.');
    }
    const document =
      edited.get(place) ??
      new JsonDocument(file, await readTextFile(path.join(frozen.folder, place)));
    const at = document.pathOf(pointer);
    if (at.length === 0 || valueAt(document.value, at) === undefined) {
      throw unknown(`${pointer}, which ${file} lacks`, 'Only a value that exists can be set.');
    }
    edited.set(place, document.with(at, value));
  }
  return edited;
}

/** The case of each stage that solves. Stages with the same case share one copy. */
export async function freezeCases(
  pipeline: Pipeline,
  folder: string,
  services: PipelineServices,
  context: CommandContext,
): Promise<Record<string, FrozenCase>> {
  const bySource = new Map<string, FrozenCase>();
  const byStage: Record<string, FrozenCase> = {};
  for (const [name, stage] of Object.entries(pipeline.definition.stages)) {
    if (!isSolver(stage)) continue;
    const source = stage.case ?? pipeline.definition.case ?? {};
    const frozen =
      bySource.get(JSON.stringify(source)) ??
      (await freeze(source, path.join(folder, `${bySource.size}`), pipeline, services, context));
    bySource.set(JSON.stringify(source), frozen);
    byStage[name] = frozen;
    await editedTexts(frozen, stage, name);
    if (stage.mesh && frozen.meshes.length !== 1) {
      const message = `The case of stage "${name}" reads ${frozen.meshes.length} meshes.`;
      throw new WorkbenchError('InvalidPipeline', message, {
        hint: 'A mesh stage can only replace the mesh of a case that reads exactly one.',
      });
    }
  }
  return byStage;
}

/** The files that decide a stage's result. A mesh that is replaced does not. */
export function decidingHashes(frozen: FrozenCase, stage: SolverStage): Record<string, string> {
  const isReplaced = (name: string) => stage.mesh && frozen.meshes.includes(name);
  return Object.fromEntries(Object.entries(frozen.hashes).filter(([name]) => !isReplaced(name)));
}

export async function writeStageCase(
  frozen: FrozenCase,
  { name, stage, mesh }: { name: string; stage: SolverStage; mesh?: string },
  services: PipelineServices,
  folder: string,
): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await cp(frozen.folder, folder, { recursive: true, mode: constants.COPYFILE_FICLONE });
  for (const [place, { text }] of await editedTexts(frozen, stage, name)) {
    await writeFile(path.join(folder, place), text);
  }
  // Read again, since `set` may have named other files.
  const location = { case_dir: folder, parameters_file: frozen.parameters_file };
  const loaded = await loadCase({ ...location, parameters_files: [] }, services.paths);
  const stray = loaded.references.find(({ file }) => !isInside(folder, file));
  if (stray) {
    const message = `Stage "${name}" sets a path to ${stray.value}, outside its case.`;
    throw new WorkbenchError('InvalidPipeline', message, {
      hint: "A change to that file would go unnoticed. Put it in the case's folder.",
    });
  }
  if (!mesh) return;
  for (const { file } of meshesOf(loaded)) {
    await mkdir(path.dirname(file), { recursive: true });
    await copyFile(mesh, file, constants.COPYFILE_FICLONE);
  }
}
