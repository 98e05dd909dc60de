import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { emptyCase, expectClose, near, SYSTEMS, total, warp } from '../support/condition-cases';
import { useService } from '../support/fixtures';
import { tempFolder } from '../support/service';

const workbench = useService();

describe('structures', () => {
  test.each([false, true])(
    'total forces add up on a curved face, and are mended after a change (triangles: %s)',
    async (triangles) => {
      const model = await emptyCase(workbench.agent, 'structural_static', {
        size: [1, 1, 1],
        divisions: [2, 1, 1],
        triangles,
      });
      await model.add('clamp', 'xmin');
      await model.add('total_force', 'xmax', { modulus: '5 kN', direction: [0, -2, 0] });
      const second = await model.add('total_force', 'xmax', { value: ['1 kN * t', 0, '2 kN'] });
      expect(second.notes.join()).toMatch(/xmax_load_1 got/);
      await model.edit('convert_cells', { mode: 'linear_to_quadratic' });
      expect((await model.list()).map(({ stale }) => stale)).toEqual([false, false, false]);

      await warp(model, (x, y, z) => [x + 0.3 * x * (y * (1 - y) + 0.2 * z * y), y, z]);
      expect(
        (await workbench.agent.refusal('run_simulation', { case_dir: model.case_dir })).message,
      ).toMatch(/another mesh/);
      for (let count = 0; count < 2; count++) {
        const { problems } = await workbench.agent.call('case_describe', {
          case_dir: model.case_dir,
        });
        const { call } = problems.find(({ type }) => type === 'StaleCondition').fixes[0];
        await workbench.agent.call(call.tool, call.arguments);
      }
      expectClose(total(await (await model.solve())('REACTION', near(0))), [-1000, 5000, -2000]);

      const [, first, last] = await model.list(3);
      expectClose(first.resultant, [0, -5000, 0]);
      expect(first.glyphs.directions[0]).toEqual([0, -1, 0]);
      await model.remove(last.id);
      expect(readFileSync(model.meshFile, 'utf8')).not.toMatch(/xmax_load/);
    },
  );

  test.each(SYSTEMS)('one text gives one answer in %s', async (units, metre) => {
    const mesh = {
      size: [metre, 0.2 * metre],
      divisions: [4, 2],
      condition_name: 'LineCondition2D2N',
    };
    const model = await emptyCase(workbench.agent, 'structural_static', mesh, { units });
    await model.material('domain', {
      preset: 'linear_elastic_plane_stress',
      variables: { YOUNG_MODULUS: '70 GPa', POISSON_RATIO: 0, THICKNESS: '10 mm' },
    });
    await model.add('fix_displacement', 'left', { components: ['x'] });
    await model.add('fix_displacement', 'bottom', { components: ['y'] });
    expect((await model.add('pressure', 'right', { value: '7 Pa' })).notes.join()).toMatch(
      /LineLoadCondition2D2N/,
    );
    await model.add('total_force', 'right', { value: ['0.07 N', 0] });
    await model.add('self_weight', 'domain');
    const at = await model.solve();
    expectClose(
      (await at('DISPLACEMENT', near(metre))).map(([x]) => x / metre),
      (35 - 7) / 70e9,
      1e-7,
    );
    const [, weight] = total(await at('REACTION', (_, y) => y === 0));
    expectClose([weight], 7850 * 9.81 * 0.2 * 0.01);
    const listed = await model.list(2);
    expect(listed.map(({ summary }) => summary).slice(0, 3)).toEqual([
      'x fixed',
      'y fixed',
      '7 Pa',
    ]);
    expectClose(listed[2].resultant, [-0.014, 0, 0]);
    expect(listed[2].glyphs.directions[0]).toEqual([-1, 0, 0]);
  });

  test.each(SYSTEMS)('a pressure on a curved face pushes in %s', async (units, metre) => {
    const side = 0.03 * metre;
    const model = await emptyCase(
      workbench.agent,
      'structural_static',
      { size: [side, side, side], divisions: [2, 2, 2] },
      { units },
    );
    await warp(model, (x, y, z) => [x + (x * y * (side - y)) / side ** 2, y, z]);
    await model.material('domain', { preset: 'steel' });
    for (const axis of 'xyz') {
      await model.add('fix_displacement', `${axis}min`, { components: [axis] });
      await model.add('pressure', `${axis}max`, { value: '10 MPa' });
    }
    const isCorner = (...point) => point.every(near(side));
    const [corner] = await (await model.solve())('DISPLACEMENT', isCorner);
    expectClose(corner, ((-10e6 * 0.4) / 210e9) * side, 1e-3);
  });

  test.each(SYSTEMS)('a pressure on a curved edge pushes in %s', async (units, metre) => {
    const model = await emptyCase(
      workbench.agent,
      'structural_static',
      { size: [metre, metre], divisions: [2, 4] },
      { units },
    );
    await warp(model, (x, y) => [x + (x * y * (metre - y)) / metre ** 2, y, 0]);
    await model.material('domain', { preset: 'steel', variables: { THICKNESS: '10 mm' } });
    await model.add('fix_displacement', 'left', { components: ['x'] });
    await model.add('fix_displacement', 'bottom', { components: ['y'] });
    expect((await model.add('pressure', 'right', { value: '10 MPa' })).notes.join()).toMatch(
      /non_linear/,
    );
    await model.add('pressure', 'top', { value: '10 MPa' });
    const corner = await (
      await model.solve()
    )('DISPLACEMENT', (x, y) => x === metre && y === metre);
    const strain = (-10e6 * 1.3 * 0.4) / 210e9;
    expectClose(corner[0].slice(0, 2), strain * metre, 1e-3);
  });

  test('a pressure pushes in 3D, and an inner part takes its own material', async () => {
    const model = await emptyCase(workbench.agent, 'structural_static', {
      size: [2, 1, 1],
      divisions: [2, 1, 1],
    });
    await model.edit('create_sub_model_part', { name: 'domain.tip', element_ids: [2] });
    writeFileSync(model.materials_file, '{"properties": [] /* mine */}');
    await workbench.agent.call('materials_get', { materials_file: model.materials_file });
    await model.material('domain.tip', { preset: 'aluminium', variables: { POISSON_RATIO: 0 } });
    await model.material('domain', { preset: 'steel', variables: { POISSON_RATIO: 0 } });
    expect(readFileSync(model.materials_file, 'utf8')).toMatch(
      /"DENSITY": 7850\.0[^]*mine|mine[^]*"DENSITY": 7850\.0/,
    );
    await model.add('clamp', 'xmin');
    await model.add('pressure', 'xmax', { value: '1 Pa' });
    const tips = await (await model.solve())('DISPLACEMENT', near(2));
    expectClose(
      tips.map(([x]) => x),
      -1 / 210e9 - 1 / 68.9e9,
      1e-8,
    );
    const removal = {
      materials_file: model.materials_file,
      model_part_name: 'Structure.domain.tip',
    };
    expect(await workbench.agent.call('materials_remove_property', removal)).toMatchObject({
      removed: 1,
      remaining: 1,
    });
  });

  test('a clamp holds a beam against a moment and a force', async () => {
    const model = await emptyCase(workbench.agent, 'structural_static', {
      size: [2],
      divisions: [4],
      element_name: 'CrLinearBeamElement2D2N',
    });
    const { agent } = workbench;
    const moment = { value: [0, 0, '3 kN*m'] };
    expect((await model.refuse('moment', 'end', moment)).hint).toMatch(/rotation_dofs/);
    await agent.call('project_update_solver', {
      parameters_file: model.parameters_file,
      settings: { rotation_dofs: true },
    });
    const variables = { CROSS_AREA: '20 cm^2', I33: '800 cm^4' };
    const beam = {
      model_part_name: 'Structure.domain',
      preset: 'steel',
      constitutive_law: 'BeamConstitutiveLaw',
      variables,
    };
    await agent.call('create_materials', { output_file: model.materials_file, materials: [beam] });
    await model.add('clamp', 'start');
    await model.add('moment', 'end', moment);
    await model.add('total_force', 'end', { value: [0, '1 kN'] });
    const [[, tip]] = await (await model.solve())('DISPLACEMENT', near(2));
    expectClose([tip], ((3000 * 4) / 2 + (1000 * 8) / 3) / (210e9 * 8e-6));
  });

  test('a tie carries a load across meshes that do not match', async () => {
    const { agent } = workbench;
    const model = await emptyCase(workbench.agent, 'structural_static', {
      size: [1, 1, 1],
      divisions: [1, 1, 1],
    });
    const other = path.join(tempFolder(), 'other.mdpa');
    await agent.call('mdpa_create_structured_mesh', {
      path: other,
      kind: 'box',
      size: [1, 1, 1],
      divisions: [1, 2, 3],
    });
    await agent.call('mdpa_transform', { path: other, operation: 'translate', vector: [1, 0, 0] });
    writeFileSync(
      other,
      readFileSync(other, 'utf8')
        .replace('Part xmin', 'Part joint')
        .replace('Part xmax', 'Part tip'),
    );
    await model.edit('merge', { other, output: model.meshFile, overwrite: true });
    await model.material('domain', { variables: { POISSON_RATIO: 0 } });
    await model.add('clamp', 'xmin');
    await model.add('total_force', 'tip', { value: ['21 kN', 0, 0] });
    await model.add('tie', 'joint', { to: 'Structure.xmax' });
    await model.add('tie', 'tip', { components: ['x'] });
    expect((await model.refuse('tie', 'xmax', { to: 'Structure.joint' })).type).toBe('InvalidTie');
    expectClose(
      (await (await model.solve())('DISPLACEMENT', near(2))).map(([x]) => x),
      2e-7,
    );
    for (const { id, kind } of await model.list()) if (kind === 'tie') await model.remove(id);
    expect(readFileSync(model.meshFile, 'utf8')).not.toMatch(/Begin Constraints/);
  });
});

