// Coupled reference cases, built through MCP.
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { readJson, tempFolder } from './service';

const sdof = (name, mass, stiffness, load_impulse) => {
  const data = (variable_name) => ({ model_part_name: 'Sdof', variable_name });
  return {
    name,
    type: 'sdof',
    parameters: {
      system_parameters: { mass, stiffness },
      time_integration_parameters: { time_step: 0.01 },
      boundary_conditions: { load_impulse },
    },
    data: {
      displacement: data('SCALAR_DISPLACEMENT'),
      force: data('SCALAR_FORCE'),
      root: data('SCALAR_ROOT_POINT_DISPLACEMENT'),
      reaction: data('SCALAR_REACTION'),
    },
  };
};

export function oscillators(changes = {}, watched = { solver: 'top', data_name: 'reaction' }) {
  return {
    directory: tempFolder('oscillators'),
    solvers: [sdof('base', 2, 800, 0), sdof('top', 1, 400, 10)],
    couplings: [
      { from_solver: 'base', from_data: 'displacement', to_solver: 'top', to_data: 'root' },
      { from_solver: 'top', from_data: 'reaction', to_solver: 'base', to_data: 'force' },
    ],
    coupled_solver: 'gauss_seidel_strong',
    end_time: 0.5,
    num_coupling_iterations: 30,
    convergence_accelerators: [{ type: 'aitken', ...watched }],
    convergence_criteria: [
      {
        type: 'relative_norm_initial_residual',
        ...watched,
        abs_tolerance: 1e-10,
        rel_tolerance: 1e-8,
      },
    ],
    ...changes,
  };
}

async function block(agent, directory, name, rows, overrides) {
  const own = { mdpa_basename: name, output_path: `vtk_${name}`, time_step: 0.5, ...overrides };
  await agent.call('create_project', {
    directory,
    template: 'structural_static',
    overrides: own,
    overwrite: true,
  });
  const mesh = path.join(directory, `${name}.mdpa`);
  await agent.call('mdpa_create_structured_mesh', {
    path: mesh,
    kind: 'rectangle',
    size: [1, 1],
    divisions: [4, rows],
  });
  return { mesh, parameters: readJson(directory, 'ProjectParameters.json') };
}

/** A is clamped at x = 0 and takes B's reactions. B follows A at x = 1 and is pulled at x = 2. */
export async function blocks(agent) {
  const directory = tempFolder('blocks');
  const a = await block(agent, directory, 'A', 4);
  const b = await block(agent, directory, 'B', 6);
  await agent.call('mdpa_add_entities', {
    path: a.mesh,
    kind: 'condition',
    entity_type: 'PointLoadCondition2D1N',
    entities: [5, 10, 15, 20, 25].map((id) => ({ nodes: [id] })),
    sub_model_part: 'right',
  });
  await agent.call('mdpa_transform', { path: b.mesh, operation: 'translate', vector: [1, 0, 0] });
  b.parameters.processes.loads_process_list = [
    {
      python_module: 'assign_vector_variable_to_conditions_process',
      kratos_module: 'KratosMultiphysics',
      Parameters: {
        model_part_name: 'Structure.right',
        variable_name: 'LINE_LOAD',
        value: ['1.0e6*t', 0, 0],
      },
    },
  ];
  const solver = (name, { parameters }, side, force) => ({
    name,
    type: 'solver_wrappers.kratos.structural_mechanics_wrapper',
    parameters,
    data: {
      displacement: { model_part_name: `Structure.${side}`, variable_name: 'DISPLACEMENT' },
      force: { model_part_name: `Structure.${side}`, variable_name: force },
    },
  });
  const watched = { solver: 'A', data_name: 'displacement' };
  const mapped = (from_solver, to_solver, data, options) => {
    return { from_solver, to_solver, from_data: data, to_data: data, operator: 'mapper', options };
  };
  return {
    directory,
    solvers: [solver('A', a, 'right', 'POINT_LOAD'), solver('B', b, 'left', 'REACTION')],
    order: ['B', 'A'],
    couplings: [
      mapped('A', 'B', 'displacement', []),
      mapped('B', 'A', 'force', ['swap_sign', 'use_transpose']),
    ],
    data_transfer_operators: {
      mapper: { type: 'kratos_mapping', mapper_settings: { mapper_type: 'nearest_element' } },
    },
    coupled_solver: 'gauss_seidel_strong',
    num_coupling_iterations: 40,
    convergence_accelerators: [{ type: 'aitken', ...watched, init_alpha: 0.5 }],
    convergence_criteria: [
      {
        type: 'relative_norm_initial_residual',
        ...watched,
        abs_tolerance: 1e-12,
        rel_tolerance: 1e-6,
      },
    ],
  };
}

/** A plate held at 100 and 0, whose mesh holds the distance from a disc at its centre. */
export async function plateWithDisc(agent) {
  const directory = tempFolder('plate');
  await agent.call('create_project', { directory, template: 'thermal_stationary' });
  const mesh = path.join(directory, 'mesh.mdpa');
  await agent.call('mdpa_create_structured_mesh', {
    path: mesh,
    kind: 'rectangle',
    size: [1, 0.5],
    divisions: [20, 10],
    triangles: true,
    element_name: 'Element2D3N',
    condition_name: 'ThermalFace2D2N',
  });
  const rows = Array.from({ length: 231 }, (_, index) => {
    const [x, y] = [(index % 21) / 20, Math.floor(index / 21) / 20];
    return `${index + 1} 0 ${Math.hypot(x - 0.5, y - 0.25) - 0.1}`;
  });
  appendFileSync(mesh, `Begin NodalData DISTANCE\n${rows.join('\n')}\nEnd NodalData\n`);
  const parameters_file = path.join(directory, 'ProjectParameters.json');
  await agent.call('add_boundary_condition', {
    parameters_file,
    kind: 'fix_temperature',
    model_part: 'ThermalModelPart.right',
    value: 0,
  });
  return { case_dir: directory, parameters_file };
}

export const AROUND_DISC = {
  strategy: 'levelset',
  variable: 'DISTANCE',
  min_size: 0.02,
  max_size: 0.1,
};
