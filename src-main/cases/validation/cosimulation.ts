import { caseKind } from '../analysis-entry';
import type { InspectedCase } from '../inspect-case';
import type { Problem } from '../schema';
import { checkChoice, checkIgnoredKeys, refusedKey, requireKey } from './keys';
import { checkProblemData } from './layout';
import { checkName } from './names';
import type { Scope } from './scope';
import { Spot } from './spot';

const PACKAGE = 'KratosMultiphysics.CoSimulationApplication';
const TRANSFER_KEYS = [
  'data',
  'data_transfer_operator',
  'data_transfer_operator_options',
  'before_data_transfer_operations',
  'after_data_transfer_operations',
  'interval',
];
const WRAPPER_KEYS = [
  'type',
  'solver_wrapper_settings',
  'io_settings',
  'data',
  'mpi_settings',
  'echo_level',
];
const DATA_KEYS = ['model_part_name', 'variable_name', 'location', 'dimension', 'additional_info'];
const LOCATIONS = ['node_historical', 'node_non_historical', 'element', 'condition', 'model_part'];
const LISTS_ON_DATA = ['predictors', 'convergence_accelerators', 'convergence_criteria'];
const NAMED_TOOLS = ['data_transfer_operators', 'coupling_operations'];

const keysOf = (spot: Spot) => Object.keys(spot.object);
const isCoupled = (solver: Spot) => solver.child('type').text?.includes('coupled_solvers') === true;

/** The coupled solver of a case, and those nested in it. */
function coupledSolvers({ parameters }: InspectedCase): Spot[] {
  if (!parameters || caseKind(parameters.value) !== 'cosimulation') return [];
  const withNested = (solver: Spot): Spot[] => [
    solver,
    ...solver.child('solvers').members.filter(isCoupled).flatMap(withNested),
  ];
  return withNested(new Spot(parameters, ['solver_settings']));
}

function refuseOtherKeys(spot: Spot, valid: string[]): Problem[] {
  const others = spot.members.filter(({ key }) => !valid.includes(key));
  return others.map((member) => refusedKey(member, valid));
}

/** A name that must be a key of `owner`. */
function checkReference(spot: Spot, owner: Spot, plural: string): Problem[] {
  if (spot.text === undefined || keysOf(owner).includes(spot.text)) return [];
  const message = `"${spot.text}" is not among the ${plural}.`;
  return [spot.unknownName('UnknownCouplingName', message, keysOf(owner), plural)];
}

function checkData(coupled: Spot, solver: Spot, data: Spot): Problem[] {
  // A dotted name leads into a nested coupled solver.
  if (solver.text === undefined || solver.text.includes('.')) return [];
  const solvers = coupled.child('solvers');
  const unknown = checkReference(solver, solvers, 'solvers');
  if (unknown.length > 0) return unknown;
  return checkReference(data, solvers.child(solver.text, 'data'), `data of ${solver.text}`);
}

function checkTransfer(coupled: Spot, step: Spot, transfer: Spot, side: 'from' | 'to'): Problem[] {
  const [solverKey, dataKey] = [`${side}_solver`, `${side}_solver_data`];
  const operations = ['before', 'after'].flatMap(
    (when) => transfer.child(`${when}_data_transfer_operations`).items,
  );
  const operator = transfer.child('data_transfer_operator');
  return [
    ...refuseOtherKeys(transfer, [...TRANSFER_KEYS, solverKey, dataKey]),
    ...['data', solverKey, dataKey, operator.key].flatMap((key) => requireKey(transfer, key)),
    ...checkData(coupled, step.child('name'), transfer.child('data')),
    ...checkData(coupled, transfer.child(solverKey), transfer.child(dataKey)),
    ...checkReference(
      operator,
      coupled.child('data_transfer_operators'),
      'data transfer operators',
    ),
    ...operations.flatMap((one) =>
      checkReference(one, coupled.child('coupling_operations'), 'coupling operations'),
    ),
  ];
}

function checkStep(coupled: Spot, step: Spot): Problem[] {
  return [
    ...checkIgnoredKeys(step, ['name', 'input_data_list', 'output_data_list']),
    ...requireKey(step, 'name'),
    ...checkReference(step.child('name'), coupled.child('solvers'), 'solvers'),
    ...requireKey(step, 'input_data_list', []),
    ...requireKey(step, 'output_data_list', []),
    ...step
      .child('input_data_list')
      .items.flatMap((one) => checkTransfer(coupled, step, one, 'from')),
    ...step
      .child('output_data_list')
      .items.flatMap((one) => checkTransfer(coupled, step, one, 'to')),
  ];
}

