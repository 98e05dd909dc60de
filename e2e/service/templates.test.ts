import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe, runBareKratos, runToEnd, useService } from '../support/fixtures';
import { buildCantilever, CANTILEVER_TIP, editJson } from '../support/reference-cases';
import { readJson, tempFolder } from '../support/service';
import { slowIf } from '../support/slow';

const workbench = useService();
const YOUNG = 2.1e11;

/** A template on a grid of its own default entities, with conditions added. */
async function build(template, overrides, size, divisions, conditions = []) {
  const { agent } = workbench;
  const directory = tempFolder(template);
  const is3d = size.length === 3;
  const facts = (await agent.call('list_templates'))[template];
  await agent.call('create_project', {
    directory,
    template,
    overrides: { domain_size: size.length, ...overrides },
  });
  await agent.call('mdpa_create_structured_mesh', {
    path: path.join(directory, 'mesh.mdpa'),
    kind: is3d ? 'box' : 'rectangle',
    size,
    divisions,
    element_name: is3d ? facts.default_element_3d : facts.default_element,
    condition_name: is3d ? facts.default_condition_3d : facts.default_condition,
    triangles: template !== 'structural_static',
  });
  const parameters_file = path.join(directory, 'ProjectParameters.json');
  for (const [kind, part, settings] of conditions) {
    const model_part = `${facts.model_part_name}.${part}`;
    await agent.call('add_boundary_condition', { parameters_file, kind, model_part, ...settings });
  }
  return directory;
}

async function solve(directory) {
  const job = await runToEnd(workbench.agent, directory);
  expect(job.outcome, job.log_tail ?? job.summary).toBe('converged');
  expect(job.warnings).toEqual([]);
  return (variable, where) => probe(workbench.agent, job, variable, where);
}

const ratio = (value, exact) => value / exact;

describe('every template, in 2D and 3D, equals bare Kratos to the last bit', () => {
  const cases = [
    ['structural_static', 'DISPLACEMENT_Y', 'self_weight', 'Structure.domain', {}],
    [
      'thermal_stationary',
      'TEMPERATURE',
      'volume_heat_source',
      'ThermalModelPart.domain',
      { value: 1e3 },
    ],
    ['fluid_transient', 'VELOCITY_X'],
  ].flatMap((row) =>
    [2, 3].map((dimension) => {
      const tag = slowIf(row[0] === 'fluid_transient' && dimension === 3);
      return [row[0], dimension, tag, ...row.slice(1)];
    }),
  );

  test.each(cases)(
    '%s %iD%s',
    async (template, domain_size, _tag, variable, kind, model_part, settings) => {
      const { agent } = workbench;
      const directory = tempFolder(template);
      const overrides = { domain_size };
      await agent.call('create_project', {
        directory,
        template,
        overrides,
        create_demo_mesh: true,
      });
      const parameters_file = path.join(directory, 'ProjectParameters.json');
      if (kind)
        await agent.call('add_boundary_condition', {
          parameters_file,
          kind,
          model_part,
          ...settings,
        });

      const read = await solve(directory);
      const bare = await runBareKratos(directory, variable);

      const node_id = domain_size === 2 ? 17 : 50;
      expect(bare[node_id]).not.toBe(0);
      expect(await read(variable, { node_id })).toBe(bare[node_id]);
    },
  );
});

