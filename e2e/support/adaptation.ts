import path from 'node:path';
import { expect } from 'vitest';
import { writeCad } from './cad';
import { emptyCase } from './condition-cases';
import { plateFromCad } from './mesh-studies';
import { tempFolder } from './service';

export const CANTILEVER = { preset: 'loaded-cantilever' };
/** By series, for a unit source and conductivity, with the boundary at zero. */
export const HEATED = {
  2: { centre: 0.0736713533, mean: 0.0351442537 },
  3: { centre: 0.0562128298, mean: 0.0201685003 },
};

export async function resultOf(agent, request) {
  const job = await agent.call('run_simulation', { ...request, wait_seconds: 280 });
  expect(job.outcome, job.log_tail ?? job.summary).toBe('converged');
  return agent.call('get_job_result', { job_id: job.job_id });
}

export const adapt = (agent, source, adapt_output, adapt_tolerance, more = {}) =>
  resultOf(agent, { ...source, adapt_output, adapt_tolerance, ...more });

/** The claim itself: the true error is within the bound, and the bound within the tolerance. */
export function expectMet({ adaptation, outputs }, exact) {
  expect(adaptation.met, JSON.stringify(adaptation)).toBe(true);
  const error = Math.abs(outputs[adaptation.output] / exact - 1);
  expect(error, JSON.stringify(adaptation.history)).toBeLessThan(adaptation.error_bound);
  expect(adaptation.error_bound).toBeLessThanOrEqual(adaptation.tolerance);
  return error;
}

/** The outputs on a uniform quadratic mesh, with no adaptation. */
export async function fineCantilever(agent, rows) {
  const overrides = { divisions: [10 * rows, rows] };
  const { case_dir } = await agent.call('create_project', {
    ...CANTILEVER,
    overrides,
    directory: tempFolder(),
  });
  await agent.call('mdpa_convert_cells', {
    path: path.join(case_dir, 'mesh.mdpa'),
    mode: 'linear_to_quadratic',
  });
  return (await resultOf(agent, { case_dir, of: ['tip_deflection', 'compliance'] })).outputs;
}

export async function declared(agent, { case_dir }, outputs) {
  await agent.call('case_declare', { case_dir, outputs });
  return { case_dir };
}

export async function heatedBlock(agent, dimension) {
  const filled = (value) => Array.from({ length: dimension }, () => value);
  const element_name = dimension === 2 ? 'Element2D3N' : 'Element3D4N';
  const mesh = { size: filled(1), divisions: filled(4), triangles: true, element_name };
  const overrides = { conductivity: 1 };
  const model = await emptyCase(agent, 'thermal_stationary', mesh, { overrides });
  await model.add('volume_heat_source', 'domain', { value: 1 });
  const sides = dimension === 2 ? 'left right top bottom' : 'xmin xmax ymin ymax zmin zmax';
  for (const side of sides.split(' ')) await model.add('fix_temperature', side, { value: 0 });
  return declared(agent, model, {
    centre: { kind: 'point', variable: 'TEMPERATURE', point: filled(0.5) },
    mean: { kind: 'mean_temperature' },
  });
}

const RING = 'occ.cut([(2, occ.addDisk(0, 0, 0, 2, 2))], [(2, occ.addDisk(0, 0, 0, 1, 1))])';

/** From CAD, with radii 1 and 2. Its mass depends on the shape alone. */
export async function steelRing(agent) {
  const model = await plateFromCad(agent, { script: RING, size: 0.7 });
  await model.add('clamp', 'edge_1');
  await model.add('line_load', 'edge_2', { modulus: 1000, direction: [1, 0, 0] });
  return declared(agent, model, { mass: { kind: 'mass' } });
}

/** The same ring, one degree warmer inside. */
export async function warmRing(agent) {
  const grid = { size: [1, 1], divisions: [1, 1], triangles: true, element_name: 'Element2D3N' };
  const overrides = { conductivity: 1, boundary_parts: ['edge_1', 'edge_2'] };
  const model = await emptyCase(agent, 'thermal_stationary', grid, { overrides });
  await agent.call('mesh_generate_gmsh', {
    output: model.meshFile,
    overwrite: true,
    kind: 'file',
    cad_file: await writeCad(path.join(model.case_dir, 'ring.brep'), RING),
    dim: 2,
    order: 1,
    size: 0.7,
    physics: 'thermal',
    length_unit: 'm',
  });
  await model.add('fix_temperature', 'edge_1', { value: 0 });
  await model.add('fix_temperature', 'edge_2', { value: 1 });
  return declared(agent, model, { mean: { kind: 'mean_temperature' } });
}

/** A steel block, clamped at one end and pressed from above. */
export async function pressedBlock(agent, divisions, triangles) {
  const model = await emptyCase(agent, 'structural_static', {
    size: [4, 1, 1],
    divisions,
    triangles,
  });
  await model.add('clamp', 'xmin');
  await model.add('pressure', 'zmax', { value: 1e6 });
  const tip = { kind: 'point', variable: 'DISPLACEMENT_Z', point: [4, 0, 0] };
  return { model, source: await declared(agent, model, { tip }) };
}
