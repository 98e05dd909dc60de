import path from 'node:path';
import { readCaseSettings } from '../cases/case-settings';
import type { Cases } from '../cases/cases';
import { describeCase } from '../cases/description';
import { CaseUnits } from '../cases/quantities/case-units';
import { WorkbenchError } from '../platform/errors';
import type { Run } from './run';

/** The case as a run read it, whatever has happened to its files since. */
export async function caseAsRun(run: Run, cases: Cases) {
  const { copyDir, caseDir, parametersFile, inputs, adaptedMesh } = run;
  const { record, freshness } = inputs;
  if (!copyDir && !record) {
    throw new WorkbenchError('NotFound', 'This run kept no copy of its inputs.', {
      hint: 'Run the case again.',
    });
  }
  const case_dir = copyDir ?? caseDir;
  const texts = (record?.files ?? []).flatMap(({ path: file, text }) =>
    text === undefined ? [] : [[file, text]],
  );
  const inspected = await cases.inspect(
    { case_dir, parameters_file: parametersFile, parameters_files: [parametersFile] },
    undefined,
    Object.fromEntries(texts),
  );
  const settings = record?.settings ?? (await readCaseSettings(case_dir));
  const description = await describeCase(inspected);
  const meshes = description.meshes.map(({ path: file }) => {
    const name = path.relative(case_dir, file);
    if (adaptedMesh) return { file: adaptedMesh, name: `${name}, adapted`, isLost: false };
    return { file, name, isLost: !copyDir && !!freshness.changed_inputs?.includes(name) };
  });
  const units = new CaseUnits(settings, [...inspected.settings, ...inspected.materials]);
  return { inspected, description, settings, meshes, units };
}

export type CaseAsRun = Awaited<ReturnType<typeof caseAsRun>>;
