import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildPulsingChannel, emptyCase, expectClose, warp } from '../support/condition-cases';
import { startSession, useService } from '../support/fixtures';
import { expectWithin, solveCleanly } from '../support/presets';
import { editJson } from '../support/reference-cases';
import { eventually, kratosPython, run, tempFolder } from '../support/service';

const workbench = useService();
// Otherwise Kratos takes later loads, and the reactions, on the mesh as it has moved.
const UNMOVED = { move_mesh_flag: false };
const WEIGHT = 7850 * 9.81;

async function solved(source) {
  const { agent } = workbench;
  const { job_id, case_dir } = await agent.call('run_simulation', { ...source, wait_seconds: 200 });
  const sum = (quantity, rest) => agent.call('results_integrate', { job_id, quantity, ...rest });
  const refusal = (quantity, rest) =>
    agent.refusal('results_integrate', { job_id, quantity, ...rest });
  return { job_id, case_dir, sum, refusal };
}

async function presetCase(preset, overrides, settings) {
  const case_dir = tempFolder();
  await workbench.agent.call('create_project', { directory: case_dir, preset, overrides });
  editJson(case_dir, ({ solver_settings }) => Object.assign(solver_settings, settings));
  return { case_dir };
}

function expectBalanced({ balance, warnings }, tolerance = 1e-8) {
  expect(balance.relative_imbalance).toBeLessThan(tolerance);
  expect(balance.relative_moment_imbalance).toBeLessThan(tolerance);
  expect(warnings.join()).not.toMatch(/miss/);
}

const row = ({ parts }, name) => parts.find(({ part }) => part.endsWith(`.${name}`));

