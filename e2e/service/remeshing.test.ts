import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeMdpa } from '../../src-main/mesh/formats/mdpa/write';
import { structuredMesh } from '../../src-main/mesh/generate/structured';
import { emptyPart } from '../../src-main/mesh/model';
import { Locator } from '../../src-main/mesh/remesh/locator';
import { directionOf } from '../../src-main/mesh/remesh/simplices';
import {
  elementsOf,
  expectClosedOutward,
  expectSize,
  loadMesh,
  newMeshPath,
  partPoints,
  pointOf,
  solveOnRollers,
} from '../support/generated-meshes';
import { connectAgent, startService } from '../support/service';

let service, agent;
beforeAll(async () => {
  service = await startService();
  agent = await connectAgent(service.home);
});
afterAll(() => service.stop());

const grid = (size, divisions, others = {}) =>
  structuredMesh({
    kind: size.length === 2 ? 'rectangle' : 'box',
    size,
    divisions: size.map(() => divisions),
    triangles: true,
    ...others,
  });

function save(mesh, text = '') {
  const file = newMeshPath();
  writeFileSync(file, writeMdpa(mesh));
  appendFileSync(file, text);
  return file;
}

async function remesh(input_mdpa, options) {
  const reply = await agent.call('mesh_remesh', {
    input_mdpa,
    output_mdpa: newMeshPath(),
    ...options,
  });
  expect(reply.issues).toEqual([]);
  return { ...reply, mesh: loadMesh(reply.written_to) };
}

function expectSameMeasures({ preserved }) {
  for (const part of Object.values(preserved)) expect(part.measure_change).toBeLessThan(1e-9);
}

const uniform = (min_size) => ({ strategy: 'uniform', min_size });
const check_fields = [{ variable: 'TEMPERATURE', expression: 'x + 2*y - z' }];
const nodesWhere = (mesh, test) =>
  mesh.nodes.ids.map((_, node) => node).filter((node) => test(...pointOf(mesh, node)));

test.each([1, 1e-6])('a level set refines a disc in a square of side %d', async (side) => {
  const reply = await remesh(save(grid([side, side], 10)), {
    region: { type: 'sphere', center: [side / 2, side / 2], radius: 0.15 * side },
    min_size: 0.02 * side,
    max_size: 0.1 * side,
    transition_distance: 0.25 * side,
    check_fields,
  });
  const radius = (x, y) => Math.hypot(x / side - 0.5, y / side - 0.5);
  expect(reply).toMatchObject({ mesh_kind: 'planar2d', warnings: [], valid: true });
  expectSize(reply.mesh, 0.02 * side, (x, y) => radius(x, y) < 0.15);
  expectSize(reply.mesh, 0.1 * side, (x, y) => radius(x, y) > 0.55);
  expect(reply.transfer.TEMPERATURE.max_abs_error).toBeLessThan(1e-14 * side);
  expect(partPoints(reply.mesh, 'right').every(([x]) => x === side)).toBe(true);
  expectSameMeasures(reply);
  expectClosedOutward(reply.mesh);
});

test('three Hessian passes beat a uniform mesh of more elements', async () => {
  const front = (x) => Math.tanh(30 * (x - 0.5));
  const worstError = ({ mesh }) => {
    const locator = new Locator(mesh.nodes.coordinates, mesh.elements[0].connectivity, 3);
    let worst = 0;
    for (let i = 0; i < 101 * 101; i++) {
      const x = (i % 101) / 100;
      locator.find([x, Math.floor(i / 101) / 100, 0]);
      const share = (node, k) => locator.weights[k] * front(pointOf(mesh, node)[0]);
      const value = locator.nodes.reduce((sum, node, k) => sum + share(node, k), 0);
      worst = Math.max(worst, Math.abs(value - front(x)));
    }
    return worst;
  };
  const square = save(grid([1, 1], 10));
  const field = { strategy: 'hessian', field_expression: 'tanh(30*(x-0.5))' };
  const adapted = await remesh(square, { ...field, min_size: 0.005, max_size: 0.25, passes: 3 });
  const even = await remesh(square, uniform(Math.sqrt(2 / adapted.after.num_elements)));
  expect(adapted.passes).toHaveLength(3);
  expect(even.after.num_elements).toBeGreaterThan(adapted.after.num_elements);
  expect(worstError(adapted)).toBeLessThan(0.126);
  expect(worstError(adapted)).toBeLessThan(worstError(even) / 2);
});

