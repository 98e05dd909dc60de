import { existsSync } from 'node:fs';
import path from 'node:path';
import { analysisTypeOf } from '../cases/analysis-entry';
import type { InspectedCase } from '../cases/inspect-case';
import { processesIn } from '../cases/references';
import { compoundKind, isMpi } from '../cases/single-model';
import type { FoundKratos } from '../kratos/install';
import { missingApplicationsError } from '../kratos/wheels';
import { WorkbenchError } from '../platform/errors';
import { objectsIn, stringAt } from '../platform/json';

const RUN_SERIALLY = 'set problem_data.parallel_type to "OpenMP" and run it on threads';

export function refuseMpiStudy(inspected: InspectedCase): void {
  if (!isMpi(inspected.parameters)) return;
  throw new WorkbenchError('UnsupportedCase', "A study's variants cannot run on MPI ranks.", {
    hint: 'Set problem_data.parallel_type to "OpenMP". The variants then run side by side.',
  });
}

export function refuseMismatch(inspected: InspectedCase, ranks: number | undefined): void {
  if (isMpi(inspected.parameters) === (ranks !== undefined)) return;
  const [message, hint] = ranks
    ? [
        `The case's parallel_type is not "MPI", so every rank would solve all of it.`,
        'Set problem_data.parallel_type to "MPI", or leave the ranks out.',
      ]
    : [
        `The case's parallel_type is "MPI", but no ranks were asked for.`,
        `Give it ranks (mpi_ranks, or Run with options in the window), or ${RUN_SERIALLY}.`,
      ];
  throw new WorkbenchError('ParallelTypeMismatch', message, { status: 422, hint });
}

export function refuseSerialOnly({ parameters }: InspectedCase): void {
  if (!parameters) return;
  const processes = processesIn(parameters);
  const savesCheckpoints = processes.some(({ module }) => module === 'save_restart_process');
  const kind = compoundKind(parameters) ?? (savesCheckpoints ? 'checkpointed' : undefined);
  if (!kind) return;
  throw new WorkbenchError('UnsupportedCase', `MPI cannot run ${kind} cases.`, {
    hint: `Leave the ranks out, ${RUN_SERIALLY}.`,
  });
}

function usesStockSolver(inspected: InspectedCase, hasScript: boolean): boolean {
  const { parameters, entry, case_dir, customScript } = inspected;
  if (!parameters || (hasScript && customScript)) return false;
  if (entry && 'module' in entry && !entry.module.startsWith('KratosMultiphysics.')) return false;
  const solver_type = stringAt(parameters.value, 'solver_settings', 'solver_type') ?? '';
  if (existsSync(path.join(case_dir, `${solver_type}.py`))) return false;
  return analysisTypeOf({ solver_settings: { solver_type } }) !== null;
}

function partitionsItsMesh({ parameters }: InspectedCase): boolean {
  return [...objectsIn(parameters?.value ?? {})].some(
    ([object]) => object.input_type === 'mdpa' && object.perform_partitioning !== false,
  );
}

export function refuseWithoutTrilinos(
  inspected: InspectedCase,
  { facts }: FoundKratos,
  hasScript: boolean,
): void {
  if (facts.compiled_applications.includes('TrilinosApplication')) return;
  if (!usesStockSolver(inspected, hasScript)) return;
  const message = "Kratos' own MPI solvers need TrilinosApplication, which this Kratos lacks.";
  throw new WorkbenchError('TrilinosMissing', message, {
    status: 424,
    hint:
      'It has no wheel. Build Kratos from source with -DUSE_MPI=ON, TrilinosApplication and ' +
      `MetisApplication, and set KRATOS_ROOT. Or else ${RUN_SERIALLY}.`,
  });
}

export function refuseWithoutMetis(inspected: InspectedCase, { facts }: FoundKratos): void {
  if (facts.compiled_applications.includes('MetisApplication')) return;
  if (partitionsItsMesh(inspected)) throw missingApplicationsError(['MetisApplication']);
}
