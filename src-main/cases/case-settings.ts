import path from 'node:path';
import { z } from 'zod';
import { readStoredJson } from '../platform/stored-json';
import type { TemperatureScale } from '../platform/unit-systems';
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

export async function settingsTextWithUnits(
  caseDir: string,
  units: UnitSystem | null,
  temperature?: TemperatureScale | null,
) {
  const settings = {
    ...(await readCaseSettings(caseDir)),
    units,
    ...(temperature && { temperature }),
  };
  return `${JSON.stringify(settings, null, 2)}\n`;
}
