import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe, useService } from '../support/fixtures';
import { expectValid, expectWithin, measure, solveCleanly } from '../support/presets';
import { editJson } from '../support/reference-cases';
import { tempFolder } from '../support/service';

const workbench = useService();
const YOUNG = 2.1e11;
const WAVE_SPEED = Math.sqrt(YOUNG / 7850);

/** On the demo mesh, or a stored one. `unclamped` takes the template's own supports away. */
async function solve(template, overrides, conditions = [], { unclamped, ...options } = {}) {
  const { agent } = workbench;
  const request = { template, overrides, create_demo_mesh: !options.mesh, ...options };
  const { case_dir } = await agent.call('create_project', { directory: tempFolder(), ...request });
  if (unclamped) editJson(case_dir, ({ processes }) => processes.constraints_process_list.shift());
  await agent.call('case_describe', { case_dir });
  const root = (await agent.call('list_templates'))[template].model_part_name;
  const parameters_file = path.join(case_dir, 'ProjectParameters.json');
  for (const [kind, part, settings] of conditions) {
    const model_part = `${root}.${part}`;
    await agent.call('add_boundary_condition', { parameters_file, kind, model_part, ...settings });
  }
  await expectValid(agent, { case_dir });
  const job = await solveCleanly(agent, { case_dir });
  return {
    at: (variable, where) => probe(agent, job, variable, where),
    mode: (mode, key) => measure(agent, job, { mode, key }),
  };
}

async function storeGrid(size, divisions, options = {}) {
  const file = path.join(tempFolder(), 'grid.mdpa');
  const kind = ['line', 'rectangle', 'box'][size.length - 1];
  const name = `${path.basename(path.dirname(file))}.mdpa`;
  const grid = { path: file, kind, size, divisions, ...options };
  await workbench.agent.call('mdpa_create_structured_mesh', grid);
  await workbench.agent.call('upload_mesh', { name, path: file, length_unit: 'm' });
  return name;
}

const held = (kind, part, axis) => {
  return [kind, part, { value: [0, 1, 2].map((one) => (one === axis ? 0 : null)) }];
};