test.each([0.04, 0.3])('parts, properties and data outlast a size of %d', async (size) => {
  const old = grid([1, 1], 10);
  const isWest = elementsOf(old).map(({ centre }) => centre[0] < 0.3);
  const west = old.elements[0].ids.map((id) => id - 1).filter((row) => isWest[row]);
  for (const row of west) old.elements[0].propertyIds[row] = 2;
  old.properties.push({ id: 2, entries: [{ variable: 'DENSITY', value: 7 }], tables: [] });
  const inWest = nodesWhere(old, (x) => x < 0.31);
  old.parts[0].parts.push({ ...emptyPart('west'), elements: west, nodes: inWest });
  old.parts.push({ ...emptyPart('ledge'), nodes: nodesWhere(old, (x, y) => y === 0 && x > 0.65) });
  const held = Array.from(
    nodesWhere(old, (x) => x === 0),
    (node) => `${node + 1} 1 ${pointOf(old, node)[1]}`,
  );
  const reply = await remesh(
    save(
      old,
      `Begin Table 1 TIME PRESSURE\n0 1\n1 2\nEnd Table
Begin Conditions PointLoadCondition2D1N\n41 1 62\nEnd Conditions
Begin Conditions ThermalFace2D2N\n42 1 2 1\nEnd Conditions
Begin NodalData TEMPERATURE\n${held.join('\n')}\nEnd NodalData
Begin ElementalData DENSITY\n1 2\nEnd ElementalData
Begin SubModelPart load\nBegin SubModelPartNodes\n62\nEnd SubModelPartNodes
Begin SubModelPartConditions\n41\nEnd SubModelPartConditions\nEnd SubModelPart\n`,
    ),
    { ...uniform(size), freeze_sub_model_parts: ['top'], passes: 2 },
  );
  const { mesh, preserved, warnings } = reply;
  expectSameMeasures(reply);
  expect(preserved['domain.west'].after.area).toBeCloseTo(0.3, 12);
  const properties = mesh.elements.flatMap(({ propertyIds }) => [...propertyIds]);
  expect(properties).toEqual(elementsOf(mesh).map(({ centre }) => (centre[0] < 0.3 ? 2 : 1)));
  expect(mesh.properties).toEqual(old.properties);
  expect(mesh.tables).toHaveLength(1);
  expect(partPoints(mesh, 'load')).toEqual([pointOf(old, 61)]);
  expect(partPoints(mesh, 'top').sort()).toEqual(partPoints(old, 'top').sort());
  expect(partPoints(mesh, 'ledge')).toEqual(partPoints(mesh, 'bottom').filter(([x]) => x >= 0.7));
  const { connectivity } = mesh.conditions.find(({ name }) => name === 'ThermalFace2D2N');
  expect(directionOf(mesh.nodes.coordinates, connectivity.subarray(0, 2))[0]).toBeLessThan(0);
  const [{ indices, values, fixed }] = mesh.nodalData;
  expect(indices).toEqual(nodesWhere(mesh, (x) => x === 0));
  expect(fixed).not.toContain(0);
  indices.forEach((node, row) => expect(values[row]).toBeCloseTo(pointOf(mesh, node)[1], 14));
  expect(warnings.join()).toMatch(
    /lacks ElementalData DENSITY.*joined ledge, NodalData TEMPERATURE/,
  );
});

