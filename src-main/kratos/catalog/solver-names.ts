import { WorkbenchError } from '../../platform/errors';
import type { JsonObject } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { missingApplicationsError } from '../wheels';
import type { Catalog } from './catalog';

export const SOLVER_APPLICATIONS = {
  structural: 'StructuralMechanicsApplication',
  thermal: 'ConvectionDiffusionApplication',
  fluid: 'FluidDynamicsApplication',
  potential_flow: 'CompressiblePotentialFlowApplication',
  fsi: 'FSIApplication',
} as const;

export type SolverFamily = keyof typeof SOLVER_APPLICATIONS;

export const SOLVER_FAMILIES = Object.keys(SOLVER_APPLICATIONS) as SolverFamily[];

// What a wrapper reads beside the solver_type, before it can choose.
export const NEEDED_SETTINGS: Partial<Record<SolverFamily, JsonObject>> = {
  fsi: { coupling_scheme: 'dirichlet_neumann', structure_solver_settings: {} },
};

/** Kratos takes most solver types in two spellings. */
export function plainSolverType(name: string): string {
  return name.toLowerCase().replaceAll('_', '');
}

/** The least settings that choose a solver, from its name in any spelling. */
export async function findSolver(catalog: Catalog, name: string, family?: SolverFamily | null) {
  const isExplicit = name === 'explicit_dynamic';
  const wanted = isExplicit ? 'dynamic' : plainSolverType(name);
  const known: string[] = [];
  for (const analysisType of family ? [family] : SOLVER_FAMILIES) {
    const types = await catalog.solverTypes(SOLVER_APPLICATIONS[analysisType]);
    known.push(...types);
    const solver_type = types.includes(name)
      ? name
      : types.find((type) => plainSolverType(type) === wanted);
    if (!solver_type) continue;
    const method = isExplicit && { time_integration_method: 'explicit' };
    return { analysisType, settings: { solver_type, ...NEEDED_SETTINGS[analysisType], ...method } };
  }
  if (family && known.length === 0) throw missingApplicationsError([SOLVER_APPLICATIONS[family]]);
  throw new WorkbenchError(
    'UnknownSolver',
    `Kratos has no solver_type "${name}"${family ? ` for a ${family} analysis` : ''}.`,
    {
      hint: alternativesHint(name, known, 'solver types'),
    },
  );
}
