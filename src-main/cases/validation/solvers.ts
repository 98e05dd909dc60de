import { isObject } from '../../platform/json';
import type { Problem } from '../schema';
import { isInnerSolver, solversOf, type Analysis, type Solver } from './analyses';
import { checkAgainstDefaults, checkChoice, checkType, requireKey, withDefaults } from './keys';
import { checkName, checkNamesIn } from './names';
import type { Scope } from './scope';
import type { Spot } from './spot';

const STRUCTURAL = 'StructuralMechanicsApplication';
const INTEGRATION_METHODS = ['implicit', 'explicit', 'semi_implicit'];
const CRITERIA = ['displacement', 'residual', 'and', 'or'].map((kind) => `${kind}_criterion`);
const BDF_SCHEMES = ['backward_euler', 'bdf', 'bdf1', 'bdf2', 'bdf3', 'bdf4', 'bdf5'];
const IMPLICIT_SCHEMES = ['bossak', 'newmark', 'pseudo_static', 'relaxation', ...BDF_SCHEMES];
const EXPLICIT_SCHEMES = ['central_differences', 'multi_stage'];
const TAKES_STEPS = /^(static|dynamic|monolithic|fractional_?step|transient|stationary)$/i;

const isLinearSolver = ({ key }: Spot) =>
  /linear_solver_settings$|^inner_solver_settings$/.test(key);

async function checkLinearSolver(scope: Scope, spot: Spot): Promise<Problem[]> {
  const type = spot.child('solver_type');
  if (!type.text) {
    const defaults = { settings: { solver_type: '' }, complete: [], accepted: [] };
    return [...checkType(type, ''), ...checkAgainstDefaults(spot, defaults)];
  }
  const defaults = await scope.catalog.linearSolverDefaults(type.text);
  if (defaults) return checkAgainstDefaults(spot, defaults, { skips: isLinearSolver });
  return checkName(scope, 'linear_solvers', type);
}

async function checkLinearSolvers(scope: Scope, solver: Spot): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const spot of solver.descendants.filter(isLinearSolver)) {
    const { solver_type, time_integration_method } = spot.parent.object;
    const isUnused = solver_type === 'eigen_value' || time_integration_method === 'explicit';
    for (const problem of await checkLinearSolver(scope, spot)) {
      problems.push(isUnused ? { ...problem, severity: 'warning' } : problem);
    }
  }
  return problems;
}

function checkTimeStep(solver: Spot, application: string): Problem[] {
  const stepping = solver.child('time_stepping');
  const step = stepping.child('time_step');
  if (stepping.object.time_step_table || stepping.object.automatic_time_step === true) return [];
  if (typeof step.value === 'number' && step.value <= 0) {
    const message = `With a time_step of ${step.value}, the run would never reach its end.`;
    return [step.problem('error', 'UnknownValue', message, 'Make it positive.')];
  }
  // The other solvers have a default, which a time_stepping of the user's replaces whole.
  const isMissing = stepping.value === undefined && application === STRUCTURAL;
  if (!isMissing) return [...requireKey(stepping, 'time_step'), ...checkType(step, 0)];
  const hint = 'Add "time_stepping": {"time_step": 1.0}, with the step that you need.';
  return [step.problem('error', 'MissingKey', `${solver.label} needs a time_step.`, hint)];
}

function checkCriterion(solver: Spot): Problem[] {
  // Contact and adaptive solvers have criteria of their own.
  const isPlain = solver.members.every(({ key }) => !/contact_settings|compute_error/.test(key));
  const { analysis_type, time_integration_method } = solver.object;
  const iterates = analysis_type === 'non_linear' && time_integration_method !== 'explicit';
  return isPlain && iterates ? checkChoice(solver.child('convergence_criterion'), CRITERIA) : [];
}

function checkIterationLimit(solver: Spot): Problem[] {
  const limit = solver.child('max_iteration');
  if (typeof limit.value !== 'number' || limit.value >= 1) return [];
  const message = `With a max_iteration of ${limit.value}, no non-linear step can iterate.`;
  const severity = solver.object.analysis_type === 'linear' ? 'warning' : 'error';
  return [limit.problem(severity, 'UnknownValue', message, 'Make it at least 1; 10 is usual.')];
}

