// Small cases on a 1 x 0.2 strip, each described by how it differs from a sound one.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeMdpa } from '../../src-main/mesh/formats/mdpa/write';
import { structuredMesh } from '../../src-main/mesh/generate/structured';
import { tempFolder } from './service';

export const STEEL = { YOUNG_MODULUS: 2.1e11, POISSON_RATIO: 0.3, DENSITY: 7850 };
export const COPPER = { CONDUCTIVITY: 400, DENSITY: 8900, SPECIFIC_HEAT: 385 };

export function stock(name, part, Parameters, application = '') {
  return {
    python_module: `${name}_process`,
    kratos_module: `KratosMultiphysics${application}`,
    Parameters: { model_part_name: part ? `Model.${part}` : 'Model', ...Parameters },
  };
}

export const vector = (part, variable_name, value, more = {}) =>
  stock('assign_vector_variable', part, { variable_name, value, ...more });
export const scalar = (part, variable_name, value, more = {}) =>
  stock('assign_scalar_variable', part, { variable_name, value, ...more });
export const fix = (part, value = [0, 0, 0], more = {}) =>
  vector(part, 'DISPLACEMENT', value, more);
export const load = (part, variable_name = 'LINE_LOAD', direction = [0, -1, 0], more = {}) =>
  stock('assign_vector_by_direction_to_condition', part, {
    variable_name,
    modulus: 1e6,
    direction,
    ...more,
  });

export function grid(options = {}, extra = '') {
  const mesh = structuredMesh({ kind: 'rectangle', size: [1, 0.2], divisions: [4, 1], ...options });
  return Buffer.from(writeMdpa(mesh)).toString() + extra;
}

const block = (header, rows) =>
  `Begin ${header}\n${rows.join('\n')}\nEnd ${header.split(' ')[0]}\n`;

export function part(name, members) {
  const lists = Object.entries(members).map(([kind, ids]) => block(`SubModelPart${kind}`, ids));
  return block(`SubModelPart ${name}`, lists);
}

/** Nodes and elements are numbered from 1. Each named list of nodes becomes a part. */
export function byHand(points, element, cells, parts, extra = '') {
  const ids = (list) => list.map((_, index) => index + 1);
  return [
    block('Properties 1', []),
    block(
      'Nodes',
      points.map(([x, y, z = 0], index) => `${index + 1} ${x} ${y} ${z}`),
    ),
    block(
      `Elements ${element}`,
      cells.map((nodes, index) => `${index + 1} 1 ${nodes.join(' ')}`),
    ),
    part('domain', { Nodes: ids(points), Elements: ids(cells) }),
    ...Object.entries(parts).map(([name, Nodes]) => part(name, { Nodes })),
    extra,
  ].join('');
}

const SOUND = {
  structural: {
    stage: 'StructuralMechanicsApplication.structural_mechanics_analysis',
    solver: { solver_type: 'Static', analysis_type: 'linear' },
    mesh: grid({ elementName: 'SmallDisplacementElement2D4N' }),
    law: 'LinearElasticPlaneStrain2DLaw',
    values: STEEL,
    processes: [fix('left'), load('right')],
  },
  thermal: {
    stage: 'ConvectionDiffusionApplication.convection_diffusion_analysis',
    solver: {
      solver_type: 'stationary',
      analysis_type: 'linear',
      element_replace_settings: { element_name: 'LaplacianElement', condition_name: 'ThermalFace' },
    },
    mesh: grid({ triangles: true, elementName: 'Element2D3N' }),
    values: COPPER,
    processes: [scalar('left', 'TEMPERATURE', 0)],
  },
  fluid: {
    stage: 'FluidDynamicsApplication.fluid_dynamics_analysis',
    solver: {
      solver_type: 'Monolithic',
      volume_model_part_name: 'domain',
      skin_parts: ['left', 'right', 'top', 'bottom'],
      formulation: { element_type: 'vms' },
    },
    mesh: grid({ triangles: true, divisions: [8, 4], elementName: 'Element2D3N' }),
    law: 'Newtonian2DLaw',
    values: { DENSITY: 1, DYNAMIC_VISCOSITY: 0.1 },
    processes: [],
  },
};

export function writeCase({ physics = 'structural', end_time = 1, units, ...changes }) {
  const {
    stage,
    mesh,
    law,
    values,
    processes,
    materialPart = 'domain',
    hasIntegers,
  } = { ...SOUND[physics], ...changes };
  const folder = tempFolder(physics);
  const write = (name, text) => writeFileSync(path.join(folder, name), text);
  const parameters = {
    analysis_stage: `KratosMultiphysics.${stage}`,
    problem_data: {
      problem_name: 'strip',
      parallel_type: 'OpenMP',
      echo_level: 0,
      start_time: 0,
      end_time,
    },
    solver_settings: {
      model_part_name: 'Model',
      domain_size: 2,
      model_import_settings: { input_type: 'mdpa', input_filename: 'mesh' },
      material_import_settings: { materials_filename: 'Materials.json' },
      time_stepping: { time_step: 1 },
      linear_solver_settings: { solver_type: 'LinearSolversApplication.sparse_lu' },
      ...SOUND[physics].solver,
      ...changes.solver,
    },
    processes: { all: processes },
  };
  const Material = {
    ...(law && { constitutive_law: { name: law } }),
    Variables: values,
    Tables: {},
  };
  const materials = {
    properties: [{ model_part_name: `Model.${materialPart}`, properties_id: 1, Material }],
  };
  const text = JSON.stringify(materials, null, 2);
  write('ProjectParameters.json', JSON.stringify(parameters, null, 2));
  write(
    'Materials.json',
    hasIntegers ? text : text.replaceAll(/("[A-Z][A-Z\d_]+": -?\d+)(?=,?\n)/g, '$1.0'),
  );
  write('mesh.mdpa', mesh);
  if (units) write('workbench.json', JSON.stringify({ version: 1, units }));
  return folder;
}
