import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { askKratos } from '../../src-main/mesh/testing/kratos-script';
import { EVERY_BLOCK, STRIP } from '../../src-main/mesh/testing/samples';
import { runToEnd, probe, useService } from '../support/fixtures';
import { buildCantilever, CANTILEVER_TIP } from '../support/reference-cases';
import { SHARED, tempFolder } from '../support/service';

const workbench = useService();
const call = (tool, args) => workbench.agent.call(tool, args);

function meshFile(text) {
  const file = path.join(tempFolder(), 'mesh.mdpa');
  writeFileSync(file, text);
  return file;
}

const RIGHT = { plane: { point: [1, 0, 0], normal: [1, 0, 0] } };
const WITH_TABLE = `// by hand\r\nBegin Table 2 TIME PRESSURE\n0 1\nEnd Table\n${STRIP}`;

// prettier-ignore
const EDITS = [
  ['add_nodes', { coordinates: [[2, 3]], sub_model_part: 'tip' }, { node_ids: [7] }, '7 2 3 0\n'],
  ['move_nodes', { node_ids: [6, 3], coordinates: [[2, 1], [3, 0]] }, { moved: 2 }, '3 3 0 0\n'],
  ['delete_nodes', { node_ids: [1], cascade: true }, { nodes: 1, element: 1 }, '2D4N\n2 1 2 3 6 5\nEnd'],
  ['add_entities', { kind: 'condition', entity_type: 'LineLoadCondition2D2N', entities: [{ nodes: [4, 1] }] }, { ids: [2] }, '1 1 3 6\n2 1 4 1\n'],
  ['delete_entities', { kind: 'element', ids: [2] }, { deleted: 1 }, '1 1 1 2 5 4\nEnd'],
  ['set_entity_properties', { kind: 'condition', sub_model_part: 'tip', property_id: 4, new_type: 'LineCondition2D2N' }, { changed: 1 }, 'LineCondition2D2N\n1 4 3 6'],
  ['create_sub_model_part', { name: 'tip.end', selector: RIGHT, include: ['condition'] }, { part: 'tip.end', nodes: 2, elements: 0, conditions: 1 }, '  Begin SubModelPart end'],
  ['edit_sub_model_part', { name: 'tip', action: 'rename', new_name: 'Träger' }, { renamed_to: 'Träger' }, 'SubModelPart Träger'],
  ['transform', { operation: 'mirror', normal: [1, 0, 0] }, { nodes: 6, reoriented_entities: 3 }, '1 1 1 4 5 2\n'],
  ['renumber', { start: 11 }, { nodes: { first: 11, last: 16 } }, '11 1 13 16\n'],
  ['set_properties', { property_id: 1, values: { DENSITY: 2 }, model_part_data: { TIME: '1e-3' } }, { properties: { 1: { DENSITY: '2' } } }, 'TIME 0.001'],
  ['set_nodal_data', { variable: 'TEMPERATURE', value: 20, selector: RIGHT, fixed: true }, { set: 2 }, '3 1 20\n6 1 20\n'],
  ['set_elemental_data', { kind: 'elemental', variable: 'VELOCITY', values: { 2: '[3](1,0,0)' } }, { updated: 1, removed: 0 }, '2 [3] (1,0,0)'],
  ['set_table', { table_id: 2, x_variable: 'TIME', y_variable: 'DENSITY', rows: [[0, 5]] }, { table: 2, rows: 1 }, 'Table 2 TIME DENSITY\n  0 5\n'],
  ['delete_table', { table_id: 2 }, { deleted: 2 }, /^Begin Properties/],
  ['set_sub_model_part_data', { name: 'tip', data: { PRESSURE: 3 }, tables: [2] }, { part: 'tip', tables: [2], properties: [] }, 'PRESSURE 3'],
];

test.each(EDITS)(
  'mdpa_%s edits, Kratos reads it, and undo restores every byte',
  async (tool, args, result, written) => {
    const file = meshFile(WITH_TABLE);
    const reply = await call(`mdpa_${tool}`, { path: file, ...args });
    expect(reply).toMatchObject({ written_to: file, in_place: true, valid: true, result });
    expect(readFileSync(file, 'utf8')).toMatch(written);
    const { kratos_read, issues } = await call('mdpa_validate', { path: file, deep: true });
    expect([kratos_read.read_ok, issues]).toEqual([true, []]);
    await call('history_undo');
    expect(readFileSync(file, 'utf8')).toBe(WITH_TABLE);
  },
);

