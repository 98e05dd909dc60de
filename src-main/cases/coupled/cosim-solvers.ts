// One solver of a CoSimulation: its wrapper, its data and its own parameter file.
import { numberAt, objectAt, type JsonObject } from '../../platform/json';
import type { CosimSolver } from './cosim-schema';
import { refuse, refuseUnknown } from './refusals';

const STATIC_VARIABLES = ['SCALAR_FORCE', 'SCALAR_DISPLACEMENT', 'SCALAR_REACTION'];

const SDOF_TYPES = {
  sdof: {
    wrapper: 'solver_wrappers.sdof.sdof_solver_wrapper',
    part: 'Sdof',
    variables: [
      ...STATIC_VARIABLES,
      'SCALAR_ROOT_POINT_DISPLACEMENT',
      'SCALAR_VOLUME_ACCELERATION',
    ],
  },
  sdof_static: {
    wrapper: 'solver_wrappers.sdof.static_sdof_solver_wrapper',
    part: 'Sdof_Static',
    variables: STATIC_VARIABLES,
  },
};
const SDOF_TIME_STEP = 0.05;

const VECTORS =
  /^((MESH_)?(DISPLACEMENT|VELOCITY|ACCELERATION)|ROTATION|REACTION(_MOMENT)?|FORCE|MOMENT|(POINT|LINE|SURFACE)_LOAD|POINT_MOMENT)$/;

export function sdofTypeOf({ type }: CosimSolver) {
  return Object.entries(SDOF_TYPES).find(([name, { wrapper }]) =>
    [name, wrapper].includes(type),
  )?.[1];
}

export function isStaticSdof(solver: CosimSolver): boolean {
  return sdofTypeOf(solver) === SDOF_TYPES.sdof_static;
}

/** Null where the parameters do not tell, or the solver keeps no time. */
export function timeStepOf(solver: CosimSolver): number | null {
  const { parameters } = solver;
  if (!parameters || isStaticSdof(solver)) return null;
  if (!sdofTypeOf(solver))
    return numberAt(parameters, 'solver_settings', 'time_stepping', 'time_step');
  return numberAt(parameters, 'time_integration_parameters', 'time_step') ?? SDOF_TIME_STEP;
}

function dataOf(solver: CosimSolver, key: string): JsonObject {
  const { model_part_name, variable_name, location, dimension } = solver.data[key];
  const where = `Data "${key}" of ${solver.name}`;
  const sdof = sdofTypeOf(solver);
  if (sdof) {
    refuseUnknown(where, model_part_name, [sdof.part], 'model part');
    refuseUnknown(where, variable_name, sdof.variables, 'variable');
    refuseUnknown(where, location ?? 'model_part', ['model_part'], 'location');
    return { model_part_name, variable_name, location: 'model_part' };
  }
  const data = { model_part_name, variable_name, location: location ?? undefined };
  if (!VECTORS.test(variable_name)) return { ...data, dimension: dimension ?? undefined };
  const size = dimension ?? numberAt(solver.parameters, 'solver_settings', 'domain_size');
  return {
    ...data,
    dimension: size ?? refuse(`${where} is a vector.`, 'Give its dimension: 2 or 3.'),
  };
}

export function solverSettings(solver: CosimSolver): JsonObject {
  const { name, type, parameters, input_file } = solver;
  if (!type.includes('.')) {
    const wrappers = ['structural_mechanics', 'fluid_dynamics', 'convection_diffusion'].map(
      (physics) => `solver_wrappers.kratos.${physics}_wrapper`,
    );
    refuseUnknown(`Solver ${name}`, type, [...Object.keys(SDOF_TYPES), ...wrappers], 'type');
  }
  if (!parameters === !input_file) {
    refuse(`Solver ${name} needs one set of parameters.`, 'Give either parameters or input_file.');
  }
  return {
    type: sdofTypeOf(solver)?.wrapper ?? type,
    solver_wrapper_settings: { input_file: input_file ?? `${name}.json` },
    data: Object.fromEntries(Object.keys(solver.data).map((key) => [key, dataOf(solver, key)])),
  };
}

/** By default an SDoF solver writes to a folder that is not there, and all to one file. */
export function ownParameters(solver: CosimSolver): JsonObject | null {
  const { parameters, name } = solver;
  if (!parameters || !sdofTypeOf(solver)) return parameters ?? null;
  const output = { file_name: `${name}.dat`, ...objectAt(parameters, 'output_parameters') };
  return { ...parameters, output_parameters: output };
}
