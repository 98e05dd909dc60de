import { analysisEntry, caseKind } from '../analysis-entry';
import type { InspectedCase } from '../inspect-case';
import { stagesOf } from '../loaded-case';
import { Spot } from './spot';

/** The settings that one AnalysisStage gets: a whole case, a stage, or a coupled solver. */
export interface Analysis {
  spot: Spot;
  /** Undefined where the class is the user's own, or cannot be told. */
  application?: string;
}

const WRAPPED_APPLICATIONS: Record<string, string> = {
  structural_mechanics_wrapper: 'StructuralMechanicsApplication',
  fluid_dynamics_wrapper: 'FluidDynamicsApplication',
  convection_diffusion_wrapper: 'ConvectionDiffusionApplication',
  potential_flow_wrapper: 'CompressiblePotentialFlowApplication',
};

// Other analyses of an application may make their solver in another way.
const STOCK_ANALYSIS =
  /(?:^|\.)(\w+Application)\.(structural_mechanics(_prebuckling)?|fluid_dynamics|convection_diffusion|potential_flow|fsi)_analysis\b/;

function applicationOfStage({ object }: Spot): string | undefined {
  if (typeof object.analysis_stage !== 'string') return undefined;
  const entry = analysisEntry(object);
  return 'module' in entry ? STOCK_ANALYSIS.exec(entry.module)?.[1] : undefined;
}

function coupledAnalyses(inspected: InspectedCase, root: Spot): Analysis[] {
  const wrappers = root.descendants.filter(({ key }) => key === 'solver_wrapper_settings');
  return wrappers.flatMap((wrapper) => {
    const type = wrapper.parent.child('type').text?.replace('solver_wrappers.kratos.', '') ?? '';
    if (!Object.hasOwn(WRAPPED_APPLICATIONS, type)) return [];
    const application = wrapper.object.analysis_stage_module
      ? undefined
      : WRAPPED_APPLICATIONS[type];
    const input = wrapper.child('input_file').text;
    if (input === undefined) return { spot: wrapper, application };
    const file = inspected.references.find(({ value }) => value === input)?.file;
    const document = inspected.settings.find((one) => one.file === file);
    return document ? { spot: new Spot(document), application } : [];
  });
}

export function analysesOf(inspected: InspectedCase): Analysis[] {
  const { parameters, entry } = inspected;
  if (!parameters) return [];
  const root = new Spot(parameters);
  const kind = caseKind(parameters.value);
  if (kind === 'cosimulation') return coupledAnalyses(inspected, root);
  if (kind === 'single_stage') {
    const module = entry && 'module' in entry ? entry.module : '';
    return [{ spot: root, application: STOCK_ANALYSIS.exec(module)?.[1] }];
  }
  return stagesOf(parameters.value).map(({ at }) => {
    const spot = root.child(...at);
    return { spot, application: spot.text ? undefined : applicationOfStage(spot) };
  });
}

const INNER_SOLVERS: Record<string, string> = {
  structure_solver_settings: 'StructuralMechanicsApplication',
  structural_solver_settings: 'StructuralMechanicsApplication',
  fluid_solver_settings: 'FluidDynamicsApplication',
  thermal_solver_settings: 'ConvectionDiffusionApplication',
  mesh_solver_settings: 'MeshMovingApplication',
  mesh_motion_solver_settings: 'MeshMovingApplication',
};

export const isInnerSolver = ({ key }: Spot) => Object.hasOwn(INNER_SOLVERS, key);

export interface Solver {
  spot: Spot;
  application: string;
}

/** An analysis' solver, then those that it couples. */
export function solversOf({ spot, application }: Analysis): Solver[] {
  if (!application) return [];
  const outer = spot.child('solver_settings');
  const inner = outer.descendants.filter(isInnerSolver);
  return [
    { spot: outer, application },
    ...inner.map((one) => ({ spot: one, application: INNER_SOLVERS[one.key] })),
  ];
}

export function processBlocksOf({ spot }: Analysis): Spot[] {
  const lists = ['processes', 'output_processes'].flatMap((key) => spot.child(key).members);
  return lists.flatMap((list) => list.items);
}

/** The solver that reads a mesh or materials file. */
export function readerOf(inspected: InspectedCase, file: string): Solver | undefined {
  const reference = inspected.references.find((one) => one.file === file);
  if (!reference) return undefined;
  const owner = reference.at.slice(0, -2).join('/');
  return analysesOf(inspected)
    .flatMap(solversOf)
    .find(({ spot }) => spot.document === reference.document && spot.at.join('/') === owner);
}