test.each([
  [2, 0.07],
  [2, 0.6],
  [3, 0.3],
])('conditions inside a %dD mesh outlast a size of %d', async (dimension, size) => {
  const old = grid(Array(dimension).fill(1), 4);
  const [outer] = old.conditions;
  const rows = [...old.parts[1].conditions].slice(0, 2);
  const onLeft = outer.connectivity.subarray(0, rows.length * dimension);
  const connectivity = onLeft.map((node) => node + 2);
  const ids = Uint32Array.from(rows, (row) => outer.ids.length + row + 1);
  old.conditions.push({ ...outer, ids, propertyIds: ids.map(() => 1), connectivity });
  const nodes = Uint32Array.from(new Set(connectivity));
  old.parts.push({ ...emptyPart('baffle'), nodes, conditions: ids.map((id) => id - 1) });
  const reply = await remesh(save(old), { ...uniform(size), passes: 2 });
  expectSameMeasures(reply);
  expect(new Set(partPoints(reply.mesh, 'baffle').map(([x]) => x))).toEqual(new Set([0.5]));
});

test('gentle kinks stay, unless feature_angle makes a curve of them', async () => {
  const file = newMeshPath();
  const params = { radius: 1, n_radial: 3, n_theta: 16 };
  await agent.call('mdpa_create_geometry_mesh', { path: file, kind: 'disc', params });
  expectSameMeasures(await remesh(file, uniform(0.1)));
  const output_mdpa = newMeshPath();
  const curved = { input_mdpa: file, output_mdpa, ...uniform(0.1), feature_angle: 45 };
  const { preserved, issues } = await agent.call('mesh_remesh', curved);
  expect(preserved.domain.after.area).toBeCloseTo(Math.PI, 1);
  expect(issues.join()).toMatch(/Part domain changed/);
});

test('tetrahedra keep their volume, faces and a list of nodes along an edge', async () => {
  const old = grid([1, 1, 1], 3);
  const isOnEdge = (x, y) => x === 0 && y === 0;
  old.parts.push({ ...emptyPart('hinge'), nodes: nodesWhere(old, isOnEdge) });
  const options = { ...uniform(0.12), check_fields, freeze_sub_model_parts: ['xmax'] };
  const reply = await remesh(save(old), options);
  expect(reply.mesh_kind).toBe('volume3d');
  expect(reply.preserved.domain.after.volume).toBeCloseTo(1, 10);
  expect(reply.preserved.xmax.after.conditions).toBe(18);
  expect(reply.transfer.TEMPERATURE.max_abs_error).toBeLessThan(1e-12);
  expect(reply.mesh.parts.at(-1).nodes).toEqual(nodesWhere(reply.mesh, isOnEdge));
  expectSize(reply.mesh, 0.12, (x) => x < 0.5);
  expectSameMeasures(reply);
  expectClosedOutward(reply.mesh);
});

test('a folded shell keeps its fold, its normals and the load on it', async () => {
  const old = grid([1, 1], 4, { elementName: 'ShellThinElement3D3N' });
  const xyz = old.nodes.coordinates;
  for (let i = 0; i < xyz.length; i += 3) xyz[i + 2] = Math.abs(xyz[i] - 0.5) / 4;
  const [shell] = old.elements;
  shell.connectivity.reverse();
  const ids = shell.ids.map((id) => id + 100);
  old.conditions.push({ ...shell, name: 'SurfaceLoadCondition3D3N', ids });
  const reply = await remesh(save(old), uniform(0.08));
  const { mesh, after } = reply;
  expect(reply.mesh_kind).toBe('surface3d');
  expect(reply.preserved.domain.after.area).toBeCloseTo(Math.hypot(1, 0.25), 10);
  expect(after.conditions_by_type.SurfaceLoadCondition3D3N).toBe(after.num_elements);
  for (const { connectivity } of [...mesh.elements, mesh.conditions.at(-1)]) {
    for (let i = 0; i < connectivity.length; i += 3) {
      expect(directionOf(mesh.nodes.coordinates, connectivity.subarray(i, i + 3))[2]).toBeLessThan(
        0,
      );
    }
  }
  expectSize(mesh, 0.08);
  expectSameMeasures(reply);
});