function checkWrapper(solver: Spot): Problem[] {
  const isStock = solver.child('type').text?.startsWith('solver_wrappers.kratos.');
  return [
    ...requireKey(solver, 'type'),
    ...(isStock ? refuseOtherKeys(solver, WRAPPER_KEYS) : []),
    ...solver
      .child('data')
      .members.flatMap((data) => [
        ...refuseOtherKeys(data, DATA_KEYS),
        ...requireKey(data, 'model_part_name'),
        ...requireKey(data, 'variable_name'),
        ...checkChoice(data.child('location'), LOCATIONS),
      ]),
  ];
}

function checkCoupled(coupled: Spot): Problem[] {
  const steps = coupled.child('coupling_sequence').items;
  const solvers = coupled.child('solvers').members;
  const idle = solvers.filter(({ key }) => steps.every((step) => step.object.name !== key));
  const onData = LISTS_ON_DATA.flatMap((key) => coupled.child(key).items);
  const known = ['type', 'coupling_sequence', 'solvers', ...LISTS_ON_DATA, ...NAMED_TOOLS];
  const slips = checkIgnoredKeys(coupled, [...known, 'num_coupling_iterations', 'echo_level']);
  return [
    // Each type of coupled solver adds keys of its own.
    ...slips.filter(({ severity }) => severity === 'error'),
    ...requireKey(coupled, 'coupling_sequence'),
    ...requireKey(coupled, 'solvers'),
    ...steps.flatMap((step) => checkStep(coupled, step)),
    ...idle.map((solver) => {
      const message = `The solver ${solver.key} is not in the coupling_sequence.`;
      return solver.problem('error', 'UnusedSolver', message, 'Add it there, or remove it.');
    }),
    ...solvers.flatMap(checkWrapper),
    ...onData.flatMap((one) => checkData(coupled, one.child('solver'), one.child('data_name'))),
  ];
}

export function checkCouplingLayout(inspected: InspectedCase): Problem[] {
  const coupled = coupledSolvers(inspected);
  if (coupled.length === 0) return [];
  const root = coupled[0].parent;
  return [
    ...checkIgnoredKeys(root, ['problem_data', 'solver_settings'], ['analysis_stage']),
    ...requireKey(root, 'problem_data'),
    ...checkProblemData(root.child('problem_data')),
    ...coupled.flatMap(checkCoupled),
  ];
}

/** The entries of `data`, which name a part and a variable. */
export function coupledData(inspected: InspectedCase): Spot[] {
  const solvers = coupledSolvers(inspected).flatMap((coupled) => coupled.child('solvers').members);
  return solvers.flatMap((solver) => solver.child('data').members);
}

async function checkModule({ modules }: Scope, block: Spot, folder?: string): Promise<Problem[]> {
  const type = block.child('type');
  const base = folder ? `${PACKAGE}.${folder}` : PACKAGE;
  if (!type.text || (await modules.has(`${base}.${type.text}`))) return [];
  if (await modules.has(type.text)) return [];
  const prefix = type.text.slice(0, type.text.lastIndexOf('.') + 1);
  const siblings = await modules.in(`${base}.${prefix}`.slice(0, -1));
  const valid = siblings.map((name) => prefix + name);
  const message = `CoSimulation has no type "${type.text}".`;
  return [type.unknownName('UnknownCouplingType', message, valid, 'types')];
}

export async function checkCouplingNames(scope: Scope): Promise<Problem[]> {
  if (!scope.installed.includes('CoSimulationApplication')) return [];
  const ofTypes = coupledSolvers(scope.inspected).flatMap((coupled) => [
    checkModule(scope, coupled),
    ...coupled.child('solvers').members.map((solver) => checkModule(scope, solver)),
    ...[...LISTS_ON_DATA, ...NAMED_TOOLS].flatMap((folder) => {
      const { items, members } = coupled.child(folder);
      return [...items, ...members].map((block) => checkModule(scope, block, folder));
    }),
  ]);
  const ofVariables = coupledData(scope.inspected).map((data) =>
    checkName(scope, 'variables', data.child('variable_name')),
  );
  return (await Promise.all([...ofTypes, ...ofVariables])).flat();
}
