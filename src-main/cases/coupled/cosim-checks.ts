// What would make a CoSimulation stop, never end, or end well with a wrong answer.
import { objectAt, objectsIn, stringAt, type JsonObject } from '../../platform/json';
import type { CosimRequest, Coupling } from './cosim-schema';
import { isStaticSdof, sdofTypeOf, timeStepOf } from './cosim-solvers';
import { refuse, refuseRepeats, refuseUnknown } from './refusals';

const MAPPING = ['swap_sign', 'add_values', 'use_transpose'];
const OPERATOR_OPTIONS: Record<string, string[]> = {
  copy: ['swap_sign', 'add_values'],
  kratos_mapping: MAPPING,
};
const CRITERIA = [
  'relative_norm_initial_residual',
  'relative_norm_previous_residual',
  'absolute_norm_energy_conjugate',
];
const ACCELERATORS = ['aitken', 'anderson', 'constant_relaxation', 'iqnils', 'mvqn'];
const MISPLACED_FACTOR: Record<string, [string, string]> = {
  aitken: ['alpha', 'init_alpha'],
  constant_relaxation: ['init_alpha', 'alpha'],
};

export type Operators = Record<string, { type: string }>;

export const iterates = (request: CosimRequest) => request.coupled_solver.endsWith('strong');

function findData({ solvers }: CosimRequest, where: string, solverName: string, key: string) {
  const names = solvers.map(({ name }) => name);
  refuseUnknown(where, solverName, names, 'solver');
  const { data } = solvers[names.indexOf(solverName)];
  refuseUnknown(`${where}, in ${solverName}`, key, Object.keys(data), 'data');
  return data[key];
}

function checkCouplings(request: CosimRequest, operators: Operators): void {
  for (const [index, coupling] of request.couplings.entries()) {
    const where = `couplings[${index}]`;
    findData(request, where, coupling.from_solver, coupling.from_data);
    findData(request, where, coupling.to_solver, coupling.to_data);
    if (coupling.from_solver === coupling.to_solver) {
      refuse(`${where} joins ${coupling.to_solver} to itself.`, 'Name two different solvers.');
    }
    refuseUnknown(where, coupling.operator, Object.keys(operators), 'operator');
    const options = OPERATOR_OPTIONS[operators[coupling.operator].type] ?? coupling.options;
    for (const option of coupling.options) refuseUnknown(where, option, options, 'option');
  }
}

function checkIteration(request: CosimRequest): void {
  const criteria = request.convergence_criteria ?? [];
  const accelerators = request.convergence_accelerators ?? [];
  if (!iterates(request) && criteria.length + accelerators.length > 0) {
    refuse(
      `${request.coupled_solver} does not iterate, so it takes no criteria or accelerators.`,
      'Leave them out, or choose gauss_seidel_strong or jacobi_strong.',
    );
  }
  if (iterates(request) && criteria.length === 0) {
    refuse(
      `${request.coupled_solver} needs a convergence criterion.`,
      `Give convergence_criteria: [{type: "${CRITERIA[0]}", solver, data_name}].`,
    );
  }
  for (const [list, watchers, types] of [
    ['convergence_criteria', criteria, CRITERIA],
    ['convergence_accelerators', accelerators, ACCELERATORS],
  ] as const) {
    for (const [index, watcher] of watchers.entries()) {
      const where = `${list}[${index}]`;
      refuseUnknown(where, watcher.type, types, 'type');
      // The energy criterion names its data in a list of its own.
      if ('criteria_composition' in watcher) continue;
      findData(request, where, watcher.solver ?? '', watcher.data_name ?? '');
      const [wrong, right] = MISPLACED_FACTOR[watcher.type] ?? [];
      if (wrong in watcher) refuse(`${where}: ${watcher.type} has no ${wrong}.`, `Use ${right}.`);
    }
  }
}

function checkTime({ solvers, start_time, end_time }: CosimRequest): void {
  if (end_time <= start_time) refuse('end_time is not after start_time.', 'Give a later end_time.');
  if (solvers.every(isStaticSdof)) {
    refuse('No solver advances the time, so the run would never end.', 'Make one of them an sdof.');
  }
  const timed = solvers.filter((solver) => timeStepOf(solver) !== null);
  if (new Set(timed.map(timeStepOf)).size > 1) {
    const steps = timed.map((solver) => `${solver.name} ${timeStepOf(solver)}`).join(', ');
    refuse(`The solvers' time steps differ: ${steps}.`, 'Give all the same time_step.');
  }
}

