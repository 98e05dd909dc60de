import { NEEDED_SETTINGS, SOLVER_APPLICATIONS } from '../../kratos/catalog/solver-names';
import type { PartSummary } from '../../meshes/summary-schema';
import { objectsIn, stringAt, type JsonObject } from '../../platform/json';
import type { AnalysisType } from '../analysis-entry';
import type { InspectedCase } from '../inspect-case';

/** What a schema is to cover. */
export interface Scope {
  applications: string[];
  /** Documents whose solvers and processes are described even in a brief schema. */
  settings: JsonObject[];
  parts: string[];
  full: boolean;
  /** False if the case's own code may build its solver, which then takes any keys. */
  strict: boolean;
}

const USUAL_SOLVERS: Record<AnalysisType, JsonObject> = {
  structural: { solver_type: 'static' },
  thermal: { solver_type: 'stationary' },
  fluid: { solver_type: 'monolithic' },
  potential_flow: { solver_type: 'potential_flow' },
  fsi: { solver_type: 'partitioned', ...NEEDED_SETTINGS.fsi },
};

const USUAL_PROCESSES = [
  'assign_scalar_variable_process',
  'assign_vector_variable_process',
  'assign_vector_by_direction_to_condition_process',
  'vtk_output_process',
].map((python_module) => ({ python_module, kratos_module: 'KratosMultiphysics' }));

function partNames(parent: string, parts: Record<string, PartSummary>): string[] {
  const below = Object.entries(parts).flatMap(([name, part]) =>
    partNames(`${parent}.${name}`, part.sub_model_parts),
  );
  return [parent, ...below];
}

function hasOwnSolver({ customScript, settings }: InspectedCase): boolean {
  const objects = [...objectsIn(settings.map(({ value }) => value))];
  return (
    customScript !== null ||
    objects.some(([object]) => {
      const stage = stringAt(object, 'analysis_stage') ?? 'KratosMultiphysics.';
      return !stage.startsWith('KratosMultiphysics.') || object.parallel_type === 'MPI';
    })
  );
}

export function scopeOf(
  inspected: InspectedCase | undefined,
  asked: { analysisType?: AnalysisType | null; solverSettings?: JsonObject; full: boolean },
): Scope {
  const { analysisType, full } = asked;
  const solverSettings = asked.solverSettings ?? (analysisType && USUAL_SOLVERS[analysisType]);
  const named = [
    ...(analysisType ? [SOLVER_APPLICATIONS[analysisType]] : []),
    ...(inspected?.requiredApplications ?? []),
  ];
  const settings = inspected?.settings.map(({ value }) => value) ?? USUAL_PROCESSES;
  const parts = inspected?.meshes.flatMap(({ root, summary }) =>
    root ? partNames(root, summary.sub_model_parts) : [],
  );
  return {
    applications: [...new Set(named.length > 0 ? named : Object.values(SOLVER_APPLICATIONS))],
    settings: solverSettings ? [...settings, solverSettings] : settings,
    parts: [...new Set(parts)],
    full,
    strict: !inspected || !hasOwnSolver(inspected),
  };
}
