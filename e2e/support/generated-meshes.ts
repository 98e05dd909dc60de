import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { readMdpa } from '../../src-main/mesh/formats/mdpa/read';
import { findPart, membersOf } from '../../src-main/mesh/query/parts';
import { freeSides, orientOutward } from '../../src-main/mesh/query/sides';
import { editJson } from './reference-cases';
import { tempFolder } from './service';

export const newMeshPath = () => path.join(tempFolder('mesh'), 'mesh.mdpa');
export const loadMesh = (file) => readMdpa(readFileSync(file), file).mesh;
export const pointOf = (mesh, node) => [...mesh.nodes.coordinates.subarray(3 * node, 3 * node + 3)];

export function partPoints(mesh, part) {
  return Array.from(membersOf(findPart(mesh, part), 'nodes'), (node) => pointOf(mesh, node));
}

/** Each element's corners, centre and mean edge length. */
export function elementsOf(mesh) {
  return mesh.elements.flatMap(({ ids, cell, connectivity }) =>
    Array.from(ids, (_, row) => {
      const nodes = connectivity.subarray(row * cell.nodeCount, (row + 1) * cell.nodeCount);
      const corners = Array.from(nodes, (node) => pointOf(mesh, node));
      const lengths = cell.edges.map(([a, b]) =>
        Math.hypot(...corners[a].map((value, axis) => value - corners[b][axis])),
      );
      const centre = [0, 1, 2].map((axis) => mean(corners.map((corner) => corner[axis])));
      return { corners, centre, size: mean(lengths) };
    }),
  );
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Of the elements whose centres pass the test, as a share of `wanted`. */
export function expectSize(mesh, wanted, isWithin = () => true) {
  const sizes = elementsOf(mesh).flatMap(({ centre, size }) => (isWithin(...centre) ? size : []));
  expect(mean(sizes) / wanted).toBeGreaterThan(0.7);
  expect(mean(sizes) / wanted).toBeLessThan(1.4);
}

export function expectClosedOutward(mesh) {
  const count = (blocks) => blocks.reduce((sum, block) => sum + block.connectivity.length, 0);
  expect(count(mesh.conditions)).toBe(count(freeSides(mesh)));
  expect(orientOutward(mesh).flipped).toBe(0);
}

/** Solves steel in plane strain under a pressure. `rollers` maps parts to the axis that they hold. */
export async function solveOnRollers(agent, writeMesh, rollers, loaded, value) {
  const case_dir = tempFolder('rollers');
  await agent.call('create_project', { directory: case_dir, template: 'structural_static' });
  await writeMesh(path.join(case_dir, 'mesh.mdpa'));
  await agent.call('add_boundary_condition', {
    parameters_file: path.join(case_dir, 'ProjectParameters.json'),
    kind: 'pressure_load',
    model_part: `Structure.${loaded}`,
    value,
  });
  editJson(case_dir, ({ processes }) => {
    const [held] = processes.constraints_process_list;
    processes.constraints_process_list = Object.entries(rollers).map(([part, axis]) => ({
      ...held,
      Parameters: {
        ...held.Parameters,
        model_part_name: `Structure.${part}`,
        constrained: [0, 1, 2].map((other) => other === axis),
      },
    }));
  });
  const { job_id, state } = await agent.call('run_simulation', { case_dir, wait_seconds: 120 });
  expect(state).toBe('succeeded');
  const displacement = async (point) =>
    (await agent.call('results_probe', { job_id, variable: 'DISPLACEMENT', point })).value;
  return { case_dir, displacement };
}
