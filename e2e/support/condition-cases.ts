import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { startSession } from './fixtures';
import { readJson, tempFolder } from './service';

export const SYSTEMS = [
  ['SI', 1],
  ['mm-N-t-s', 1000],
];

/** A template on a structured mesh, with all of its conditions taken off. */
export async function emptyCase(agent, template, mesh, { units = 'SI', overrides = {} } = {}) {
  const case_dir = tempFolder();
  const domain_size = Math.max(2, mesh.size.length);
  await agent.call('create_project', {
    directory: case_dir,
    template,
    overrides: { domain_size, ...overrides },
  });
  await agent.call('case_set_units', { case_dir, units });
  const [parameters_file, materials_file, meshFile] = [
    'ProjectParameters.json',
    'Materials.json',
    'mesh.mdpa',
  ].map((name) => path.join(case_dir, name));
  const kind = ['line', 'rectangle', 'box'][mesh.size.length - 1];
  await agent.call('mdpa_create_structured_mesh', { path: meshFile, kind, ...mesh });
  const root = readJson(parameters_file).solver_settings.model_part_name;
  const target = (part) => ({ parameters_file, model_part: part ? `${root}.${part}` : root });
  const model = {
    case_dir,
    parameters_file,
    materials_file,
    meshFile,
    add: (kind, part, rest) =>
      agent.call('add_boundary_condition', { ...target(part), kind, ...rest }),
    refuse: (kind, part, rest) =>
      agent.refusal('add_boundary_condition', { ...target(part), kind, ...rest }),
    remove: (id) => agent.call('remove_boundary_condition', { parameters_file, id }),
    list: async (glyphs) => (await agent.call('case_conditions', { case_dir, glyphs })).conditions,
    material: (part, rest) =>
      agent.call('materials_set_property', {
        materials_file,
        model_part_name: `${root}.${part}`,
        ...rest,
      }),
    edit: (tool, rest) => agent.call(`mdpa_${tool}`, { path: meshFile, ...rest }),
    /** Solves, and gives a function for a variable's values at the nodes that pass a test. */
    async solve() {
      const session = await startSession(agent, case_dir);
      await session.finish();
      const block = /Begin Nodes([^]*?)End Nodes/.exec(readFileSync(meshFile, 'utf8'))[1];
      const nodes = block
        .trim()
        .split('\n')
        .map((row) => row.trim().split(/\s+/).map(Number));
      return (variable, where) =>
        Promise.all(
          nodes
            .filter(([, ...point]) => where(...point))
            .map(([id]) => session.valueAt(id, variable)),
        );
    },
  };
  for (const { id } of (await model.list()).toReversed()) await model.remove(id);
  return model;
}

export const total = (vectors) =>
  [0, 1, 2].map((axis) => vectors.reduce((sum, one) => sum + one[axis], 0));
export const near = (place) => (x) => Math.abs(x - place) < 1e-9;

export function expectClose(actual, expected, tolerance = 1e-9) {
  const scale = Math.max(...[expected].flat().map(Math.abs));
  expect(actual.length).toBeGreaterThan(0);
  actual.forEach((value, index) => {
    expect(
      Math.abs(value - (expected[index] ?? expected)) / scale,
      `${actual} against ${expected}`,
    ).toBeLessThan(tolerance);
  });
}

export function warp(model, move) {
  const text = readFileSync(model.meshFile, 'utf8').replace(
    /(?<=Begin Nodes\n)[^]*?(?=\nEnd Nodes)/,
    (rows) =>
      rows.replace(
        /^\s*(\S+)\s+(\S+)\s+(\S+)\s+(\S+)$/gm,
        (_, id, ...xyz) => `${id} ${move(...xyz.slice(0, 3).map(Number)).join(' ')}`,
      ),
  );
  writeFileSync(model.meshFile, text);
  return model.edit('inspect');
}

/** A coarse channel whose inflow swings at 3 Hz, for two seconds. */
export async function buildPulsingChannel(agent) {
  const model = await emptyCase(
    agent,
    'fluid_transient',
    { size: [1, 0.2], divisions: [10, 4], triangles: true, element_name: 'Element2D3N' },
    { overrides: { density: 1, dynamic_viscosity: 0.1, time_step: 2 ** -5, end_time: 2 } },
  );
  await model.add('fix_velocity', 'left', { value: [`1+0.2*sin(${6 * Math.PI}*t)`, 0, 0] });
  await model.add('outlet_pressure', 'right');
  for (const side of ['top', 'bottom']) await model.add('no_slip', side);
  return model.case_dir;
}
