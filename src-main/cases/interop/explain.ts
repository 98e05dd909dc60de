// A parameter file in brief.
import {
  isObject,
  mapValues,
  objectAt,
  stringAt,
  valueAt,
  type JsonObject,
} from '../../platform/json';
import { analysisTypeOf, caseKind } from '../analysis-entry';
import { stagesOf } from '../loaded-case';

function pick(object: unknown, ...keys: string[]): JsonObject {
  return Object.fromEntries(keys.map((key) => [key, valueAt(object, [key]) ?? null]));
}

function listAt(object: unknown, ...path: string[]): unknown[] {
  const value = valueAt(object, path);
  return Array.isArray(value) ? value : [];
}

function briefProcesses(settings: JsonObject, section: string) {
  return Object.keys(objectAt(settings, section)).flatMap((list) =>
    listAt(settings, section, list).map((block) => {
      const parameters = valueAt(block, ['Parameters']) ?? valueAt(block, ['parameters']);
      const part = stringAt(parameters, 'model_part_name');
      return {
        list,
        ...pick(block, 'python_module', 'kratos_module', 'process_name'),
        model_parts: part ? [part] : listAt(parameters, 'model_part_name_list'),
        ...pick(parameters, 'variable_name', 'value', 'modulus', 'direction', 'interval'),
      };
    }),
  );
}

const briefSolver = (solver: unknown) =>
  pick(solver, 'solver_type', 'model_part_name', 'domain_size');

const briefInputs = (solver: unknown) => ({
  model_import: valueAt(solver, ['model_import_settings']) ?? null,
  materials: valueAt(solver, ['material_import_settings']) ?? null,
});

function explainStage(settings: JsonObject) {
  const solver = settings.solver_settings;
  const processes = briefProcesses(settings, 'processes');
  const remeshing = Object.values(objectAt(settings, 'processes'))
    .flat()
    .filter((block) => stringAt(block, 'python_module') === 'mmg_process')
    .map((block) => objectAt(block, 'Parameters'));
  return {
    analysis_type: analysisTypeOf(settings),
    ...pick(settings, 'analysis_stage'),
    ...pick(settings.problem_data, 'problem_name', 'parallel_type', 'start_time', 'end_time'),
    solver: { ...briefSolver(solver), ...pick(solver, 'analysis_type', 'time_stepping') },
    linear_solver: valueAt(solver, ['linear_solver_settings']) ?? null,
    ...briefInputs(solver),
    processes,
    output_processes: briefProcesses(settings, 'output_processes'),
    ...(remeshing.length > 0 && { remeshing }),
  };
}

function explainStages(parameters: JsonObject) {
  const stages = stagesOf(parameters).map(({ name, settings }) => ({
    name,
    ...explainStage(settings),
  }));
  return {
    orchestrator: stringAt(parameters, 'orchestrator', 'name')?.split('.').at(-1) ?? null,
    execution_list:
      valueAt(parameters, ['orchestrator', 'settings', 'execution_list']) ??
      stages.map(({ name }) => name),
    num_stages: stages.length,
    stages,
  };
}

function transfersOf(step: unknown) {
  const own = (entry: unknown) => `${stringAt(step, 'name')}.${stringAt(entry, 'data')}`;
  const other = (entry: unknown, side: string) =>
    `${stringAt(entry, `${side}_solver`)}.${stringAt(entry, `${side}_solver_data`)}`;
  const how = (entry: unknown) => ({
    operator: stringAt(entry, 'data_transfer_operator'),
    options: listAt(entry, 'data_transfer_operator_options'),
  });
  return [
    ...listAt(step, 'input_data_list').map((entry) => {
      return { from: other(entry, 'from'), to: own(entry), ...how(entry) };
    }),
    ...listAt(step, 'output_data_list').map((entry) => {
      return { from: own(entry), to: other(entry, 'to'), ...how(entry) };
    }),
  ];
}

function explainCoSimulation({ problem_data, solver_settings: coupled }: JsonObject) {
  const sequence = listAt(coupled, 'coupling_sequence');
  return {
    analysis_type: 'cosimulation',
    ...pick(problem_data, 'start_time', 'end_time'),
    coupled_solver: stringAt(coupled, 'type'),
    ...pick(coupled, 'num_coupling_iterations'),
    coupling_order: sequence.map((step) => stringAt(step, 'name')),
    solvers: mapValues(objectAt(coupled, 'solvers'), (solver) => ({
      type: stringAt(solver, 'type'),
      input_file: stringAt(solver, 'solver_wrapper_settings', 'input_file'),
      data: Object.keys(objectAt(solver, 'data')),
    })),
    transfers: sequence.flatMap(transfersOf),
    convergence_criteria: listAt(coupled, 'convergence_criteria'),
    convergence_accelerators: listAt(coupled, 'convergence_accelerators'),
  };
}

function explainFsi(parameters: JsonObject) {
  const coupled = parameters.solver_settings;
  const coupling = objectAt(coupled, 'coupling_settings');
  const inner = (name: string) => {
    const solver = valueAt(coupled, [`${name}_solver_settings`]);
    return isObject(solver) ? { ...briefSolver(solver), ...briefInputs(solver) } : null;
  };
  const counts = (section: string) =>
    mapValues(objectAt(parameters, section), (_, list) => listAt(parameters, section, list).length);
  return {
    analysis_type: 'fsi',
    problem_data: objectAt(parameters, 'problem_data'),
    ...pick(coupled, 'coupling_scheme'),
    fluid: inner('fluid'),
    structure: inner('structure'),
    mesh_motion: inner('mesh'),
    coupling: {
      accelerator: stringAt(coupling, 'coupling_strategy_settings', 'solver_type'),
      ...pick(coupling, 'nl_tol', 'nl_max_it', 'solve_mesh_at_each_iteration'),
      mappers: listAt(coupling, 'mapper_settings'),
      fluid_interfaces: listAt(coupling, 'fluid_interfaces_list'),
      structure_interfaces: listAt(coupling, 'structure_interfaces_list'),
    },
    processes: counts('processes'),
    output_processes: counts('output_processes'),
  };
}

export function kindOf(parameters: JsonObject): keyof typeof EXPLAINERS {
  const kind = caseKind(parameters);
  return kind === 'single_stage' && analysisTypeOf(parameters) === 'fsi' ? 'fsi' : kind;
}

const EXPLAINERS = {
  single_stage: explainStage,
  multi_stage: explainStages,
  cosimulation: explainCoSimulation,
  fsi: explainFsi,
};

export function explainParameters(parameters: JsonObject) {
  const kind = kindOf(parameters);
  return { kind, ...EXPLAINERS[kind](parameters) };
}
