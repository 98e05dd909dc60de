import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { editJson } from './reference-cases';
import { tempFolder } from './service';

export const material = (variable) => ({ kind: 'material', variable });
export const condition = (variable, model_part, component?) => ({
  kind: 'condition',
  variable,
  model_part,
  component,
});
export const point = (variable, ...place) => ({ kind: 'point', variable, point: place });
export const reaction = (variable, model_part) => ({ kind: 'reaction', variable, model_part });

function makeNonlinear({ solver_settings }) {
  Object.assign(solver_settings, {
    analysis_type: 'non_linear',
    convergence_criterion: 'residual_criterion',
    residual_relative_tolerance: 1e-8,
    residual_absolute_tolerance: 1e-6,
    max_iteration: 60,
  });
}

export async function convertCells(agent, case_dir, modes: string[] = []) {
  for (const mode of modes) {
    await agent.call('mdpa_convert_cells', { path: path.join(case_dir, 'mesh.mdpa'), mode });
  }
}

/** A preset with other elements, settings or materials, and only the given inputs and outputs. */
export async function buildDesignCase(agent, recipe) {
  const { preset, overrides, cells, element, edit, editMaterial, inputs, outputs } = recipe;
  const directory = tempFolder(preset);
  await agent.call('create_project', { directory, preset, overrides });
  const files = readdirSync(directory);
  await convertCells(agent, directory, cells);
  if (element) {
    const mesh = path.join(directory, 'mesh.mdpa');
    const text = readFileSync(mesh, 'utf8');
    writeFileSync(mesh, text.replace(/Begin Elements \w+/, `Begin Elements ${element}`));
  }
  if (element?.includes('3D'))
    editJson(directory, (found) => (found.solver_settings.domain_size = 3));
  if (edit) editJson(directory, edit);
  if (editMaterial) {
    const file = files.find((name) => name.includes('Materials'));
    editJson(directory, ({ properties }) => editMaterial(properties[0].Material), file);
  }
  editJson(directory, (stored) => delete stored.interface, 'workbench.json');
  await agent.call('case_declare', { case_dir: directory, inputs, outputs });
  return directory;
}

const elastic = { young: material('YOUNG_MODULUS'), poisson: material('POISSON_RATIO') };
const totals = { compliance: { kind: 'compliance' }, mass: { kind: 'mass' } };
const stress = { kind: 'smooth_max_stress' };
const withLaw = (name) => (found) => (found.constitutive_law = { name });

const plane = {
  overrides: { divisions: [10, 2] },
  inputs: {
    ...elastic,
    thickness: material('THICKNESS'),
    load: condition('LINE_LOAD', 'Structure.right'),
    settlement: condition('DISPLACEMENT', 'Structure.left', 'y'),
  },
  outputs: {
    ...totals,
    stress,
    tip: point('DISPLACEMENT_Y', 0.93, 0.013),
    support: reaction('REACTION_Y', 'Structure.left'),
  },
};
const solid = {
  preset: 'solid-beam',
  overrides: { divisions: [6, 2, 2] },
  inputs: { ...elastic, load: condition('SURFACE_LOAD', 'Structure.xmax') },
  outputs: {
    ...totals,
    stress,
    tip: point('DISPLACEMENT_Y', 0.93, 0.04, 0.03),
    support: reaction('REACTION_Y', 'Structure.xmin'),
  },
};
const cylinder = {
  preset: 'thick-cylinder',
  overrides: { divisions: [4, 6] },
  inputs: { ...elastic, load: condition('POSITIVE_FACE_PRESSURE', 'Structure.inner') },
  outputs: { ...totals, stress, hoop: reaction('REACTION_Y', 'Structure.start') },
};
const roof = {
  preset: 'scordelis-lo-roof',
  overrides: { divisions: [4, 4] },
  inputs: { ...elastic, thickness: material('THICKNESS'), density: material('DENSITY') },
  outputs: { ...totals, stress, support: reaction('REACTION_Z', 'Structure.left') },
};
const frame = {
  preset: 'portal-frame',
  inputs: {
    young: elastic.young,
    area: material('CROSS_AREA'),
    inertia: material('I33'),
    load: condition('POINT_LOAD', 'Structure.corner'),
  },
  outputs: {
    ...totals,
    sway: point('DISPLACEMENT_X', 0, 2),
    moment: reaction('REACTION_MOMENT_Z', 'Structure.feet'),
  },
};
const truss = {
  preset: 'truss',
  inputs: {
    young: elastic.young,
    area: material('CROSS_AREA'),
    load: condition('POINT_LOAD', 'Structure.hook'),
  },
  outputs: { ...totals, stress, support: reaction('REACTION_Y', 'Structure.ceiling') },
};

