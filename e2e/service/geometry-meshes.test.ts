import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  expectClosedOutward,
  expectSize,
  loadMesh,
  newMeshPath,
  partPoints,
  solveOnRollers,
} from '../support/generated-meshes';
import { connectAgent, startService } from '../support/service';

let service, agent;
beforeAll(async () => {
  service = await startService();
  agent = await connectAgent(service.home);
});
afterAll(() => service.stop());

async function create(kind, params, others = {}) {
  const path = others.path ?? newMeshPath();
  const reply = await agent.call('mdpa_create_geometry_mesh', { path, kind, params, ...others });
  expect(reply).toMatchObject({ valid: true, warnings: [] });
  const mesh = loadMesh(path);
  expectClosedOutward(mesh);
  return { ...reply, path, summary: reply.mesh, mesh };
}

const OCTAGON = 2 * Math.SQRT2;
const rings = { n_radial: 2, n_theta: 8 };
const ring = { r_inner: 1, r_outer: 2, ...rings };
const tube = { radius: 2, height: 3, n_z: 3, ...rings };

test.each([
  ['annulus', ring, 3 * OCTAGON, 24, 16, 'inner outer'],
  [
    'annulus',
    { ...ring, n_theta: 2, angle: 90, triangles: true },
    0.75 * OCTAGON,
    9,
    8,
    'inner outer start end',
  ],
  ['disc', { radius: 2, ...rings }, 4 * OCTAGON, 17, 24, 'boundary'],
  ['cylinder', tube, 12 * OCTAGON, 68, 72, 'lateral zmin zmax'],
  ['cylinder', { ...tube, inner_radius: 1 }, 9 * OCTAGON, 96, 48, 'inner outer lateral zmin zmax'],
])('%s %j has the measure of its facets', async (kind, params, measure, nodes, elements, parts) => {
  const { result, summary, path } = await create(kind, params);
  expect(result.measure).toBeCloseTo(measure, 12);
  expect(summary).toMatchObject({ num_nodes: nodes, num_elements: elements });
  expect(Object.keys(summary.sub_model_parts).join(' ')).toBe(`domain ${parts}`);
  expect((await agent.call('mdpa_validate', { path, deep: true })).kratos_read.read_ok).toBe(true);
});

test("a sphere's volume converges with the square of the divisions", async () => {
  const [coarse, fine] = [
    await create('sphere', { radius: 2, divisions: 6 }),
    await create('sphere', { radius: 2, divisions: 12 }),
  ];
  const error = ({ result }) => 1 - result.measure / ((4 / 3) * Math.PI * 8);
  expect(error(coarse) / error(fine)).toBeCloseTo(4, 0);
  for (const point of partPoints(fine.mesh, 'surface'))
    expect(Math.hypot(...point)).toBeCloseTo(2, 13);
});

test('a thick cylinder under pressure follows Lamé', async () => {
  const quarter = { r_inner: 1, r_outer: 2, n_radial: 8, n_theta: 16, angle: 90 };
  const write = (path) => create('annulus', quarter, { path });
  const { displacement } = await solveOnRollers(agent, write, { start: 1, end: 0 }, 'inner', -1e6);
  const lame = (r) => ((1.3 / 2.1e11) * 1e6 * (0.4 * r + 4 / r)) / 3;
  expect((await displacement([1, 0, 0]))[0] / lame(1)).toBeCloseTo(1, 2);
  expect((await displacement([0, 2, 0]))[1] / lame(2)).toBeCloseTo(1, 2);
});

const pairs = (...values) => values.flatMap((x, i) => (i % 2 ? [] : [[x, values[i + 1]]]));
const SQUARE = pairs(0, 0, 1, 0, 1, 1, 0, 1);
const HOLE = pairs(0.4, 0.4, 0.6, 0.4, 0.6, 0.6, 0.4, 0.6);

test.each([
  ['counter-clockwise', SQUARE, HOLE, 1],
  ['clockwise and closed', pairs(0, 0, 0, 1, 1, 1, 1, 0, 0, 0), HOLE.toReversed(), 0],
])('a polygon with a hole, %s', async (_name, vertices, hole, axis) => {
  const params = { vertices, holes: [hole], target_size: 0.05, smooth_iterations: 3 };
  const { mesh, result } = await create('polygon', params, {
    element_name: 'LaplacianElement2D3N',
  });
  expect(result.measure).toBeCloseTo(0.96, 12);
  expect(mesh.conditions[0].name).toBe('ThermalFace2D2N');
  expect(partPoints(mesh, 'side_0').map((point) => point[axis])).toEqual(Array(21).fill(0));
  expect(partPoints(mesh, 'hole_0')).toHaveLength(16);
  expectSize(mesh, 0.05);
});

test('each refinement of a polygon splits every triangle in four', async () => {
  const { summary } = await create('polygon', {
    vertices: pairs(0, 0, 1, 0, 0, 1),
    refinements: 3,
  });
  expect(summary.num_elements).toBe(64);
});

test('a polygon follows the least of its size field and sources', async () => {
  const size_sources = [{ segment: pairs(0.8, 0.3, 0.8, 0.7), size: 0.004, growth: 0.2 }];
  const params = { vertices: SQUARE, size_field: '0.02 + 0.1*x', size_sources, refinements: 1 };
  const { mesh } = await create('polygon', params);
  expectSize(mesh, 0.025, (x) => x < 0.1);
  expectSize(mesh, 0.005, (x, y) => Math.abs(x - 0.8) < 0.01 && Math.abs(y - 0.5) < 0.2);
  expectSize(mesh, 0.06, (x) => Math.abs(x - 0.4) < 0.05);
});

test.each([
  ['disc', { radius: 1, ...rings, n_teta: 3 }, /no param "n_teta".*n_theta/],
  ['disc', { radius: 1, n_radial: 1, n_theta: 2 }, /at least 3/],
  ['annulus', { ...ring, r_inner: 2 }, /not below/],
  ['sphere', { radius: 1, divisions: 1e6 }, /limit is 4000000/],
  ['cylinder', { ...tube, n_z: 1e9 }, /limit is 4000000/],
  ['polygon', { vertices: pairs(0, 0, 1, 1, 1, 0, 0, 1) }, /\(0.5, 0.5\), side 0 .* side 2/],
  ['polygon', { vertices: pairs(0, 0, 1, 0, 2, 0) }, /meets/],
  ['polygon', { vertices: pairs(0, 0, 1, 0, 1, 0, 0, 1) }, /\(1, 0\)/],
  ['polygon', { vertices: HOLE, holes: [SQUARE] }, /\(0, 0\), hole 0 lies outside/],
  ['polygon', { vertices: SQUARE, target_size: 1e-5 }, /more than 200000/],
  ['polygon', { vertices: SQUARE, size_field: '1e-6', max_elements: 1000 }, /more than 1000/],
  ['polygon', { vertices: SQUARE, size_field: 'x - 0.5' }, /-0.5 at \(0, 0\)/],
])('%s %j is refused', async (kind, params, cause) => {
  const path = newMeshPath();
  const { message, hint } = await agent.refusal('mdpa_create_geometry_mesh', {
    path,
    kind,
    params,
  });
  expect(`${message} ${hint}`).toMatch(cause);
  expect(existsSync(path)).toBe(false);
});
