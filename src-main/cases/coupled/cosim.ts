import type { JsonObject } from '../../platform/json';
import { DEFAULT_PARAMETERS_FILE } from '../case-folder';
import { couplingWarnings, iterates, refuseBadCoupling, type Operators } from './cosim-checks';
import type { CosimRequest } from './cosim-schema';
import { ownParameters, solverSettings } from './cosim-solvers';
import type { CasePlan } from './plan';
import { refuseRepeats } from './refusals';

export function couplingOrder({ order, solvers }: CosimRequest): string[] {
  return order ?? solvers.map(({ name }) => name);
}

/** Data is sent as soon as it is solved for, or else fetched just before it is needed. */
function couplingSequence({ couplings }: CosimRequest, order: string[]): JsonObject[] {
  const sequence = order.map((name) => ({
    name,
    input_data_list: [] as JsonObject[],
    output_data_list: [] as JsonObject[],
  }));
  for (const { from_solver, from_data, to_solver, to_data, operator, options } of couplings) {
    const [from, to] = [order.indexOf(from_solver), order.indexOf(to_solver)];
    const transfer = { data_transfer_operator: operator, data_transfer_operator_options: options };
    if (from < to) {
      sequence[from].output_data_list.push({
        data: from_data,
        to_solver,
        to_solver_data: to_data,
        ...transfer,
      });
    } else {
      sequence[to].input_data_list.push({
        data: to_data,
        from_solver,
        from_solver_data: from_data,
        ...transfer,
      });
    }
  }
  return sequence;
}

export function planCosim(request: CosimRequest): CasePlan {
  const { solvers, start_time, end_time } = request;
  const order = couplingOrder(request);
  const operators: Operators = { copy: { type: 'copy' }, ...request.data_transfer_operators };
  refuseBadCoupling(request, order, operators);
  const iteration = {
    num_coupling_iterations: request.num_coupling_iterations,
    convergence_criteria: request.convergence_criteria,
    convergence_accelerators: request.convergence_accelerators ?? [],
  };
  const parameters = {
    problem_data: {
      problem_name: 'cosimulation',
      parallel_type: 'OpenMP',
      echo_level: 0,
      print_colors: false,
      start_time,
      end_time,
    },
    solver_settings: {
      type: `coupled_solvers.${request.coupled_solver}`,
      echo_level: 1,
      ...(iterates(request) && iteration),
      data_transfer_operators: operators,
      coupling_sequence: couplingSequence(request, order),
      solvers: Object.fromEntries(solvers.map((solver) => [solver.name, solverSettings(solver)])),
    },
  };
  const documents: [string, unknown][] = [[DEFAULT_PARAMETERS_FILE, parameters]];
  for (const solver of solvers) {
    if (solver.parameters) documents.push([`${solver.name}.json`, ownParameters(solver)]);
  }
  refuseRepeats([...documents.map(([file]) => file), 'workbench.json'], 'file');
  return {
    documents: Object.fromEntries(documents),
    meshes: {},
    units: null,
    warnings: couplingWarnings(request, order, operators),
  };
}
