import { constants, existsSync, statSync } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { JsonDocument } from '../cases/json-document';
import type { LoadedCase } from '../cases/loaded-case';
import { WorkbenchError } from '../platform/errors';
import { objectsIn, stringAt } from '../platform/json';
import { isInside, realPath, type PathPolicy } from '../platform/paths';
import { RESULT_INDEX_FILE, WORKBENCH_RESULTS_FOLDER } from '../results/index-schema';
import { placeExternalInputs, type ExternalInputs } from './reproduce/external-inputs';
import { CHECKPOINT_INDEX_FILE } from './reproduce/schema';

const MAX_FILES = 20_000;
const MAX_BYTES = 4 * 1024 ** 3;
const OWNER_WRITES = 0o200;
const EXTERNAL_FOLDER = 'external';
const NOT_AN_INPUT =
  /^\.|^(__pycache__|node_modules)$|\.post\.(bin|res|msh|lst)$|_\d+_[\d.]+\.vtk$/;

/** What an isolated run starts from, by path relative to the case. */
export interface Snapshot {
  folders: string[];
  copies: Map<string, string>;
  /** Settings whose paths led out of the case, and now lead into the copy. */
  rewritten: Map<string, string>;
  externalInputs: Record<string, string>;
}

/** Lists the case without its old results, and adds the inputs that it names from elsewhere. */
export async function planSnapshot(
  loaded: LoadedCase,
  paths: PathPolicy,
  home: string,
  external: ExternalInputs = {},
) {
  const mapped = await placeExternalInputs(external, loaded.case_dir, paths);
  const snapshot: Snapshot = {
    folders: [],
    copies: new Map(),
    rewritten: new Map(),
    externalInputs: {},
  };
  const skipped = [
    path.join(home, 'jobs'),
    path.join(home, 'sessions'),
    path.join(home, 'studies'),
    path.join(home, 'pipelines'),
    path.join(loaded.case_dir, WORKBENCH_RESULTS_FOLDER),
    path.join(loaded.case_dir, RESULT_INDEX_FILE),
    path.join(loaded.case_dir, CHECKPOINT_INDEX_FILE),
    ...loaded.references.filter(({ isErased }) => isErased).map(({ file }) => file),
  ];
  const needsRestartFiles = loaded.settings.some(({ text }) => text.includes('restart_load_file'));
  const isOldCheckpoint = (file: string) =>
    !needsRestartFiles &&
    file.endsWith('.rest') &&
    loaded.references.some((one) => one.kind === 'output' && one.file === path.dirname(file));
  let bytes = 0;

  async function walk(relative: string, ancestors: string[]): Promise<void> {
    for (const name of await readdir(path.join(loaded.case_dir, relative))) {
      const place = path.join(relative, name);
      const source = path.join(loaded.case_dir, place);
      if (NOT_AN_INPUT.test(name) || skipped.includes(source) || isOldCheckpoint(source)) continue;
      const stats = await stat(source).catch(() => undefined);
      if (!stats || !paths.allows(source)) continue;
      if (stats.isDirectory() && !ancestors.includes(realPath(source))) {
        snapshot.folders.push(place);
        await walk(place, [...ancestors, realPath(source)]);
      } else if (stats.isFile()) {
        snapshot.copies.set(place, source);
        bytes += stats.size;
      }
      const entries = snapshot.copies.size + snapshot.folders.length;
      if (entries > MAX_FILES || bytes > MAX_BYTES) throw tooLarge(loaded.case_dir);
    }
  }

  await walk('', [realPath(loaded.case_dir)]);
  for (const [place, source] of mapped) {
    snapshot.copies.set(place, source);
    snapshot.externalInputs[source] = place;
  }
  bringReferencesInside(loaded, snapshot, paths);
  return snapshot;
}

/** The CSV tables that the settings and materials name. */
function tablesOf(loaded: LoadedCase, paths: PathPolicy) {
  return [...loaded.settings, ...loaded.materials].flatMap((document) =>
    [...objectsIn(document.value)].flatMap(([object, at]) => {
      const value = stringAt(object, 'name') === 'csv_table' && stringAt(object, 'filename');
      if (!value) return [];
      const file = paths.resolve(value, loaded.case_dir);
      return [{ kind: 'table', file, value, extension: '', document, at: [...at, 'filename'] }];
    }),
  );
}

function bringReferencesInside(loaded: LoadedCase, snapshot: Snapshot, paths: PathPolicy): void {
  const places = new Map(Object.entries(snapshot.externalInputs));
  const placeOf = (file: string): string => {
    if (isInside(loaded.case_dir, file)) return path.relative(loaded.case_dir, file);
    const place = path.join(EXTERNAL_FOLDER, `${places.size + 1}`, path.basename(file));
    if (!places.has(file)) places.set(file, place);
    return places.get(file) ?? place;
  };
  const edited = new Map<string, JsonDocument>();
  const references = [...loaded.references, ...tablesOf(loaded, paths)];
  for (const { kind, file, value, extension, document, at } of references) {
    const place = placeOf(file);
    if (kind !== 'output' && existsSync(file)) snapshot.copies.set(place, file);
    if (!path.isAbsolute(value) && !value.split(/[\\/]/).includes('..')) continue;
    snapshot.folders.push(path.dirname(place));
    if (kind !== 'output' && places.has(file)) snapshot.externalInputs[file] = place;
    if (!place.endsWith(extension)) {
      throw new WorkbenchError(
        'ValidationError',
        `external_inputs: Kratos cannot read "${place}".`,
        {
          hint: `End its name with ${extension}.`,
        },
      );
    }
    const newValue = place.slice(0, place.length - extension.length).replaceAll(path.sep, '/');
    edited.set(document.file, (edited.get(document.file) ?? document).with(at, newValue));
  }
  for (const [file, document] of edited) snapshot.rewritten.set(placeOf(file), document.text);
}

function tooLarge(caseDir: string): WorkbenchError {
  const message = `${caseDir} holds over 4 GB or ${MAX_FILES} files, too much to copy for a run.`;
  return new WorkbenchError('TooLarge', message, {
    status: 413,
    hint: 'Give the case a folder of its own, or run it without isolate.',
  });
}

/** Writes the snapshot into each folder. All get the very same content, whatever the case does. */
export async function writeSnapshot(snapshot: Snapshot, folders: string[]): Promise<void> {
  const parents = [...snapshot.copies.keys()].map((place) => path.dirname(place));
  for (const relative of new Set(['.', ...snapshot.folders, ...parents])) {
    for (const folder of folders) await mkdir(path.join(folder, relative), { recursive: true });
  }
  for (const [place, source] of snapshot.copies) {
    const [first, ...others] = folders.map((folder) => path.join(folder, place));
    const text = snapshot.rewritten.get(place);
    if (text === undefined) await copyFile(source, first, constants.COPYFILE_FICLONE);
    else await writeFile(first, text);
    const { mode } = statSync(first);
    if (!(mode & OWNER_WRITES)) await chmod(first, mode | OWNER_WRITES);
    for (const other of others) await copyFile(first, other, constants.COPYFILE_FICLONE);
  }
}
