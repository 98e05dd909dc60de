import path from 'node:path';
import { z } from 'zod';
import { readStoredJson } from '../platform/stored-json';
import { temperatureScaleSchema, type TemperatureScale } from '../platform/unit-systems';
import type { Declarations } from './interface/declarations';
import { unitSystemSchema, type UnitSystem } from './schema';

// Loose, so that keys from a newer workbench survive an edit by this one.
export const caseSettingsSchema = z.looseObject({
  version: z.literal(1),
  units: unitSystemSchema.nullable().default(null),
  temperature: temperatureScaleSchema.nullish(),
});

export type CaseSettings = z.infer<typeof caseSettingsSchema>;

/** The workbench's own data about a case, which Kratos never reads. */
export function settingsFile(caseDir: string): string {
  return path.join(caseDir, 'workbench.json');
}

export async function readCaseSettings(caseDir: string): Promise<CaseSettings> {
  return (
    (await readStoredJson(settingsFile(caseDir), caseSettingsSchema)) ?? { version: 1, units: null }
  );
}

export function settingsText(settings: CaseSettings): string {
  return `${JSON.stringify(settings, null, 2)}\n`;
}

export async function settingsTextWithUnits(
  caseDir: string,
  units: UnitSystem | null,
  temperature?: TemperatureScale | null,
  declarations?: Declarations,
) {
  return settingsText({
    ...(await readCaseSettings(caseDir)),
    units,
    ...(temperature && { temperature }),
    ...(declarations && { interface: declarations }),
  });
}