test('a mesh adapted to a solved field comes nearer to Lamé', async () => {
  const params = { r_inner: 1, r_outer: 2, n_radial: 3, n_theta: 24, angle: 90, triangles: true };
  const solve = (write) => solveOnRollers(agent, write, { start: 1, end: 0 }, 'inner', -1e6);
  const error = async ({ displacement }) =>
    Math.abs((await displacement([1, 0, 0]))[0] / 9.079e-6 - 1);
  const coarse = await solve((path) =>
    agent.call('mdpa_create_geometry_mesh', { path, kind: 'annulus', params }),
  );
  const input_mdpa = path.join(coarse.case_dir, 'mesh.mdpa');
  const options = {
    strategy: 'hessian',
    field_results: path.join(coarse.case_dir, 'result-index.json'),
    field_variable: 'DISPLACEMENT_X',
    interpolation_error: 4e-9,
  };
  const fine = await solve(async (output_mdpa) => {
    const { fields_written } = await remesh(input_mdpa, { ...options, output_mdpa });
    expect(fields_written).toEqual(['DISPLACEMENT_X']);
  });
  expect(await error(fine)).toBeLessThan(Math.min(0.01, (await error(coarse)) / 3));

  const refusal = (changes) =>
    agent.refusal('mesh_remesh', {
      input_mdpa,
      output_mdpa: newMeshPath(),
      ...options,
      ...changes,
    });
  expect((await refusal({ field_variable: 'DISPLACEMENT' })).hint).toMatch(/DISPLACEMENT_Y/);
  expect((await refusal({ field_step: 9 })).message).toMatch(/step 9/);
  expect((await refusal({ input_mdpa: save(grid([1, 1], 2)) })).message).toMatch(
    /no point at node 1/,
  );
});

test('a remeshing that is cancelled or overdue writes nothing', async () => {
  const long = {
    input_mdpa: save(grid([1, 1, 1], 3)),
    output_mdpa: newMeshPath(),
    ...uniform(0.02),
  };
  const { details } = await agent.refusal('mesh_remesh', { ...long, wait_seconds: 0.5 });
  expect((await agent.call('mesh_work_cancel', details)).state).toBe('cancelled');
  expect((await agent.refusal('mesh_remesh', { ...long, timeout: 0.2 })).message).toMatch(
    /took over 0.2 s/,
  );
  expect(existsSync(long.output_mdpa)).toBe(false);
});

const TIE =
  'Begin Constraints LinearMasterSlaveConstraint DISPLACEMENT_X\n1 0 [1] 1 2\nEnd Constraints\n';

test.each([
  [{}, /either region or distance_expression/],
  [{ ...uniform(0.1), distance_expression: 'x' }, /takes no distance_expression/],
  [{ distance_expression: 'log(x)' }, /-Infinity at \(0, 0, 0\)/],
  [uniform(1e-5), /limit is 2000000/],
  [{ ...uniform(0.1), freeze_sub_model_parts: ['lef'] }, /left/],
  [{ ...uniform(0.1), applications: ['DamApplication'] }, /MissingApplication/],
  [uniform(0.1), /mdpa_convert_cells/, { triangles: false }],
  [uniform(0.1), /has constraints/, {}, TIE],
])('%j is refused: %s', async (options, cause, cells = {}, text = '') => {
  const files = { input_mdpa: save(grid([1, 1], 2, cells), text), output_mdpa: newMeshPath() };
  expect(JSON.stringify(await agent.refusal('mesh_remesh', { ...files, ...options }))).toMatch(
    cause,
  );
  expect(existsSync(files.output_mdpa)).toBe(false);
});

test('a point load whose total changes gets a warning', async () => {
  const data = (variable, ids) =>
    `Begin NodalData ${variable}\n${ids.map((id) => `${id} 0 5\n`).join('')}End NodalData\n`;
  const loads = data('POINT_LOAD_X', [9]) + data('POINT_LOAD_Y', [1, 2, 3]);
  const { warnings } = await remesh(save(grid([1, 1], 2), loads), uniform(0.1));
  expect(warnings.join()).toContain('POINT_LOAD_Y was on 3 nodes');
  expect(warnings.join()).not.toContain('POINT_LOAD_X was on');
});