describe.each([2, 3])('in %iD', (domain_size) => {
  const is3d = domain_size === 3;
  const [start, end] = is3d ? ['xmin', 'xmax'] : ['left', 'right'];
  const lowSides = is3d ? ['xmin', 'ymin', 'zmin'] : ['left', 'bottom'];
  const rollers = lowSides.map((part, axis) => held('fix_displacement', part, axis));
  const tip = [1, 0.1, is3d ? 0.1 : 0];
  const bar = { domain_size, poisson_ratio: 0 };
  const pull = (modulus) => {
    return [is3d ? 'surface_load' : 'line_load', end, { modulus, direction: [1, 0, 0] }];
  };
  const press = ['point_load', 'right', { modulus: 100, direction: [0, -1, 0] }];

  test('a sudden pull moves the end of a bar at the speed σ/ρc', async () => {
    const times = { time_step: 2 ** -18, end_time: 2 ** -13 };
    const { at } = await solve('structural_dynamic', { ...bar, ...times }, [pull(1e6)]);
    const speed = 1e6 / (7850 * WAVE_SPEED);
    expectWithin(await at('DISPLACEMENT_X', tip), speed * times.end_time, 0.03);
  });

  test('a bar has an axial mode at c/4L', async () => {
    const { mode } = await solve('structural_modal', { ...bar, num_eigenvalues: 6 });
    expectWithin(await mode(is3d ? 6 : 3, 'frequency_hz'), WAVE_SPEED / 4, 0.002);
  });

  test('a bar stretches by a tenth as St Venant-Kirchhoff says', async () => {
    const stress = (YOUNG * 1.1 * (1.1 ** 2 - 1)) / 2;
    const { at } = await solve('structural_nonlinear', bar, [pull(`${stress}*t`)]);
    expectWithin(await at('DISPLACEMENT_X', tip), 0.1, 1e-5);
  });

  test('a stretched bar flows at its yield stress', async () => {
    const stretch = ['prescribed_displacement', end, { value: ['0.004*t', null, null] }];
    const overrides = { domain_size, yield_stress: '300 MPa' };
    const conditions = [...rollers, stretch];
    const { at } = await solve('structural_plastic', overrides, conditions, { unclamped: true });
    expectWithin(await at('VON_MISES_STRESS', tip), 3e8, 1e-3);
  });

  test("a stored column buckles at Euler's load", async () => {
    const size = [1, 0.05, 0.1].slice(0, domain_size);
    const mesh = await storeGrid(size, [100, 2, 1].slice(0, domain_size));
    const conditions = [['fix_displacement', start], pull('-1.0e6*t')];
    const { mode } = await solve('structural_buckling', bar, conditions, { mesh });
    const stress = (Math.PI ** 2 * YOUNG * 0.05 ** 2) / 48;
    expectWithin(await mode(1, 'eigenvalue'), stress / 1e6, 0.025);
  });

  test('the buckling demo has a load of its own', async () => {
    const { mode } = await solve('structural_buckling', bar);
    const stress = (Math.PI ** 2 * YOUNG * 0.2 ** 2) / 48;
    // Cells this coarse are an eighth too stiff in bending.
    expectWithin(await mode(1, 'eigenvalue'), (1.125 * stress) / 1e4, 0.04);
  });

  test('a beam deflects by PL³/3EI, with i33 resisting a load along y', async () => {
    const { at } = await solve('structural_beam', { domain_size, i33: '100 cm^4' }, [press]);
    expectWithin(await at('DISPLACEMENT_Y', [1, 0, 0]), -100 / (3 * YOUNG * 1e-6), 1e-8);
  });

  test('a truss deflects as virtual work says', async () => {
    const { at } = await solve('structural_truss', { domain_size }, [press]);
    const exact = (-100 * 25 * (1 + 1.04 ** 1.5)) / (YOUNG * 1e-4);
    expectWithin(await at('DISPLACEMENT_Y', [1, 0, 0]), exact, 1e-8);
  });

  // Plane strain pushes the expansion that it prevents into the plane.
  const expansion = 1.2e-5 * (is3d ? 1 : 1.3);

  test('a free bar expands with a temperature formula', async () => {
    const overrides = { domain_size, temperature: '20+80*t', reference_temperature: 20 };
    const { at } = await solve('thermal_stress', overrides, rollers, { unclamped: true });
    expectWithin(await at('DISPLACEMENT_X', tip), 80 * expansion, 1e-8);
  });

  test('a free bar expands with the temperature that conduction gives it', async () => {
    const { at } = await solve('thermo_mechanical', { domain_size }, rollers, { unclamped: true });
    expectWithin(await at('DISPLACEMENT_X', tip), 100 * expansion, 1e-8);
  });

  test('a source heats a bar from its initial temperature by qt/ρc', async () => {
    const overrides = { domain_size, initial_temperature: 100, time_step: 0.25 };
    const source = ['volume_heat_source', 'domain', { value: 7850 * 500 }];
    const { at } = await solve('thermal_transient', overrides, [source]);
    expectWithin((await at('TEMPERATURE', tip)) - 100, 1, 1e-4);
  });

  test('fractional steps accelerate a plug of water with the pressure gradient ρa', async () => {
    const walls = is3d ? ['ymin', 'ymax', 'zmin', 'zmax'] : ['bottom', 'top'];
    const slip = walls.map((part, index) => held('fix_velocity', part, 1 + (index >> 1)));
    const flow = { inlet_velocity: ['0.1*t', 0, 0], noslip_model_parts: [], time_step: 0.0625 };
    const { at } = await solve('fluid_fractional_step', { domain_size, ...flow }, slip);
    expectWithin(await at('PRESSURE', [0.5, tip[1], tip[2]]), 50, 0.01);
  });
});

