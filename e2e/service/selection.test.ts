import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BRACKET, writeBracket } from '../support/cad';
import { probe, runToEnd, useService } from '../support/fixtures';
import { buildCantilever } from '../support/reference-cases';
import { tempFolder } from '../support/service';

const workbench = useService();

async function writeTube() {
  const file = path.join(tempFolder(), 'tube.mdpa');
  const params = { radius: 2, inner_radius: 1, height: 3, n_radial: 2, n_theta: 48, n_z: 3 };
  await workbench.agent.call('mdpa_create_geometry_mesh', { path: file, kind: 'cylinder', params });
  return file;
}

test('one call selects a bore, and another makes it a part that undo takes back', async () => {
  const { agent } = workbench;
  const file = await writeTube();
  const before = readFileSync(file, 'utf8');
  const bore = { path: file, kind: 'faces', near: [0.9, 0, 1.4], grow: 'angle' };
  const girth = 48 * 2 * Math.sin(Math.PI / 48);
  const found = await agent.call('mdpa_select', { ...bore, limit: 100, offset: 100 });
  expect(found.measure).toEqual({ kind: 'area', value: expect.closeTo(3 * girth, 9) });
  expect([found.count, found.members.length, found.node_count]).toEqual([144, 44, 192]);
  const rim = await agent.call('mdpa_select', { ...bore, kind: 'edges', near: [1, 0, 3] });
  expect(rim.measure).toEqual({ kind: 'length', value: expect.closeTo(girth, 9) });

  const made = await agent.call('mdpa_create_part_from_selection', { ...bore, name: 'bore' });
  expect(made.valid).toBe(true);
  expect(made.mesh.sub_model_parts.bore).toMatchObject({ nodes: 192, conditions: 144 });
  await agent.call('history_undo', {});
  expect(readFileSync(file, 'utf8')).toBe(before);
});

test('the bore of a quadratic CAD mesh is the same by angle, by CAD face and by tag', async () => {
  const { agent } = workbench;
  const folder = tempFolder();
  const cad_file = await writeBracket(path.join(folder, 'bracket.step'));
  const output = path.join(folder, 'bracket.mdpa');
  const { mesh } = await agent.call('mesh_generate_gmsh', {
    output,
    kind: 'file',
    cad_file,
    size: 6,
    order: 2,
  });
  const scale = mesh.bounding_box.max[0] / BRACKET.size[0];
  const { centre, radius } = BRACKET.footBore;
  const near = [centre[0] + radius, centre[1], 5].map((each) => each * scale);
  const select = (args) => agent.call('mdpa_select', { path: output, kind: 'faces', ...args });
  const bore = await select({ near, grow: 'cad_face' });
  expect(bore.cad_faces).toHaveLength(1);
  expect(bore.measure.value / (2 * Math.PI * radius * BRACKET.thickness * scale ** 2)).toBeCloseTo(
    1,
    2,
  );
  expect(await select({ near, grow: 'angle', angle: 60 })).toEqual(bore);
  expect(await select({ cad_faces: bore.cad_faces })).toEqual(bore);
  const rims = await select({ kind: 'edges', cad_faces: bore.cad_faces });
  expect(rims.measure.value / (4 * Math.PI * radius * scale)).toBeCloseTo(1, 1);
});

test('a load on picked edges bends a beam as the generated conditions do', async () => {
  const { agent } = workbench;
  const folder = await buildCantilever(agent);
  const file = path.join(folder, 'mesh.mdpa');
  const tip = async () =>
    probe(agent, await runToEnd(agent, folder), 'DISPLACEMENT_Y', [1, 0.1, 0]);
  const expected = await tip();
  await agent.call('mdpa_delete_entities', {
    path: file,
    kind: 'condition',
    sub_model_part: 'right',
  });
  const end = { path: file, name: 'right', extend: true, kind: 'edges', near: [1, 0.1], angle: 20 };
  for (const created of [4, 0]) {
    const { result } = await agent.call('mdpa_create_part_from_selection', end);
    expect(result).toMatchObject({ conditions_created: created, conditions: 4 });
  }
  expect(expected).toBeCloseTo(-4.272e-4, 7);
  expect(await tip()).toBeCloseTo(expected, 12);
});

test('a selection that cannot be meant is refused, and the file stays as it was', async () => {
  const file = await writeTube();
  const before = readFileSync(file, 'utf8');
  const refused = async (args) => {
    const input = { path: file, name: 'picked', kind: 'faces', ...args };
    return (await workbench.agent.refusal('mdpa_create_part_from_selection', input)).type;
  };
  const near = [0, 0, 0];
  expect(await refused({})).toBe('NoSelection');
  expect(await refused({ near, name: 'zmin' })).toBe('PartExists');
  expect(await refused({ near, name: 'two words' })).toBe('InvalidName');
  expect(await refused({ near, condition_name: 'LineLoadCondition2D2N' })).toBe('InvalidArguments');
  expect(await refused({ selector: { sphere: { center: near, radius: 0.5 } } })).toBe(
    'EmptySelection',
  );
  for (const args of [
    { ids: [1] },
    { cad_faces: [1] },
    { near, ids: [1] },
    { node_lists: [[1, 2, 500]] },
  ]) {
    expect(await refused(args)).toBe('InvalidSelection');
  }
  expect(readFileSync(file, 'utf8')).toBe(before);
});
