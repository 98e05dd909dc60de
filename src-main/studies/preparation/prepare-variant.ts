import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { EntryChoice } from '../../cases/analysis-entry';
import type { Cases } from '../../cases/cases';
import type { InspectedCase } from '../../cases/inspect-case';
import { inputFilesOf, writeInputRecord } from '../../jobs/input-record';
import type { JobFiles } from '../../jobs/job-files';
import { preflight } from '../../jobs/preflight';
import { writeSnapshot } from '../../jobs/snapshot';
import type { Compute } from '../../platform/compute-process';
import type { FileTasks } from '../../platform/file-tasks';
import { isInside } from '../../platform/paths';
import { invalidStudy } from './combinations';
import { hashesIn, type FrozenBase } from './frozen-base';
import { reworkLoads } from './rework-loads';

/** How a variant differs from the base, by names relative to the case. */
export interface Changes {
  texts: Map<string, string>;
  /** Files that take the place of the base's, such as a finer mesh. */
  replacements: Map<string, string>;
  /** The conditions of workbench.json that are swept. */
  conditions: number[];
}

export interface VariantServices {
  /** Its writes are no edits. */
  drafting: Cases;
  compute: Compute<FileTasks>;
}

interface Built {
  inspected: InspectedCase;
  hashes: Record<string, string>;
}

type Choice = EntryChoice & { force: boolean };

/** The usual way: only the changed texts are written, and the base's mesh is read just once. */
async function buildOnBase(
  base: FrozenBase,
  { texts }: Changes,
  folder: string,
  validate: (drafts: Record<string, string>) => Promise<InspectedCase>,
): Promise<Built | undefined> {
  const drafts = [...texts].map(([name, text]) => [path.join(base.location.case_dir, name), text]);
  const inspected = await validate(Object.fromEntries(drafts));
  if (inspected.problems.some(({ type }) => type === 'StaleCondition')) return undefined;
  const hashes = { ...base.hashes };
  for (const [name, text] of texts) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), text);
    hashes[name] = createHash('sha256').update(text).digest('hex');
  }
  return { inspected, hashes };
}

async function buildInCopy(
  base: FrozenBase,
  { texts, replacements, conditions }: Changes,
  folder: string,
  choice: Choice,
  { drafting, compute }: VariantServices,
): Promise<Built> {
  const frozen = Object.keys(base.hashes).map(
    (name) => [name, path.join(base.location.case_dir, name)] as const,
  );
  const copies = new Map([...frozen, ...replacements]);
  await writeSnapshot({ folders: base.folders, copies, rewritten: texts, externalInputs: {} }, [
    folder,
  ]);
  const location = { ...base.location, case_dir: folder };
  await reworkLoads(location, conditions, drafting);
  return {
    inspected: await drafting.validate(location, choice),
    hashes: await hashesIn(folder, [...copies.keys()], compute),
  };
}

function refuseEscapes({ references, case_dir }: InspectedCase): void {
  const leaves = (value: string, file: string) =>
    path.isAbsolute(value) || value.split(/[\\/]/).includes('..') || !isInside(case_dir, file);
  const escaping = references.find(({ value, file }) => leaves(value, file));
  if (!escaping) return;
  throw invalidStudy(
    `The path "${escaping.value}" leads out of the study's frozen copy of the case.`,
    'Put the file in the case, or map it with external_inputs, and sweep a relative path.',
  );
}

/** Its record names the frozen files, so that no edit of the case makes it stale. */
function recordInputs({ inspected, hashes }: Built, base: FrozenBase, files: JobFiles) {
  const nameOf = (file: string) => path.relative(inspected.case_dir, file);
  const inputs = inputFilesOf(inspected, null).map(
    (file) => [file, hashes[nameOf(file)] ?? null] as const,
  );
  return writeInputRecord(files.folder, inspected, new Map(inputs), (name) =>
    path.join(hashes[name] === base.hashes[name] ? base.location.case_dir : files.snapshot, name),
  );
}

/** Validates a variant, and writes what sets it apart into its job's snapshot. */
export async function buildVariant(
  base: FrozenBase,
  changes: Changes,
  files: JobFiles,
  choice: Choice,
  services: VariantServices,
) {
  const { drafting } = services;
  const validate = (drafts: Record<string, string>) =>
    drafting.validate(base.location, choice, drafts);
  const needsCopy = changes.replacements.size > 0 || changes.conditions.length > 0;
  const built =
    (!needsCopy && (await buildOnBase(base, changes, files.snapshot, validate))) ||
    (await buildInCopy(base, changes, files.snapshot, choice, services));
  refuseEscapes(built.inspected);
  const options = { hasScript: false, force: choice.force };
  const warnings = await preflight(built.inspected, options, drafting);
  await recordInputs(built, base, files);
  return { ...built, warnings };
}
