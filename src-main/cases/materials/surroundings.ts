// What the case around a materials file tells: its units, and its parts.
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { PartSummary } from '../../meshes/summary-schema';
import { numberAt } from '../../platform/json';
import { findParameterFiles } from '../case-folder';
import { readCaseSettings } from '../case-settings';
import type { Cases } from '../cases';
import type { InspectedCase } from '../inspect-case';
import { CaseUnits } from '../quantities/case-units';

async function caseUsing(cases: Cases, file: string): Promise<InspectedCase | undefined> {
  const { paths } = cases.services;
  const folders = [path.dirname(file), path.dirname(path.dirname(file))];
  for (const case_dir of folders.filter((folder) => paths.allows(folder) && existsSync(folder))) {
    const parameters_files = await findParameterFiles(case_dir, paths);
    for (const parameters_file of parameters_files) {
      const inspected = await cases.inspect({ case_dir, parameters_file, parameters_files });
      if (inspected.references.some((reference) => reference.file === file)) return inspected;
    }
  }
  return undefined;
}

function elementCounts({ meshes }: InspectedCase): Map<string, number> {
  const counts = new Map<string, number>();
  const add = (name: string, count: number, parts: Record<string, PartSummary>) => {
    counts.set(name, count);
    for (const [child, part] of Object.entries(parts))
      add(`${name}.${child}`, part.elements, part.sub_model_parts);
  };
  for (const { root, summary } of meshes)
    if (root) add(root, summary.num_elements, summary.sub_model_parts);
  return counts;
}

export async function surroundingsOf(cases: Cases, file: string) {
  const inspected = await caseUsing(cases, file);
  const caseDir = inspected?.case_dir ?? path.dirname(file);
  const settings = await readCaseSettings(caseDir);
  return {
    caseDir,
    settings,
    units: new CaseUnits(
      settings,
      inspected ? [...inspected.settings, ...inspected.materials] : [],
    ),
    parts: inspected?.parts,
    space: numberAt(inspected?.parameters?.value, 'solver_settings', 'domain_size'),
    elementCounts: inspected ? elementCounts(inspected) : new Map<string, number>(),
    meshIds: inspected?.meshes.flatMap(({ summary }) => summary.properties_ids) ?? [],
  };
}

export type Surroundings = Awaited<ReturnType<typeof surroundingsOf>>;
