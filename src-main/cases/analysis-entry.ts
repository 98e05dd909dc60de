import { WorkbenchError } from '../platform/errors';
import { isObject, stringAt, type JsonObject } from '../platform/json';
import { classNameOf } from './python-names';

export const ANALYSIS_TYPES = ['structural', 'fluid', 'thermal', 'potential_flow', 'fsi'] as const;

export type AnalysisType = (typeof ANALYSIS_TYPES)[number];

/** How the runner starts a case. */
export type AnalysisEntry =
  | { kind: 'multi_stage' }
  | { kind: 'single_stage' | 'cosimulation'; module: string; class_name: string };

export interface EntryChoice {
  analysis_type?: AnalysisType;
  analysis_class?: string;
}

const MODULES: Record<AnalysisType, string> = {
  structural: 'StructuralMechanicsApplication.structural_mechanics_analysis',
  fluid: 'FluidDynamicsApplication.fluid_dynamics_analysis',
  thermal: 'ConvectionDiffusionApplication.convection_diffusion_analysis',
  potential_flow: 'CompressiblePotentialFlowApplication.potential_flow_analysis',
  fsi: 'FSIApplication.fsi_analysis',
};

// In lower case and without underscores, since Kratos accepts both spellings of most.
const SOLVER_TYPES: Record<AnalysisType, RegExp> = {
  structural: /^(static|dynamic|eigenvalue|harmonicanalysis|formfinding|prebuckling)/,
  fluid: /^(monolithic|fractionalstep|embedded|compressible|twofluids|lowmach|alefluid)/,
  thermal: /^(transient|stationary|thermallycoupled|thermomechanically|conjugateheattransfer)/,
  potential_flow: /^(ale)?potentialflow/,
  fsi: /^partitioned/,
};

export function caseKind(parameters: JsonObject): AnalysisEntry['kind'] {
  if (isObject(parameters.orchestrator)) return 'multi_stage';
  const solverType = stringAt(parameters, 'solver_settings', 'type');
  return solverType?.includes('coupled_solvers') ? 'cosimulation' : 'single_stage';
}

export function analysisTypeOf(settings: JsonObject): AnalysisType | null {
  const stage = stringAt(settings, 'analysis_stage') ?? '';
  const solverType = stringAt(settings, 'solver_settings', 'solver_type') ?? '';
  const plain = solverType.toLowerCase().replaceAll('_', '');
  return (
    ANALYSIS_TYPES.find((type) => stage.includes(`.${MODULES[type].split('.')[0]}.`)) ??
    ANALYSIS_TYPES.find((type) => SOLVER_TYPES[type].test(plain)) ??
    null
  );
}

function fromModule(module: string, kind: 'single_stage' | 'cosimulation' = 'single_stage') {
  const names = module.split('.');
  const last = names.at(-1) ?? '';
  if (/^[A-Z]/.test(last) && names.length > 1) {
    return { kind, module: names.slice(0, -1).join('.'), class_name: last };
  }
  return { kind, module, class_name: classNameOf(last) };
}

export function analysisEntry(parameters: JsonObject, choice: EntryChoice = {}): AnalysisEntry {
  const kind = caseKind(parameters);
  if (kind === 'multi_stage') return { kind };
  if (choice.analysis_class) {
    const [module, class_name] = choice.analysis_class.split(':');
    return { kind, module, class_name };
  }
  if (kind === 'cosimulation') {
    return fromModule('KratosMultiphysics.CoSimulationApplication.co_simulation_analysis', kind);
  }
  const stage = stringAt(parameters, 'analysis_stage');
  if (stage && !choice.analysis_type) return fromModule(stage);
  const type = choice.analysis_type ?? analysisTypeOf(parameters);
  if (type) return fromModule(`KratosMultiphysics.${MODULES[type]}`);

  const solverType = stringAt(parameters, 'solver_settings', 'solver_type');
  const message = `The case has no analysis_stage, and solver_type "${solverType}" does not tell.`;
  throw new WorkbenchError('UnknownAnalysis', message, {
    hint:
      `Add an analysis_stage key, or pass analysis_type (${ANALYSIS_TYPES.join(', ')}) ` +
      'or analysis_class (module:Class).',
  });
}
