import { stringAt } from '../platform/json';
import { analysisTypeOf, caseKind } from './analysis-entry';
import type { JsonDocument } from './json-document';
import { processesIn } from './references';

export function isMpi(parameters?: JsonDocument | null): boolean {
  return stringAt(parameters?.value, 'problem_data', 'parallel_type') === 'MPI';
}

/** What a case is, unless it is one serial stage on one mesh that stays as it is. */
export function unsupportedKind(parameters: JsonDocument): string | undefined {
  return compoundKind(parameters) ?? (isMpi(parameters) ? 'MPI' : undefined);
}

/** The same, whether or not it is serial. */
export function compoundKind(parameters: JsonDocument): string | undefined {
  const kind = caseKind(parameters.value);
  if (kind === 'multi_stage') return 'multi-stage';
  if (kind === 'cosimulation') return 'CoSimulation';
  if (analysisTypeOf(parameters.value) === 'fsi') return 'FSI';
  return processesIn(parameters).some(({ module }) => module === 'mmg_process')
    ? 'remeshing'
    : undefined;
}