describe('heat', () => {
  const wall = (units, metre) =>
    emptyCase(
      workbench.agent,
      'thermal_stationary',
      {
        size: [0.1 * metre, 0.05 * metre, 0.02 * metre],
        divisions: [2, 1, 1],
        triangles: true,
        element_name: 'Element3D4N',
        condition_name: 'ThermalFace3D3N',
      },
      { units },
    );

  test.each(SYSTEMS)(
    'a wall sheds a total heat flow by convection and radiation in %s',
    async (units, metre) => {
      const model = await wall(units, metre);
      await model.material('domain', { preset: 'steel_thermal' });
      const ambient_temperature = '26.85 degC';
      const flux = 25 * 200 + 0.8 * 5.67e-8 * (500 ** 4 - 300 ** 4);
      await model.add('total_heat_flow', 'xmin', { value: `${flux * 0.001} W` });
      await model.add('convection', 'xmax', { value: '25 W/(m^2*K)', ambient_temperature });
      await model.add('radiation', 'xmax', { value: 0.8, ambient_temperature });
      const at = await model.solve();
      expectClose(await at('TEMPERATURE', near(0.1 * metre)), 500, 1e-7);
      expectClose(await at('TEMPERATURE', near(0)), 500 + (flux * 0.1) / 50, 1e-7);

      const find = async (kind) => (await model.list()).find((one) => one.kind === kind);
      expect((await find('radiation')).summary).toBe('0.8, ambient 300 K');
      await model.remove((await find('radiation')).id);
      expectClose(
        await (
          await model.solve()
        )('TEMPERATURE', near(0.1 * metre)),
        300 + flux / 25,
        1e-7,
      );
      await model.remove((await find('total_heat_flow')).id);
      expect(readFileSync(model.parameters_file, 'utf8')).not.toMatch(/assign_flag/);
    },
  );

  test('temperatures on an unknown scale are never mixed with units', async () => {
    const model = await wall('SI', 1);
    await model.add('fix_temperature', 'xmin', { value: 100 });
    const request = { value: '300 K' };
    expect((await model.refuse('fix_temperature', 'xmax', request)).hint).toMatch(/case_set_units/);
    const { case_dir } = model;
    await workbench.agent.call('case_set_units', { case_dir, units: 'SI', temperature: 'degC' });
    expect(
      await workbench.agent.call('convert_quantity', {
        case_dir,
        ...request,
        variable: 'TEMPERATURE',
      }),
    ).toEqual({ value: 26.85, unit: 'degC' });
    expect(
      (await model.refuse('radiation', 'xmax', { value: 1, ambient_temperature: 20 })).message,
    ).toMatch(/kelvin/);
  });

  test('an insulated body keeps its initial temperature', async () => {
    const model = await emptyCase(workbench.agent, 'thermal_transient', {
      size: [1, 1],
      divisions: [1, 1],
      triangles: true,
      element_name: 'Element2D3N',
      condition_name: 'ThermalFace2D2N',
    });
    await workbench.agent.call('case_set_units', {
      case_dir: model.case_dir,
      units: 'SI',
      temperature: 'K',
    });
    await model.add('initial_temperature', 'domain', { value: '68 degF' });
    expectClose(await (await model.solve())('TEMPERATURE', () => true), 293.15);
  });
});

