import path from 'node:path';
import { z } from 'zod';
import { readStoredJson } from '../platform/stored-json';
import { unitSystemSchema, type UnitSystem } from './schema';

// Loose, so that keys from a newer workbench survive an edit by this one.
const settingsSchema = z.looseObject({
  version: z.literal(1),
  units: unitSystemSchema.nullable().default(null),
});

/** The workbench's own data about a case, which Kratos never reads. */
export function settingsFile(caseDir: string): string {
  return path.join(caseDir, 'workbench.json');
}

export async function readCaseSettings(caseDir: string): Promise<z.infer<typeof settingsSchema>> {
  return (
    (await readStoredJson(settingsFile(caseDir), settingsSchema)) ?? { version: 1, units: null }
  );
}

export async function settingsTextWithUnits(caseDir: string, units: UnitSystem | null) {
  return `${JSON.stringify({ ...(await readCaseSettings(caseDir)), units }, null, 2)}\n`;
}
