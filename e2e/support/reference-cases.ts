import assert from 'node:assert';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { SHARED, tempFolder } from './service';

export const CANTILEVER_TIP = { point: [1, 0.1, 0], deflection: -4.272e-4 };

/** A steel strip in plane strain, clamped on the left and loaded on the right, made by tools. */
export async function buildCantilever(agent, options = {}) {
  const { directory = tempFolder('cantilever'), overrides = {}, modulus = 1e6 } = options;
  const { size = [1, 0.2], divisions = [20, 4] } = options;
  await agent.call('create_project', { directory, template: 'structural_static', overrides });
  const mesh = path.join(directory, 'mesh.mdpa');
  await agent.call('mdpa_create_structured_mesh', {
    path: mesh,
    kind: 'rectangle',
    size,
    divisions,
  });
  await agent.call('add_boundary_condition', {
    parameters_file: path.join(directory, 'ProjectParameters.json'),
    kind: 'line_load',
    model_part: 'Structure.right',
    modulus,
    direction: [0, -1, 0],
  });
  return directory;
}

export const SHARED_CASES_FOLDER = path.join(SHARED, 'cases');

/**
 * Cases from the Kratos examples, with values from bare Kratos. A `long` one is cancelled once it
 * has passed `step`. `position` is where form finding leaves the node.
 */
export const SHARED_CASES = [
  {
    folder: 'bathe-cantilever',
    variable: 'DISPLACEMENT',
    node: 1,
    step: 60,
    value: [-13.488952, -23.531758, 53.499807],
  },
  {
    folder: 'truss-snap-through',
    parametersFile: 'ProjectParametersLoadControl.json',
    variable: 'DISPLACEMENT_Y',
    node: 2,
    step: 1201,
    value: -2.1831773,
    unconverged: [977],
  },
  {
    folder: 'truss-snap-through',
    parametersFile: 'ProjectParametersDisplacementControl.json',
    variable: 'REACTION_Y',
    node: 2,
    step: 441,
    value: -51154494,
  },
  {
    folder: 'stadium-eigenvalues',
    eigenvalues: [75.706028, 81.952945, 106.16095, 160.89735, 173.91952],
  },
  { folder: 'sail-formfinding', node: 364, step: 1, position: [0.499352, 0.500649, 0.249665] },
  { folder: 'catenoid-formfinding', node: 813, step: 1, position: [-7.4421, -0.377421, 6] },
  {
    folder: 'naca0012-transonic',
    variable: 'VELOCITY_POTENTIAL',
    node: 44,
    step: 1,
    value: -31.232302,
  },
  {
    folder: 'cylinder-cooling',
    modelPart: 'ThermalModelPart',
    variable: 'TEMPERATURE',
    node: 3921,
    step: 10,
    value: 0.28127309,
    long: true,
  },
  {
    folder: 'cylinder-flow',
    variable: 'VELOCITY',
    node: 2161,
    step: 10,
    value: [1.6703222, -0.27571282, 0],
    long: true,
  },
  {
    folder: 'contact-cylinders',
    variable: 'DISPLACEMENT_Y',
    node: 2128,
    step: 20,
    value: -0.0099999858,
    long: true,
  },
];

function assertClose(actual, expected, tolerance) {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  const isClose = (value, index) => Math.abs(got[index] - value) <= tolerance * Math.abs(value);
  assert(wanted.every(isClose), `Expected ${wanted}, got ${got}`);
}

/** Holds a job to every digit that its reference gives: eight, or six for a position. */
export async function expectReferenceValue(agent, job_id, reference) {
  const { eigenvalues, position, step, node: node_id, modelPart: model_part } = reference;
  if (eigenvalues) {
    const result = await agent.call('get_job_result', { job_id });
    return assertClose(result.eigenvalues, eigenvalues, 1e-7);
  }
  const variable = reference.variable ?? 'DISPLACEMENT';
  const found = await agent.call('results_probe', { job_id, step, variable, node_id, model_part });
  if (!position) return assertClose(found.value, reference.value, 1e-7);
  const moved = found.coordinates.map((coordinate, axis) => coordinate + found.value[axis]);
  assertClose(moved, position, 5e-6);
}

/** Changes a case's JSON as an outside editor would. */
export function editJson(folder, change, name = 'ProjectParameters.json') {
  const file = path.join(folder, name);
  const document = JSON.parse(readFileSync(file, 'utf8'));
  change(document);
  writeFileSync(file, JSON.stringify(document, null, 2));
  return folder;
}

/** Makes a cantilever run until it is cancelled. */
export function makeEndless(folder) {
  return editJson(folder, ({ problem_data, output_processes }) => {
    problem_data.end_time = 1e9;
    output_processes.vtk_output[0].Parameters.output_interval = 50;
  });
}

/** Gives a cantilever a large deflection and too few iterations for it. */
export function makeUnconverged(folder) {
  const mesh = path.join(folder, 'mesh.mdpa');
  writeFileSync(mesh, readFileSync(mesh, 'utf8').replace('SmallDisplacement', 'TotalLagrangian'));
  return editJson(folder, ({ solver_settings, processes }) => {
    Object.assign(solver_settings, { analysis_type: 'non_linear', max_iteration: 2 });
    processes.loads_process_list[0].Parameters.modulus = 1e9;
  });
}

export const RAMPED_TIP = { node: 105, deflection: -7.866752e-3 };

/** A long cantilever whose load grows over eight steps. */
export function buildRampedCantilever(agent, overrides = {}) {
  const options = { overrides: { time_step: 0.125, ...overrides }, modulus: '1.0e6*t' };
  return buildCantilever(agent, { ...options, size: [5, 0.5] });
}