test('a flow rate passes between slip walls', async () => {
  const mesh = {
    size: [1, 0.5],
    divisions: [3, 2],
    triangles: true,
    element_name: 'Element2D3N',
    condition_name: 'WallCondition2D2N',
  };
  const model = await emptyCase(workbench.agent, 'fluid_transient', mesh, {
    overrides: { end_time: 10, time_step: 0.5 },
  });
  await model.add('inlet_flow_rate', 'left', { value: '100 L/(s*m)' });
  await model.add('outlet_pressure', 'right');
  for (const side of ['top', 'bottom']) await model.add('slip', side);
  const [low, middle, high] = (await (await model.solve())('VELOCITY', near(1))).map(([x]) => x);
  expectClose([((low + 2 * middle + high) / 4) * 0.5], 0.1, 1e-4);
  expect(Math.min(low, high)).toBeGreaterThan(0.9 * middle);

  const [inlet, , top] = await model.list();
  await model.add('no_slip', 'top', { replace: top.id });
  expect((await model.list()).map(({ kind }) => kind)).toEqual([
    'no_slip',
    inlet.kind,
    'outlet_pressure',
    'slip',
  ]);
  const { added } = await model.add('inlet_speed', 'bottom', { value: '36 km/h' });
  expect(added.Parameters.value).toEqual([0, 10, 0]);
});

test('material presets come in either system', async () => {
  const presets = await workbench.agent.call('list_material_presets', { units: 'mm-N-t-s' });
  expect(presets.linear_elastic_3d.variables).toEqual({
    YOUNG_MODULUS: 210000,
    YIELD_STRESS: 250,
    POISSON_RATIO: 0.3,
    DENSITY: 7.85e-9,
  });
});

test('a material is made, merged into and replaced, and reads back so', async () => {
  const { call } = workbench.agent;
  const materials_file = path.join(tempFolder(), 'Materials.json');
  const part = { materials_file, model_part_name: 'Structure.domain' };
  const stored = async () =>
    (await call('materials_get', { materials_file })).document.properties.map(
      ({ Material }) => Material.Variables,
    );
  const steel = { ...part, preset: 'linear_elastic_3d' };
  expect((await call('materials_set_property', steel)).created).toBe(true);
  await call('materials_set_property', { ...part, variables: { DENSITY: 2700 } });
  expect(await stored()).toMatchObject([{ YOUNG_MODULUS: 2.1e11, DENSITY: 2700 }]);
  await call('materials_set_property', { ...part, variables: { DENSITY: 1.5 }, replace: true });
  expect(await stored()).toEqual([{ DENSITY: 1.5 }]);
});