export function refuseBadCoupling(request: CosimRequest, order: string[], operators: Operators) {
  const names = request.solvers.map(({ name }) => name);
  refuseRepeats(names, 'solver');
  refuseRepeats(order, 'ordered solver');
  for (const name of order) refuseUnknown('order', name, names, 'solver');
  const absent = names.find((name) => !order.includes(name));
  if (absent) refuse(`order leaves out ${absent}.`, `It must hold each of ${names.join(', ')}.`);
  checkCouplings(request, operators);
  checkIteration(request);
  checkTime(request);
}

function forceWarnings(request: CosimRequest, coupling: Coupling, operators: Operators): string[] {
  const { from_solver, from_data, options } = coupling;
  const source = `${from_solver}'s ${from_data}`;
  if (findData(request, source, from_solver, from_data).variable_name !== 'REACTION') return [];
  const isMapped = operators[coupling.operator].type === 'kratos_mapping';
  const warnings: string[] = [];
  if (!options.includes('swap_sign')) {
    warnings.push(
      `${source} is a reaction: without swap_sign the other side is loaded the wrong way.`,
    );
  }
  if (isMapped && !options.includes('use_transpose')) {
    warnings.push(`${source} holds nodal forces: without use_transpose mapping changes their sum.`);
  }
  return warnings;
}

function outputFolders(parameters?: JsonObject | null): string[] {
  const objects = [...objectsIn(objectAt(parameters, 'output_processes'))];
  return [...new Set(objects.flatMap(([object]) => stringAt(object, 'output_path') ?? []))];
}

/** Such data is fetched as a step begins, so it still equals that of the step before. */
function watchesOnlyOldData({ convergence_criteria, couplings }: CosimRequest, order: string[]) {
  const fetched = couplings.filter(
    (one) => order.indexOf(one.from_solver) > order.indexOf(one.to_solver),
  );
  return convergence_criteria?.every(({ solver, data_name }) =>
    fetched.some(({ to_solver, to_data }) => to_solver === solver && to_data === data_name),
  );
}

export function couplingWarnings(
  request: CosimRequest,
  order: string[],
  operators: Operators,
): string[] {
  const { solvers, couplings } = request;
  const warnings = couplings.flatMap((coupling) => forceWarnings(request, coupling, operators));
  const isTwoWay = couplings.some((one) =>
    couplings.some((other) => other.to_solver === one.from_solver),
  );
  if (isTwoWay && !iterates(request)) {
    warnings.push(
      "A weak coupling uses the previous step's data and checks nothing, so a run that is " +
        'reported as converged may still be out of balance. gauss_seidel_strong iterates.',
    );
  }
  if (isTwoWay && iterates(request) && !request.convergence_accelerators?.length) {
    warnings.push(
      'Without an accelerator the iteration converges only if the side that takes the force is ' +
        'the stiffer. Add aitken on the data that is sent back.',
    );
  }
  if (iterates(request) && watchesOnlyOldData(request, order)) {
    warnings.push(
      'The criteria watch only data that a solver fetches from a later one. It may not change in ' +
        "a step's first iteration, which then counts as converged. Watch the sender's data instead.",
    );
  }
  for (const solver of solvers.filter(sdofTypeOf)) {
    if ('external_load' in objectAt(solver.parameters, 'boundary_conditions')) {
      warnings.push(`${solver.name}'s external_load is ignored: its SCALAR_FORCE replaces it.`);
    }
    const lagging = couplings.find(
      ({ from_solver, from_data }) =>
        from_solver === solver.name &&
        solver.data[from_data].variable_name === 'SCALAR_DISPLACEMENT',
    );
    if (lagging && !isStaticSdof(solver)) {
      warnings.push(
        `${solver.name} sends the SCALAR_DISPLACEMENT of the step before, however often a step ` +
          'iterates. The error falls with the time step.',
      );
    }
  }
  const folders = solvers.flatMap(({ parameters }) => outputFolders(parameters));
  const shared = folders.find((folder, index) => folders.indexOf(folder) < index);
  if (shared) warnings.push(`Two solvers write to ${shared}. Give each its own output_path.`);
  return warnings;
}