export const FAMILIES = {
  'plane strain': { ...plane, preset: 'cantilever' },
  'plane stress triangles': {
    ...plane,
    preset: 'loaded-cantilever',
    inputs: { ...plane.inputs, load: condition('LINE_LOAD', 'Structure.top') },
  },
  'a cylinder under pressure': cylinder,
  'a cylinder whose pressure follows its wall': {
    ...cylinder,
    overrides: { ...cylinder.overrides, load: -5e8 },
    edit: makeNonlinear,
    tangent: 'differenced',
  },
  'a nonlinear plane solid': { ...plane, preset: 'large-deflection', tangent: 'differenced' },
  'a 3D solid': solid,
  tetrahedra: { ...solid, cells: ['hex_to_tet'] },
  'quadratic tetrahedra': { ...solid, cells: ['hex_to_tet', 'linear_to_quadratic'] },
  'quadratic hexahedra': { ...solid, cells: ['linear_to_quadratic'] },
  'quadratic quadrilaterals': { ...plane, preset: 'cantilever', cells: ['linear_to_quadratic'] },
  'a nonlinear 3D solid': {
    ...solid,
    overrides: { ...solid.overrides, load: '4e7*t' },
    element: 'TotalLagrangianElement3D8N',
    editMaterial: withLaw('KirchhoffSaintVenant3DLaw'),
    edit: makeNonlinear,
    // Kratos leaves out that the loaded face changes its area.
    tangent: 'differenced',
  },
  'a shell': roof,
  'an MITC shell': {
    ...roof,
    outputs: { ...totals, support: roof.outputs.support },
    element: 'MITCThickShellElement3D4N',
    editMaterial: withLaw('ReissnerMindlinShellElasticConstitutiveLaw'),
  },
  'a corotational shell': {
    ...roof,
    outputs: { ...totals, support: roof.outputs.support },
    element: 'ShellThinElementCorotational3D4N',
    edit: makeNonlinear,
    tangent: 'differenced',
  },
  'plane beams': frame,
  'beams in space': { ...frame, element: 'CrLinearBeamElement3D2N' },
  'corotational plane beams': {
    ...frame,
    overrides: { load: 1e5 },
    element: 'CrBeamElement2D2N',
    edit: makeNonlinear,
    tangent: 'differenced',
  },
  'corotational beams in space': {
    ...frame,
    overrides: { load: 1e5 },
    element: 'CrBeamElement3D2N',
    edit: makeNonlinear,
    tangent: 'differenced',
  },
  'a truss': truss,
  'a nonlinear truss': {
    ...truss,
    overrides: { load: 1e6 },
    element: 'TrussElement3D2N',
    edit: makeNonlinear,
  },
  'conduction with convection': {
    preset: 'heat-sink',
    inputs: {
      conductivity: material('CONDUCTIVITY'),
      film: condition('CONVECTION_COEFFICIENT', 'ThermalModelPart.cooled'),
      air: condition('AMBIENT_TEMPERATURE', 'ThermalModelPart.cooled'),
      flux: condition('FACE_HEAT_FLUX', 'ThermalModelPart.bottom'),
    },
    outputs: {
      mean: { kind: 'mean_temperature' },
      base: { kind: 'mean_temperature', model_part: 'ThermalModelPart.bottom' },
    },
  },
  'conduction between held temperatures': {
    preset: 'thermal-bar',
    inputs: {
      conductivity: material('CONDUCTIVITY'),
      hot: condition('TEMPERATURE', 'ThermalModelPart.left'),
    },
    outputs: {
      inside: point('TEMPERATURE', 0.33, 0.02),
      heat: reaction('REACTION_FLUX', 'ThermalModelPart.left'),
    },
  },
};