describe('structural_static', () => {
  test('the cantilever deflects as published', async () => {
    const read = await solve(await buildCantilever(workbench.agent));
    expect(await read('DISPLACEMENT_Y', CANTILEVER_TIP.point)).toBeCloseTo(-4.272e-4, 7);
  });

  test('a formula in t ramps the load, and the index gives physical times', async () => {
    const directory = await buildCantilever(workbench.agent, {
      overrides: { time_step: 0.125 },
      modulus: '1.0e6*t',
      size: [5, 0.5],
    });
    const read = await solve(directory);
    expect(await read('DISPLACEMENT_Y', { node_id: 105, step: 1 })).toBeCloseTo(-9.833e-4, 7);
    expect(await read('DISPLACEMENT_Y', { node_id: 105, time: 1 })).toBeCloseTo(-7.866752e-3, 8);
    const stock = readJson(directory, 'result-index.json').records.filter(
      ({ source }) => source === 'case',
    );
    expect(stock.map(({ time }) => time)).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((step) => step / 8));
    expect(stock[0]).toMatchObject({
      file: 'vtk_output/Structure_0_1.vtk',
      series: 'Structure:vtk_output:Structure_0',
    });
  });

  test('a bar in tension has u = σL/E, and σ in every element', async () => {
    const pull = ['surface_load', 'xmax', { modulus: 1e6, direction: [5, 0, 0] }];
    const read = await solve(
      await build('structural_static', { poisson_ratio: 0 }, [2, 1, 1], [4, 2, 2], [pull]),
    );
    expect(ratio(await read('DISPLACEMENT_X', [2, 0.5, 0.5]), 2e6 / YOUNG)).toBeCloseTo(1, 10);
    expect(ratio(await read('VON_MISES_STRESS', { element_id: 7 }), 1e6)).toBeCloseTo(1, 10);
    expect(ratio((await read('CAUCHY_STRESS_VECTOR', { element_id: 7 }))[0], 1e6)).toBeCloseTo(
      1,
      10,
    );
  });

  test('a hanging bar stretches by ρgL²/2E', async () => {
    const weight = ['self_weight', 'domain', { direction: [1, 0] }];
    const read = await solve(
      await build('structural_static', { poisson_ratio: 0 }, [2, 1], [8, 1], [weight]),
    );
    expect(
      ratio(await read('DISPLACEMENT_X', [2, 0, 0]), (7850 * 9.81 * 4) / (2 * YOUNG)),
    ).toBeCloseTo(1, 10);
  });

  test.each([
    ['pulls in 2D', [1, 1], 'right', 1],
    ['pushes in 3D', [1, 1, 1], 'xmax', -1],
  ])('a positive pressure %s', async (_name, size, part, sign) => {
    const pressure = ['pressure_load', part, { value: '1e6*t' }];
    const divisions = size.map(() => 2);
    const read = await solve(
      await build('structural_static', { poisson_ratio: 0 }, size, divisions, [pressure]),
    );
    expect(ratio(await read('DISPLACEMENT_X', [1, 0, 0]), 1e6 / YOUNG)).toBeCloseTo(sign, 10);
  });

  test('a load comes off when its interval ends, and one that replaces another says so', async () => {
    const pulse = ['line_load', 'right', { modulus: 1e6, direction: [1, 0], interval: [0, 2] }];
    const directory = await build(
      'structural_static',
      { poisson_ratio: 0, end_time: 3 },
      [1, 1],
      [2, 2],
      [pulse],
    );
    const read = await solve(directory);
    const stretch = (step) => read('DISPLACEMENT_X', { point: [1, 0, 0], step });
    expect(ratio(await stretch(2), 1e6 / YOUNG)).toBeCloseTo(1, 9);
    expect(ratio(await stretch(3), 1e6 / YOUNG)).toBeCloseTo(0, 9);

    const { warnings } = await workbench.agent.call('add_boundary_condition', {
      parameters_file: path.join(directory, 'ProjectParameters.json'),
      kind: 'line_load',
      model_part: 'Structure.right',
      modulus: 1,
      direction: [0, 1],
      interval: [0, 1],
    });
    expect(warnings.join()).toMatch(/t = 1 itself out.*replaced, not added to/);
    editJson(
      directory,
      ({ processes }) => (processes.loads_process_list = [processes.loads_process_list[2]]),
    );
    expect((await runToEnd(workbench.agent, directory)).warnings.join()).toMatch(
      /stays on after its interval/,
    );
  });

  test('a null component stays free', async () => {
    const stretch = ['prescribed_displacement', 'right', { value: ['0.001*t', null] }];
    const read = await solve(await build('structural_static', {}, [10, 1], [40, 4], [stretch]));
    const [bottom, top] = [
      await read('DISPLACEMENT', [10, 0, 0]),
      await read('DISPLACEMENT', [10, 1, 0]),
    ];
    expect(top[0]).toBe(0.001);
    // In plane strain the free end narrows by ν / (1 - ν) of the strain.
    expect(ratio(bottom[1] - top[1], (1e-4 * 0.3) / 0.7)).toBeCloseTo(1, 1);
  });
});

