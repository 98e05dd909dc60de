import { z } from 'zod';
import type { Problem } from '../schema';
import { reportOf, reportSchema } from './report';
import { Spot } from './spot';
import type { ValidatedCase } from './validate-case';

export const materialsReportSchema = reportSchema.omit({ warnings: true }).extend({
  notes: z.array(z.string()).describe('Warnings, and what was not checked'),
  entries: z.number(),
  constitutive_laws: z.array(z.string()),
});

export function materialsReport(validated: ValidatedCase, absentApplications: string[]) {
  const { references, materials, parameters, shallowBecause } = validated;
  const files = references.filter(({ kind }) => kind === 'materials').map(({ file }) => file);
  const isRelevant = ({ file = '', pointer = '', type }: Problem) =>
    !parameters ||
    files.includes(file) ||
    pointer.includes('/material_import_settings') ||
    /Material|Law|^MissingApplication$/.test(type);
  const { warnings, ...report } = reportOf(
    validated.problems.filter(isRelevant),
    validated.case_dir,
  );
  const entries = materials.flatMap((document) => new Spot(document, ['properties']).items);
  const laws = entries.flatMap(
    (entry) => entry.child('Material', 'constitutive_law', 'name').text ?? [],
  );
  const notes = [
    ...warnings,
    ...(parameters && files.length === 0 ? ['The case names no materials file.'] : []),
    ...(shallowBecause ? [`Laws and variables were not checked. ${shallowBecause}`] : []),
    ...absentApplications.map((name) => `${name} is not installed.`),
  ];
  return {
    ...report,
    notes,
    entries: entries.length,
    constitutive_laws: [...new Set(laws)].sort(),
  };
}