describe('reactions', () => {
  test('balance a traction, about any point and over time', async () => {
    const { sum } = await solved(
      await presetCase('solid-beam', { divisions: [10, 2, 2] }, UNMOVED),
    );
    const csv_file = path.join(tempFolder(), 'forces.csv');
    const found = await sum('reaction', {
      about: [0, 0.05, 0.05],
      over_time: true,
      offset: 1,
      limit: 2,
      csv_file,
    });
    expectBalanced(found);
    expect(found.parts.map(({ part }) => part)).toEqual(['Structure.xmin']);
    expectClose(found.total.force, [0, 20_000, 0], 1e-8);
    expectClose(found.total.moment, [0, 0, 20_000], 1e-8);
    expectClose(found.balance.applied_force, [0, -20_000, 0], 1e-8);
    const { columns, rows, count, next_offset } = found.history;
    expect([count, next_offset]).toEqual([5, 3]);
    expectClose(
      rows.map((one) => one[columns.indexOf('Structure.xmin.force_y')]),
      [8000, 12_000],
      1e-8,
    );
    const lines = readFileSync(csv_file, 'utf8').trim().split('\n');
    expect([lines[0], lines.length]).toEqual([columns.join(), 6]);
  });

  test('balance a pressure on a curved face', async () => {
    // Kratos' reactions take the pressure on the deformed face, which errs by a share of the strain.
    const { sum } = await solved({ preset: 'thick-cylinder', overrides: { load: -1000 } });
    const found = await sum('reaction');
    expectBalanced(found);
    expectClose(row(found, 'start').force, [0, -1000, 0], 1e-8);
    expectClose(row(found, 'end').force, [-1000, 0, 0], 1e-8);
  });

  test('balance self weight, and count a shared edge once', async () => {
    const model = await emptyCase(workbench.agent, 'structural_static', {
      size: [2, 1, 0.5],
      divisions: [4, 2, 2],
    });
    for (const side of ['xmin', 'zmin']) await model.add('clamp', side);
    await model.add('self_weight', 'domain', { modulus: 9.81, direction: [0, 0, -1] });
    const { sum } = await solved({ case_dir: model.case_dir });
    const found = await sum('reaction', { parts: ['xmin', 'zmin'] });
    expectBalanced(found);
    expectClose(found.total.force, [0, 0, WEIGHT], 1e-8);
    expectClose(found.total.moment, [0.5 * WEIGHT, -WEIGHT, 0], 1e-8);
    expect(found.parts[0].force[2] + found.parts[1].force[2]).toBeGreaterThan(1.01 * WEIGHT);
    expect(found.warnings.join()).toMatch(/share fixed nodes/);
    const { total } = await sum('mass');
    expectClose([total.mass, total.volume * 7850], 7850);
    expectClose(total.centre_of_mass, [1, 0.5, 0.25]);
  });

  test("include a frame's clamping moments", async () => {
    const found = await (await solved({ preset: 'portal-frame' })).sum('reaction');
    expectBalanced(found);
    expectClose(found.total.force, [-1000, 0, 0], 1e-8);
    expectClose(found.total.moment, [0, 0, 3000], 1e-8);
  });

  test("balance a shell's weight, which is its mass times gravity", async () => {
    const { sum } = await solved({ preset: 'scordelis-lo-roof', overrides: { divisions: [8, 8] } });
    const [found, { total }] = [await sum('reaction'), await sum('mass')];
    expectWithin(total.mass, 360 * 0.25 * 25 * 25 * ((40 * Math.PI) / 180), 1e-3);
    expectWithin(found.total.force[2], total.mass, 1e-8);
    expectBalanced(found);
  });

  test('take the shortened arm of a large deflection', async () => {
    const { sum } = await solved({
      preset: 'large-deflection',
      overrides: { divisions: [100, 2] },
    });
    const found = await sum('reaction');
    expectBalanced(found, 1e-6);
    expect(found.convention).toMatch(/deformed/);
    expect(found.total.moment[2] / found.total.force[1]).toBeLessThan(0.9);
  });

  test('are refused, not zero, when they were not computed', async () => {
    const source = await presetCase('cantilever', {}, { compute_reactions: false });
    const { refusal, case_dir } = await solved(source);
    expect((await refusal('reaction')).hint).toMatch(/compute_reactions/);
    const { records } = await workbench.agent.call('results_list', { case_dir });
    const { file } = records.find((record) => record.source === 'case');
    expect((await refusal('reaction', { job_id: undefined, file })).hint).toMatch(
      /compute_reactions/,
    );
    expect((await refusal('mass', { parts: ['lefft'] })).hint).toMatch(/Structure.left/);
    expect((await refusal('mass', { parts: ['left'] })).message).toMatch(/no elements/);
    expect((await refusal('mass', { variable: 'DISPLACEMENT' })).message).toMatch(
      /takes no variable/,
    );
    expect((await refusal('flow_rate')).message).toMatch(/no VELOCITY/);
    expect((await refusal('integral')).hint).toMatch(/DISPLACEMENT/);
  });

  test('follow a live session, back over its steps', async () => {
    const { agent } = workbench;
    const session = await startSession(agent, undefined, {
      preset: 'solid-beam',
      overrides: { divisions: [10, 2, 2] },
    });
    await session.call('advance', { until_time: 2, timeout: 100 });
    const query = { session_id: session.session_id, quantity: 'reaction', over_time: true };
    const found = await agent.call('results_integrate', query);
    expectBalanced(found);
    const { columns, rows } = found.history;
    expectClose(
      rows.map((one) => one[columns.indexOf('Structure.xmin.force_y')]),
      [4000, 8000],
      1e-6,
    );
  });

  test('of a running dynamic job say that inertia is left out', async () => {
    const { agent } = workbench;
    const overrides = { divisions: [20, 2], end_time: 1000 };
    const { job_id } = await agent.call('run_simulation', {
      preset: 'dynamic-cantilever',
      overrides,
      wait_seconds: 0,
    });
    const found = await eventually(async () => {
      // Later, the load follows an edge that has stretched.
      const query = { job_id, quantity: 'reaction', step: 1 };
      const reply = await agent.reply('results_integrate', query);
      return !reply.isError && reply.structuredContent;
    });
    expect((await agent.call('job_status', { job_id })).state).toBe('running');
    await agent.call('job_cancel', { job_id });
    expectClose(found.balance.applied_force, [0, -5000, 0]);
    expect(found.warnings.join()).toMatch(/Inertia/);
  });
});