function checkScheme({ spot, application }: Solver): Problem[] {
  if (application !== STRUCTURAL || !/^dynamic$/i.test(spot.child('solver_type').text ?? ''))
    return [];
  const isExplicit = spot.object.time_integration_method === 'explicit';
  return checkChoice(spot.child('scheme_type'), isExplicit ? EXPLICIT_SCHEMES : IMPLICIT_SCHEMES);
}

/** Of a solver on its own: a coupled one gets some of these from the solver around it. */
function checkEssentials({ spot, application }: Solver, scope: Scope): Problem[] {
  const type = spot.child('solver_type').text ?? '';
  if (isInnerSolver(spot) || !TAKES_STEPS.test(type)) return [];
  const readsMesh = scope.inspected.references.some(
    ({ kind, document, at }) =>
      kind === 'mesh' && document === spot.document && at.slice(0, -2).join() === spot.at.join(),
  );
  const hasOldSize = spot.parent.child('problem_data', 'domain_size').value !== undefined;
  const analysisType = spot.child('analysis_type');
  return [
    ...(application === STRUCTURAL ? requireKey(spot, 'model_part_name') : []),
    ...(readsMesh && !hasOldSize ? requireKey(spot, 'domain_size') : []),
    ...(application === STRUCTURAL ? checkChoice(analysisType, ['linear', 'non_linear']) : []),
    ...(application === STRUCTURAL ? checkCriterion(spot) : []),
    ...checkTimeStep(spot, application),
  ];
}

async function checkSolver(scope: Scope, solver: Solver): Promise<Problem[]> {
  const { spot, application } = solver;
  if (!isObject(spot.value) || !scope.installed.includes(application)) return [];
  const type = spot.child('solver_type');
  if (type.text === undefined) {
    return isInnerSolver(spot) ? [] : [...requireKey(spot, 'solver_type'), ...checkType(type, '')];
  }
  const defaults = await scope.catalog.solverDefaults(application, spot.object);
  if (!defaults) {
    const types = await scope.catalog.solverTypes(application);
    // The mesh solvers still take their old prefix.
    if (types.length === 0 || types.includes(type.text.replace(/^mesh_solver_/, ''))) {
      return checkChoice(spot.child('time_integration_method'), INTEGRATION_METHODS);
    }
    if (await scope.modules.has(type.text)) return [];
    const message = `${application} has no solver_type "${type.text}".`;
    return [type.unknownName('UnknownSolverType', message, types, 'solver types')];
  }
  const { file, pointer } = spot.document.place(spot.at);
  const settings = withDefaults(spot.object, defaults.settings);
  scope.resolved.push({ kind: 'solver', file, pointer, settings });
  const skips = (member: Spot) => isInnerSolver(member) || isLinearSolver(member);
  // Contact solvers add the user's keys to their defaults before they compare the two.
  const takesAnyKey = isObject(spot.object.contact_settings ?? spot.object.mpc_contact_settings);
  return [
    ...checkAgainstDefaults(spot, defaults, { skips, takesAnyKey }),
    ...checkEssentials(solver, scope),
    ...checkIterationLimit(spot),
    ...checkScheme(solver),
  ];
}

async function checkStageModule({ modules, installed }: Scope, stage: Spot): Promise<Problem[]> {
  const [, application, module, rest] =
    /^KratosMultiphysics\.(\w+Application)\.([a-z_\d]+)(\.[A-Z]\w*)?$/.exec(stage.text ?? '') ?? [];
  if (!installed.includes(application)) return [];
  const folder = `KratosMultiphysics.${application}`;
  const known = await modules.in(folder);
  if (known.includes(module)) return [];
  const analyses = known.filter((name) => name.includes('analysis'));
  const valid = analyses.map((name) => `${folder}.${name}${rest ?? ''}`);
  const message = `${application} has no module ${module}.`;
  return [stage.unknownName('UnknownAnalysis', message, valid, 'analyses')];
}

export async function checkSolvers(scope: Scope, analysis: Analysis): Promise<Problem[]> {
  const problems = await checkStageModule(scope, analysis.spot.child('analysis_stage'));
  if (!analysis.application) return problems;
  for (const solver of solversOf(analysis)) problems.push(...(await checkSolver(scope, solver)));
  const outer = analysis.spot.child('solver_settings');
  return [
    ...problems,
    ...(await checkLinearSolvers(scope, outer)),
    ...(await checkNamesIn(scope, outer)),
  ];
}