describe.each([
  ['2D', [1, 0.1], [20, 2], 'right'],
  ['3D', [1, 0.1, 0.1], [20, 2, 2], 'xmax'],
])('thermal_stationary %s', (_name, size, divisions, end) => {
  test('a bar between 100 and 0 has T = 100 (1 - x)', async () => {
    const cold = ['fix_temperature', end, { value: 0 }];
    const read = await solve(await build('thermal_stationary', {}, size, divisions, [cold]));
    expect(await read('TEMPERATURE', [0.25, 0, 0])).toBeCloseTo(75, 9);
  });

  test('a flux q raises the end by qL/k', async () => {
    const flux = ['surface_heat_flux', end, { value: 300 }];
    const read = await solve(await build('thermal_stationary', {}, size, divisions, [flux]));
    expect(await read('TEMPERATURE', [1, 0, 0])).toBeCloseTo(100 + 300 / 15, 9);
  });

  test('a heat load added by hand to faces that a flux switched off stops the run', async () => {
    const flux = ['surface_heat_flux', end, { value: 300 }];
    const case_dir = await build('thermal_stationary', {}, size, divisions, [flux]);
    const model_part_name = `ThermalModelPart.${size.length === 3 ? 'ymax' : 'top'}`;
    const convection = {
      python_module: 'apply_thermal_face_process',
      Parameters: { model_part_name },
    };
    editJson(case_dir, ({ processes }) => processes.list_other_processes.push(convection));
    expect((await workbench.agent.refusal('run_simulation', { case_dir })).message).toMatch(
      /switched off/,
    );
  });

  test('a source Q raises the insulated end by QL²/2k', async () => {
    const source = ['volume_heat_source', 'domain', { value: 300 }];
    const read = await solve(await build('thermal_stationary', {}, size, divisions, [source]));
    expect(await read('TEMPERATURE', [1, 0.05, size.length === 3 ? 0.05 : 0])).toBeCloseTo(110, 2);
  });
});

describe('fluid_transient', () => {
  const viscous = { density: 1, dynamic_viscosity: 1, time_step: 1, end_time: 8 };

  test("a channel keeps Poiseuille's parabola and pressure drop", async () => {
    const overrides = { ...viscous, inlet_velocity: ['4*y*(1-y)', 0, 0] };
    const read = await solve(await build('fluid_transient', overrides, [4, 1], [64, 24]));
    expect(await read('VELOCITY_X', [2, 0.5, 0])).toBeCloseTo(1, 1.7);
    expect(await read('VELOCITY', [2, 0, 0])).toEqual([0, 0, 0]);
    const drop = (await read('PRESSURE', [1.5, 0.5, 0])) - (await read('PRESSURE', [2.5, 0.5, 0]));
    expect(ratio(drop, 8)).toBeCloseTo(1, 1.5);
  });

  test('a 3D slab between walls has the same parabola @slow', async () => {
    const walls = ['FluidModelPart.ymin', 'FluidModelPart.ymax'];
    const profile = ['4*y*(1-y)', 0, 0];
    const overrides = {
      ...viscous,
      end_time: 4,
      inlet_velocity: profile,
      noslip_model_parts: walls,
    };
    const sides = ['zmin', 'zmax'].map((side) => [
      'fix_velocity',
      side,
      { value: [null, null, 0] },
    ]);
    const read = await solve(
      await build('fluid_transient', overrides, [3, 1, 0.0625], [48, 16, 1], sides),
    );
    expect(await read('VELOCITY_X', [1.5, 0.5, 0])).toBeCloseTo(1, 1.4);
  });
});

