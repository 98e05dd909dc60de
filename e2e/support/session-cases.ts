import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever, editJson } from './reference-cases';
import { tempFolder } from './service';

async function buildDemo(agent, template, overrides) {
  const directory = tempFolder(template);
  await agent.call('create_project', { directory, template, overrides, create_demo_mesh: true });
  return directory;
}

/** A bar that starts cold and is heated from one end. */
export async function buildWarmingBar(agent, end_time = 12) {
  const overrides = { density: 1.5, specific_heat: 100.5, conductivity: 1.5 };
  return editJson(await buildDemo(agent, 'thermal_stationary', overrides), (parameters) => {
    parameters.problem_data.end_time = end_time;
    parameters.solver_settings.solver_type = 'transient';
    delete parameters.solver_settings.element_replace_settings;
  });
}

export function buildPulsingChannel(agent, end_time = 1.5) {
  const inlet_velocity = ['1+0.5*sin(5*t)', 0, 0];
  const fluid = { density: 1, dynamic_viscosity: 0.01 };
  return buildDemo(agent, 'fluid_transient', {
    ...fluid,
    inlet_velocity,
    time_step: 0.125,
    end_time,
  });
}

export async function buildVibratingBeam(agent, steps = 12) {
  const overrides = { time_step: 2 ** -12, end_time: steps * 2 ** -12 };
  const directory = await buildCantilever(agent, { overrides, divisions: [10, 2] });
  return editJson(directory, ({ solver_settings }) => (solver_settings.solver_type = 'Dynamic'));
}

/** A cube on rollers that is pulled well past yield and pushed back, over and over. */
export async function buildPlasticCube(agent, end_time = 12) {
  const constitutive_law = 'SmallStrainIsotropicPlasticity3DVonMisesVonMises';
  const directory = await buildDemo(agent, 'structural_static', {
    domain_size: 3,
    constitutive_law,
    end_time,
  });
  const grid = { kind: 'box', size: [1, 1, 1], divisions: [2, 2, 2] };
  await agent.call('mdpa_create_structured_mesh', {
    path: path.join(directory, 'mesh.mdpa'),
    ...grid,
  });
  const parameters_file = path.join(directory, 'ProjectParameters.json');
  const faces = {
    ymin: [null, 0, null],
    zmin: [null, null, 0],
    xmax: ['0.002*sin(t/4)', null, null],
  };
  for (const [face, value] of Object.entries(faces)) {
    const condition = { kind: 'prescribed_displacement', model_part: `Structure.${face}`, value };
    await agent.call('add_boundary_condition', { parameters_file, ...condition });
  }
  const plasticity = { YIELD_STRESS: 2.5e8, FRACTURE_ENERGY: 1e12, HARDENING_CURVE: 3 };
  editJson(
    directory,
    ({ properties }) => Object.assign(properties[0].Material.Variables, plasticity),
    'Materials.json',
  );
  return editJson(directory, ({ solver_settings, processes }) => {
    Object.assign(solver_settings, { analysis_type: 'non_linear', max_iteration: 50 });
    const roller = { constrained: [true, false, false], value: [0, null, null] };
    Object.assign(processes.constraints_process_list[0].Parameters, roller);
  });
}

/** A cantilever in large deflection whose second step is too long for its few iterations. */
export async function buildOverreachingBeam(agent, constitutive_law) {
  const overrides = { time_step: 0.5, constitutive_law };
  const directory = await buildCantilever(agent, { overrides, modulus: '1e9*t^6' });
  const mesh = path.join(directory, 'mesh.mdpa');
  writeFileSync(mesh, readFileSync(mesh, 'utf8').replace('SmallDisplacement', 'TotalLagrangian'));
  return editJson(directory, ({ solver_settings }) => {
    Object.assign(solver_settings, { analysis_type: 'non_linear', max_iteration: 4 });
  });
}