test("fractional steps give Poiseuille's parabola between the template's walls @slow", async () => {
  const overrides = { density: 1, dynamic_viscosity: 0.01, time_step: 2 ** -5, end_time: 2 };
  const walls = ['FluidModelPart.top', 'FluidModelPart.bottom'];
  const parts = {
    inlet_model_part: 'FluidModelPart.left',
    outlet_model_part: 'FluidModelPart.right',
    noslip_model_parts: walls,
    inlet_velocity: ['100*y*(0.2-y)', 0, 0],
  };
  const mesh = await storeGrid([0.5, 0.2], [20, 12], {
    triangles: true,
    element_name: 'Element2D3N',
  });
  const { at } = await solve('fluid_fractional_step', { ...overrides, ...parts }, [], { mesh });
  expectWithin(await at('VELOCITY_X', [0.25, 0.1, 0]), 1, 0.02);
});

describe('a strip of shells bends as a beam', () => {
  const load = ['line_load', 'right', { modulus: 100, direction: [0, 0, -1] }];
  const exact = -100 / ((3 * YOUNG * 0.01 ** 3) / 12);

  test('on the demo mesh', async () => {
    const { at } = await solve('structural_shell', { poisson_ratio: 0 }, [load]);
    expectWithin(await at('DISPLACEMENT_Z', [1, 0.1, 0]), exact, 0.005);
  });

  test('under a load on its surface', async () => {
    const spread = ['surface_load', 'surface', load[2]];
    const { at } = await solve('structural_shell', { poisson_ratio: 0 }, [spread]);
    expectWithin(await at('DISPLACEMENT_Z', [1, 0.1, 0]), (3 * exact) / 8, 0.005);
  });

  test('on stored triangles', async () => {
    const mesh = await storeGrid([1, 0.2], [10, 2], { triangles: true });
    const overrides = { poisson_ratio: 0, fix_model_part: 'Structure.left' };
    const { at } = await solve('structural_shell', overrides, [load], { mesh });
    expectWithin(await at('DISPLACEMENT_Z', [1, 0.1, 0]), exact, 0.005);
  });
});

test('a stored line becomes a beam, and a solid template refuses it', async () => {
  const mesh = await storeGrid([1], [4], { condition_name: 'PointLoadCondition2D1N' });
  const load = ['point_load', 'end', { modulus: 100, direction: [0, -1, 0] }];
  const overrides = { fix_model_part: 'Structure.start', i33: 1e-6 };
  const { at } = await solve('structural_beam', overrides, [load], { mesh });
  expectWithin(await at('DISPLACEMENT_Y', [1, 0, 0]), -100 / (3 * YOUNG * 1e-6), 1e-8);
  const refusal = await workbench.agent.refusal('create_project', {
    template: 'structural_modal',
    mesh,
  });
  expect(refusal.hint).toContain('structural_beam');
});

test('a case in millimetres has the same frequency as one in metres', async () => {
  const frequency = async (units) =>
    (await solve('structural_modal', {}, [], { units })).mode(1, 'frequency_hz');
  expectWithin(await frequency('mm-N-t-s'), await frequency('SI'), 1e-6);
});

test('potential flow has no lift at zero incidence, and takes a stored mesh @slow', async () => {
  const { agent } = workbench;
  const level = await solve('potential_flow', {});
  expect(Math.abs(await level.at('POTENTIAL_JUMP', [1, 0, 0]))).toBeLessThan(0.005);

  const { case_dir } = await agent.call('create_project', { preset: 'potential-flow' });
  const mesh = 'aerofoil.mdpa';
  await agent.call('upload_mesh', { name: mesh, path: path.join(case_dir, 'mesh.mdpa') });
  const overrides = { mach_infinity: 0.03, angle_of_attack_degrees: 5 };
  const { at } = await solve('potential_flow', overrides, [], { mesh });
  expectWithin(await at('POTENTIAL_JUMP', [1, 0, 0]), 0.59481, 0.02);

  const grid = await storeGrid([1, 1], [2, 2], { triangles: true });
  const refusal = await agent.refusal('create_project', { template: 'potential_flow', mesh: grid });
  expect(refusal.hint).toContain('far_field_model_part');
});