describe('examples', () => {
  test.each([
    ['cantilever', 'DISPLACEMENT_Y', [1, 0.1, 0], -4.272e-4, 0.001],
    // FL³/3EI, which eight-node bricks underestimate by a few percent.
    ['solid-beam', 'DISPLACEMENT_Y', [1, 0.05, 0.05], -2e4 / ((3 * YOUNG * 1e-4) / 12), 0.05],
    [
      'heated-plate',
      'TEMPERATURE',
      [0.5, 0.5, 0],
      (100 * Math.sinh(Math.PI / 2)) / Math.sinh(Math.PI),
      0.002,
    ],
    // The walls own the inlet's corner nodes, so 15/16 of the uniform flow enters.
    ['channel-flow', 'VELOCITY_X', [0.7, 0.1, 0], (1.5 * 15) / 16, 0.02],
  ])('%s agrees with theory', async (example, variable, point, exact, tolerance) => {
    const { case_dir } = await workbench.agent.call('create_example', { example });
    const read = await solve(case_dir);
    expect(Math.abs(ratio(await read(variable, point), exact) - 1)).toBeLessThan(tolerance);
  });
});

describe('bad input', () => {
  test.each([
    [{ young_modulos: 1 }, /Did you mean young_modulus/],
    [{ young_modulus: '210 kg' }, /young_modulus: .*no pressure/],
    [{ poisson_ratio: 0.5 }, /poisson_ratio/],
    [{ fix_model_part: 'left' }, /must start with "Structure."/],
    [{ materials_filename: '../Materials.json' }, /without a folder/],
  ])('create_project refuses %j', async (overrides, expected) => {
    const request = { directory: tempFolder(), template: 'structural_static', overrides };
    const { message, hint } = await workbench.agent.refusal('create_project', request);
    expect(`${message} ${hint}`).toMatch(expected);
  });

  test("create_project keeps someone else's files unless told to overwrite", async () => {
    const directory = tempFolder();
    const materials = path.join(directory, 'Materials.json');
    writeFileSync(materials, 'mine');
    const request = { directory, template: 'structural_static' };
    expect((await workbench.agent.refusal('create_project', request)).type).toBe('AlreadyExists');
    expect(readFileSync(materials, 'utf8')).toBe('mine');
    await workbench.agent.call('create_project', { ...request, overwrite: true });
    expect(readJson(materials).properties).toHaveLength(1);
  });

  test.each([
    [{ model_part: 'Structure.rigth' }, /Did you mean Structure.right/],
    [{ model_part: 'right' }, /with its root: Structure.right/],
    [{ modulus: '1,5*t' }, /comma/],
    [{ modulus: 'exp(-t^2)' }, /\(-a\)\^b/],
    [{ direction: [0, 0, 0] }, /not zero/],
    [{ direction: [0, 1, 1] }, /2D, so a z component/],
    [{ stage: 'first' }, /no stage "first"/],
  ])('add_boundary_condition refuses %j and changes nothing', async (fault, expected) => {
    const parameters_file = path.join(
      await buildCantilever(workbench.agent),
      'ProjectParameters.json',
    );
    const before = readFileSync(parameters_file, 'utf8');
    const load = {
      kind: 'line_load',
      model_part: 'Structure.right',
      modulus: 1,
      direction: [0, 1, 0],
    };
    const { message, hint } = await workbench.agent.refusal('add_boundary_condition', {
      parameters_file,
      ...load,
      ...fault,
    });
    expect(`${message} ${hint}`).toMatch(expected);
    expect(readFileSync(parameters_file, 'utf8')).toBe(before);
  });

  test('a load that Kratos would ignore is reported, and stops the run', async () => {
    const { agent } = workbench;
    const directory = await buildCantilever(agent);
    const { warnings } = await agent.call('add_boundary_condition', {
      parameters_file: path.join(directory, 'ProjectParameters.json'),
      kind: 'point_load',
      model_part: 'Structure.right',
      modulus: 1,
      direction: [0, 1, 0],
    });
    expect(warnings[0]).toMatch(/would be ignored.*PointLoadCondition/);
    expect((await agent.refusal('run_simulation', { case_dir: directory })).type).toBe(
      'IgnoredLoad',
    );

    editJson(directory, ({ processes }) => processes.loads_process_list.shift());
    const forced = await runToEnd(agent, directory, { force: true });
    expect(forced.warnings.join()).toMatch(/Nothing acted/);
  });
});