describe('flow', () => {
  test.each([
    ['fluid_transient', ' @slow', [60, 28], 0.1],
    ['fluid_fractional_step', '', [30, 16], 0.02],
  ])("has Poiseuille's rate and drag in %s%s", async (template, _tag, divisions, time_step) => {
    const overrides = { density: 2, dynamic_viscosity: 0.1, time_step, end_time: 0.6 };
    const model = await emptyCase(
      workbench.agent,
      template,
      { size: [1, 0.2], divisions, triangles: true, element_name: 'Element2D3N' },
      { overrides },
    );
    await model.add('fix_velocity', 'left', { value: ['150*y*(0.2-y)', 0, 0] });
    // Where the pressure is fixed, the monolithic solver drops the equation that conserves mass.
    if (template !== 'fluid_transient') await model.add('outlet_pressure', 'right');
    for (const side of ['top', 'bottom']) await model.add('no_slip', side);
    const { sum } = await solved({ case_dir: model.case_dir });

    const flow = await sum('flow_rate');
    const rate = 0.2 * (1 - 1 / divisions[1] ** 2);
    expectWithin(row(flow, 'left').flow_rate, -rate, 1e-12);
    expectWithin(row(flow, 'right').mass_flow_rate, 2 * rate, 1e-3);
    expect(flow.balance.relative_imbalance).toBeLessThan(1e-3);

    // Each wall has the shear 6μU/H.
    const forces = await sum('lift_drag', { reference_area: 2 });
    expect(forces.parts).toHaveLength(2);
    expectWithin(forces.total.drag, 6, 0.02);
    expectWithin(forces.total.drag_coefficient, 3, 0.02);
    expect(forces.reference).toMatchObject({ flow_direction: [1, 0, 0], density: 2, area: 2 });
    expectWithin(row(forces, 'top').lift, 15, 0.03);
  });

  test('a pulsing inflow gives lift its frequency and Strouhal number, on any page', async () => {
    const { sum, refusal } = await solved({ case_dir: await buildPulsingChannel(workbench.agent) });
    const query = { parts: ['top'], over_time: true, from_time: 0.5, limit: 2 };
    const found = await sum('lift_drag', { ...query, reference_speed: 4, reference_area: 0.2 });
    expect([found.history.count, found.history.rows.length]).toEqual([49, 2]);
    expect(found.history.rows[0][1]).toBe(0.5);
    expectWithin(found.lift_frequency.frequency_hz, 3, 0.01);
    expectWithin(found.lift_frequency.strouhal_number, (3 * 0.2) / 4, 0.01);
    const longer = await sum('lift_drag', { ...query, reference_speed: 4, reference_length: 2 });
    expectWithin(longer.lift_frequency.strouhal_number, (3 * 2) / 4, 0.01);

    const { lift_frequency, warnings, reference } = await sum('lift_drag', query);
    expect(lift_frequency.strouhal_number).toBeNull();
    expect(lift_frequency.note).toMatch(/give a reference length/);
    // The window shows these to people.
    expect([...warnings, ...reference.assumed].join()).not.toMatch(/_/);
    expect((await refusal('lift_drag', { from_time: 1 })).hint).toMatch(/over_time/);
    expect((await refusal('lift_drag', { ...query, from_time: 9 })).message).toMatch(/No step/);
  });

  test("lifts an aerofoil as conformal mapping says, with the case's reference values", async () => {
    const { sum, refusal } = await solved({ preset: 'potential-flow' });
    expect((await refusal('lift_drag')).message).toMatch(/must be named/);
    const { total } = await sum('lift_drag', { parts: ['FluidModelPart.Body2D_Body'] });
    expectWithin(total.lift_coefficient, 0.59481, 0.03);
    expect(Math.abs(total.drag_coefficient)).toBeLessThan(0.01);
  });
});