test('extract and merge write another file, which undo removes', async () => {
  const file = meshFile(STRIP);
  const [output, other] = ['out', 'other'].map((name) =>
    file.replace(/mesh\.mdpa$/, `${name}.mdpa`),
  );
  const tip = await call('mdpa_extract', { path: file, sub_model_part: 'tip', output });
  expect(tip).toMatchObject({ in_place: false, mesh: { num_nodes: 2, num_conditions: 1 } });
  const merge = { path: file, other, output, merge_tolerance: 1e-6 };
  await call('mdpa_transform', { path: file, operation: 'mirror', normal: [1, 0], output: other });
  expect((await workbench.agent.refusal('mdpa_merge', merge)).type).toBe('AlreadyExists');
  expect(await call('mdpa_merge', { ...merge, overwrite: true })).toMatchObject({
    result: { node_offset: 6, element_offset: 2, merge: { merged: 2, degenerate_entities: 0 } },
    mesh: { num_nodes: 10, sub_model_parts: { tip: { conditions: 2 } } },
    warnings: [],
  });
  for (let edit = 0; edit < 3; edit++) await call('history_undo');
  expect([existsSync(output), readFileSync(file, 'utf8')]).toEqual([false, STRIP]);
});

test('a refused edit writes nothing', async () => {
  const file = meshFile(STRIP);
  const create = (args) =>
    workbench.agent.refusal('mdpa_create_sub_model_part', { path: file, ...args });
  expect((await create({ name: 'a', selector: { expression: 'x + 1' } })).type).toBe(
    'EmptySelection',
  );
  expect((await create({ name: 'a\nEnd SubModelPart', node_ids: [1] })).type).toBe('InvalidName');
  expect((await create({ name: 'a', selector: { cylinder: {} } })).message).toContain('cylinder');
  const ontoItself = { path: file, sub_model_part: 'tip', output: file };
  expect((await workbench.agent.refusal('mdpa_extract', ontoItself)).type).toBe('AlreadyExists');
  expect(readFileSync(file, 'utf8')).toBe(STRIP);
});

test('the readers list entities, selected nodes and data', async () => {
  const file = meshFile(EVERY_BLOCK);
  expect(
    await call('mdpa_get_entities', { path: file, limit: 1, entity_type: 'Element2D3N' }),
  ).toMatchObject({
    count: 2,
    truncated: true,
    entities: [{ id: 4, type: 'Element2D3N', nodes: [20, 5, 2000000000], property_id: 1 }],
  });
  expect(
    await call('mdpa_select_nodes', { path: file, selector: { expression: '1 - y' } }),
  ).toMatchObject({
    node_ids: [5, 2000000000],
    bounding_box: { min: [0, 1, 0], max: [1, 1, 0] },
  });
  expect(await call('mdpa_get_data_blocks', { path: file })).toMatchObject({
    tables: { 7: { x_variable: 'TIME', y_variable: 'TEMPERATURE', rows: 2 } },
    nodal_flags: { BOUNDARY: 2 },
    sub_model_part_data: { outer: { data: { PRESSURE: '3' }, tables: [7], properties: [1] } },
    skipped_blocks: [],
  });
});

test('Kratos finds every block of both meshes after a merge', async () => {
  const text = EVERY_BLOCK.replaceAll('2000000000', '30');
  const [file, other] = [meshFile(text), meshFile(text.replace('DENSITY 7850', 'DENSITY 2700'))];
  await call('mdpa_merge', { path: file, other, output: file, overwrite: true });
  const found = await askKratos(
    path.dirname(file),
    `
part = read("mesh")
outer = part.GetSubModelPart("outer")
answer = [[e.Properties[Kratos.DENSITY] for e in part.Elements], outer.NumberOfGeometries(),
    outer.NumberOfMasterSlaveConstraints(), part.Nodes[40].GetSolutionStepValue(Kratos.TEMPERATURE)]`,
  );
  expect(found).toEqual([[7850, 7850, 2700, 2700], 2, 2, 293.15]);
});

test('a mirrored and renumbered cantilever bends as the original does', async () => {
  const case_dir = await buildCantilever(workbench.agent);
  const file = path.join(case_dir, 'mesh.mdpa');
  await call('mdpa_transform', { path: file, operation: 'mirror', normal: [1, 0, 0] });
  await call('mdpa_renumber', { path: file, start: 1000 });
  const job = await runToEnd(workbench.agent, case_dir);
  const [, deflection] = await probe(workbench.agent, job, 'DISPLACEMENT', { point: [-1, 0.1, 0] });
  expect(deflection / CANTILEVER_TIP.deflection).toBeCloseTo(1, 3);
});

const TIED = path.join(SHARED, 'bad-input/meshes/geometries-and-constraints.mdpa');

test.runIf(existsSync(TIED))('geometries and constraints last through edits', async () => {
  const file = meshFile('');
  copyFileSync(TIED, file);
  await call('mdpa_delete_nodes', { path: file, node_ids: [1], cascade: true });
  await call('mdpa_renumber', { path: file });
  const { mesh, warnings } = await call('mdpa_transform', {
    path: file,
    operation: 'rotate',
    angle: 90,
  });
  expect(mesh.sub_model_parts).toMatchObject({
    tie: { constraints: 1 },
    upper_edge: { geometries: 2 },
  });
  expect(warnings[0]).toContain('constraints on DISPLACEMENT_Y');
  expect(readFileSync(file, 'utf8')).toMatch(/Line2D2\n1 5 6\n2 6 7\n.*1 0 \[1\] 9 4\n/s);
  expect((await call('mdpa_validate', { path: file, deep: true })).kratos_read.read_ok).toBe(true);
});
