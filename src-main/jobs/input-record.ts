import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { caseSettingsSchema, readCaseSettings } from '../cases/case-settings';
import type { LoadedCase } from '../cases/loaded-case';
import { objectsIn, stringAt } from '../platform/json';
import { readStoredJson, writeStoredJson } from '../platform/stored-json';

export const INPUT_RECORD_FILE = 'inputs.json';

const inputRecordSchema = z.object({
  version: z.literal(1),
  settings: caseSettingsSchema,
  files: z.array(
    z.object({
      name: z.string().describe('Relative to the case'),
      path: z.string(),
      sha256: z.string().nullable().describe('Null if it could not be read'),
      text: z.string().optional().describe('Of a JSON file'),
    }),
  ),
});

/** The case's own files that a job or session began from. */
export type InputRecord = z.infer<typeof inputRecordSchema>;

/** Python modules and CSV tables that the settings name. */
function modulesAndTables({ settings, materials }: LoadedCase): string[] {
  const objects = [...settings, ...materials].flatMap(({ value }) => [...objectsIn(value)]);
  return objects.flatMap(([object]) => {
    const modules = ['python_module', 'analysis_stage'].flatMap((key) => {
      const module = stringAt(object, key);
      return module ? [`${module.replaceAll('.', '/')}.py`] : [];
    });
    const table = stringAt(object, 'name') === 'csv_table' && stringAt(object, 'filename');
    return table ? [...modules, table] : modules;
  });
}

export function inputFilesOf(loaded: LoadedCase, script: string | null): string[] {
  const names = [
    loaded.parameters_file,
    ...loaded.references.filter(({ kind }) => kind !== 'output').map(({ file }) => file),
    ...modulesAndTables(loaded),
    ...(script ? [script] : []),
  ];
  return [...new Set(names.map((name) => path.resolve(loaded.case_dir, name)))].filter(existsSync);
}

export async function writeInputRecord(
  folder: string,
  loaded: LoadedCase,
  hashes: Map<string, string | null>,
  /** Where the file of a name is kept, if not in the case. */
  keptAt?: (name: string) => string,
): Promise<void> {
  const documents = [...loaded.settings, ...loaded.materials];
  const record: InputRecord = {
    version: 1,
    // Kratos never reads these, so damaged ones do not stop a run.
    settings: await readCaseSettings(loaded.case_dir).catch(() => ({ version: 1, units: null })),
    files: [...hashes].map(([file, sha256]) => ({
      name: path.relative(loaded.case_dir, file),
      path: keptAt?.(path.relative(loaded.case_dir, file)) ?? file,
      sha256,
      text: documents.find((document) => document.file === file)?.text,
    })),
  };
  await writeStoredJson(path.join(folder, INPUT_RECORD_FILE), record, { fsync: false });
}

export function readInputRecord(folder: string): Promise<InputRecord | undefined> {
  return readStoredJson(path.join(folder, INPUT_RECORD_FILE), inputRecordSchema);
}
