import { readCaseSettings } from '../case-settings';
import type { InspectedCase, InspectionServices } from '../inspect-case';
import type { Problem } from '../schema';
import { findFields } from './find-fields';
import type { CaseSize } from './schema';

/** Asks whether each load acts and each body's solution is unique. `size` is null without a mesh. */
export async function checkPhysics(
  inspected: InspectedCase,
  { compute }: Pick<InspectionServices, 'compute'>,
): Promise<{ problems: Problem[]; size: CaseSize | null }> {
  // A broken workbench.json is reported with the case's description.
  const settings = await readCaseSettings(inspected.case_dir).catch(() => null);
  const fields = findFields(inspected, settings?.units ?? null);
  if (fields.length === 0) return { problems: [], size: null };

  const { findings, size } = await compute.run('checkFields', { fields });
  const documents = [...inspected.settings, ...inspected.materials];
  // Stages share materials, and would each report the same fault.
  const problems = new Map<string, Problem>();
  for (const { source, ...finding } of findings) {
    const place = documents.find(({ file }) => file === source.file)?.place(source.at);
    problems.set(JSON.stringify([place, finding.message]), { ...finding, ...place });
  }
  return { problems: [...problems.values()], size };
}