describe('heat flow', () => {
  test('through a bar is kAΔT/L', async () => {
    const found = await (
      await solved({ preset: 'thermal-bar', overrides: { conductivity: 50 } })
    ).sum('heat_flow');
    expectClose(
      ['left', 'right', 'top'].map((name) => row(found, name).heat_flow),
      [500, -500, 0],
    );
    expect(found.balance.relative_imbalance).toBeLessThan(1e-10);
    expect(found.warnings).toEqual([]);
  });

  test('from a flux and a source leaves by convection and radiation', async () => {
    const mesh = {
      size: [0.1, 0.1, 0.1],
      divisions: [4, 2, 2],
      triangles: true,
      element_name: 'Element3D4N',
    };
    const model = await emptyCase(workbench.agent, 'thermal_stationary', mesh);
    await model.add('total_heat_flow', 'xmin', { value: '70 W' });
    await model.add('volume_heat_source', 'domain', { value: 10_000 });
    await model.add('convection', 'xmax', { value: 25, ambient_temperature: '300 K' });
    await model.add('radiation', 'xmax', { value: 0.8, ambient_temperature: '300 K' });
    const found = await (await solved({ case_dir: model.case_dir })).sum('heat_flow');
    expectClose(
      [
        row(found, 'xmin').surface_flux,
        found.balance.source,
        row(found, 'xmax').heat_flow,
        row(found, 'ymin').heat_flow,
      ],
      [70, 10, -80, 0],
      1e-6,
    );
    expect(row(found, 'xmax').radiation).toBeLessThan(-20);
  });
});

const VTK_INTEGRAL = `
import json, sys, vtk
reader = vtk.vtkUnstructuredGridReader()
reader.SetFileName(sys.argv[1])
integrate = vtk.vtkIntegrateAttributes()
integrate.SetInputConnection(reader.GetOutputPort())
integrate.Update()
found = integrate.GetOutput()
size = found.GetCellData().GetArray("Volume").GetValue(0)
print(json.dumps([size, found.GetPointData().GetArray("TEMPERATURE").GetValue(0)]))
`;

test("integrals agree with Python VTK's on a bare file, and with a closed form on a part", async () => {
  const { agent } = workbench;
  const mesh = {
    size: [1, 1, 1],
    divisions: [4, 3, 3],
    triangles: true,
    element_name: 'Element3D4N',
  };
  const model = await emptyCase(agent, 'thermal_stationary', mesh);
  await warp(model, (x, y, z) => [x, y * (1 + x * x), z + 0.2 * x * y]);
  await model.add('fix_temperature', 'xmin', { value: '100*y' });
  await model.add('fix_temperature', 'xmax', { value: 10 });
  const { job_id } = await solveCleanly(agent, { case_dir: model.case_dir });
  const { records } = await agent.call('results_list', { case_dir: model.case_dir });
  const { file } = records.find(({ source }) => source === 'case');
  const query = { quantity: 'integral', variable: 'TEMPERATURE' };
  const { total } = await agent.call('results_integrate', { file, ...query });
  const { stdout, stderr } = await run(kratosPython(), ['-c', VTK_INTEGRAL, file]);
  expect(stdout, stderr).not.toBe('');
  const [size, integral] = JSON.parse(stdout);
  expectWithin(total.size, size, 1e-6);
  expectWithin(total.integral, integral, 1e-6);
  const onFace = await agent.call('results_integrate', { job_id, ...query, parts: ['xmin'] });
  expectClose([onFace.total.mean, onFace.total.size, onFace.total.dimension], [50, 1, 2]);
});
