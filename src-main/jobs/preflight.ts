import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Cases } from '../cases/cases';
import type { InspectedCase } from '../cases/inspect-case';
import { loadCase } from '../cases/loaded-case';
import { UNSAFE_OUTPUT, unsafeOutputs } from '../cases/output-guard';
import type { Problem } from '../cases/schema';
import { OUTDATED } from '../cases/upgrade/upgrade';
import { missingApplicationsError } from '../kratos/wheels';
import { WorkbenchError } from '../platform/errors';
import { isInside } from '../platform/paths';

// No `force` overrides these: they would lose data, or the check for that could not be made.
const NEVER_FORCED = [
  UNSAFE_OUTPUT,
  'PathOutsideRoot',
  'InvalidJson',
  'InvalidEncoding',
  'TooLarge',
];
// A script may supply files, settings, parts, supports and loads. These it does not mend.
const STOPS_A_SCRIPT = [
  ...NEVER_FORCED,
  'MissingApplication',
  'InvalidMesh',
  'MeshHasBom',
  OUTDATED,
];

function describe({ message, file, line }: Problem): string {
  const isPlaced = !file || line === undefined || message.includes(`line ${line}`);
  return isPlaced ? message : `${path.basename(file)}, line ${line}: ${message}`;
}

export function resolveScript(inspected: InspectedCase, script: string, cases: Cases): string {
  const file = cases.services.paths.resolve(script, inspected.case_dir);
  if (isInside(inspected.case_dir, file) && file.endsWith('.py') && existsSync(file)) {
    return path.relative(inspected.case_dir, file);
  }
  throw new WorkbenchError('NotFound', `${inspected.case_dir} has no Python script ${script}.`, {
    status: 404,
    hint: `Name a .py file of the case, such as ${inspected.customScript ?? 'MainKratos.py'}.`,
  });
}

/** Refuses a run that would fail, lie or destroy. Gives the warnings for one that may go ahead. */
export async function preflight(
  inspected: InspectedCase,
  options: { hasScript: boolean; force: boolean },
  cases: Cases,
): Promise<string[]> {
  const problems = inspected.problems.filter(
    ({ type }) => !options.hasScript || type !== 'CustomScript',
  );
  // A script may read any of the folder's parameter files.
  for (const parameters_file of options.hasScript ? inspected.parameters_files : []) {
    const other = await loadCase({ ...inspected, parameters_file }, cases.services.paths);
    problems.push(...(await unsafeOutputs(other)));
  }

  const canRun = inspected.entry !== undefined || options.hasScript;
  const blocks = ({ severity, type }: Problem) =>
    severity === 'error' &&
    (!options.hasScript || STOPS_A_SCRIPT.includes(type)) &&
    (!options.force || !canRun || NEVER_FORCED.includes(type));
  const blocking = problems.filter(blocks);
  const first = blocking.find(({ type }) => NEVER_FORCED.includes(type)) ?? blocking.at(0);
  if (!first) return problems.map((problem) => `${describe(problem)} ${problem.hint}`);
  if (first.type === 'MissingApplication') {
    throw missingApplicationsError(inspected.missingApplications);
  }
  const canForce = canRun && !NEVER_FORCED.includes(first.type) && first.type !== 'NotFound';
  const others = blocking.length - 1;
  const more = others > 0 ? ` validate_case lists ${others} more.` : '';
  throw new WorkbenchError(first.type, describe(first), {
    status: first.type === 'PathOutsideRoot' ? 403 : 422,
    hint: `${first.hint}${more}${canForce ? ' To run regardless, pass force: true.' : ''}`,
    details: {
      file: first.file,
      line: first.line,
      pointer: first.pointer,
      problems: blocking,
      can_force: canForce,
    },
  });
}
