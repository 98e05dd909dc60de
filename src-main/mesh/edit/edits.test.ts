import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { WorkbenchError } from '../../platform/errors';
import { writeMdpa } from '../formats/mdpa/write';
import { MEMBER_KINDS } from '../model';
import { findPart, membersOf } from '../query/parts';
import { EVERY_BLOCK, parseMesh, refusalOf, STRIP } from '../testing/samples';
import { setEntityData, setNodalData } from './data';
import { deleteTable, setPartData, setProperties, setTable } from './definitions';
import { addEntities, changeEntities, deleteEntities } from './entities';
import { extractPart } from './extract';
import { idsOf } from './members';
import { mergeMeshes } from './merge';
import { transformNodes } from './move';
import { addNodes, deleteNodes, moveNodes } from './nodes';
import { createPart, editPart } from './part-edits';
import { renumber } from './renumber';

const full = parseMesh(EVERY_BLOCK);
const strip = parseMesh(STRIP);
const textOf = (mesh) => writeMdpa(mesh).toString();
const idsIn = (mesh, path, kind) =>
  Array.from(membersOf(findPart(mesh, path), kind), (index) => idsOf(mesh, kind)[index]);

test('renumbering keeps the order of ids, and every reference follows', () => {
  const { mesh, result } = renumber(full, { start: 100 });
  const text = textOf(mesh);
  expect(result.nodes).toEqual({ first: 100, last: 103 });
  expect(text).toContain('101 1 101 102 103');
  expect(text).toContain('100 0.5 [0.25,0.75] 100 101 102');
  expect(text).toContain('101 1 293.15');
  expect(text).toContain('Begin GhostNodes 1\n100\n');
  expect(renumber(mesh, { start: 100 })).toMatchObject({ mesh, notes: [] });
});

test('a cascade needs leave, and reports all that it removes', () => {
  expect(refusalOf(() => deleteNodes(full, { node_ids: [5] })).message).toContain(
    '1 element, 1 condition, 1 constraint',
  );
  const { mesh, notes } = deleteNodes(full, { node_ids: [5], cascade: true });
  expect(notes[0]).toMatch(/1 of 1 constraints, 1 of 2 rows of TEMPERATURE, .*IS_RESTARTED/);
  expect(notes[1]).toContain('outer.inner (no elements or conditions)');
  expect(textOf(mesh)).toContain('INITIAL_STRAIN_VECTOR\n9 [2] (1,2)\nEnd');
});

test('a new type for some elements leaves their data and parts with them', () => {
  const options = { kind: 'element', ids: [1], new_type: 'Element2D4N', property_id: 3 };
  const marked = createPart(strip, { name: 'a', element_ids: [1] }).mesh;
  const valued = setEntityData(marked, { kind: 'elemental', variable: 'A', values: { 1: 7 } }).mesh;
  const mesh = parseMesh(textOf(changeEntities(valued, options).mesh));
  expect(textOf(mesh)).toMatch(/Element2D4N\n1 3 1 2 5 4\n.*ElementalData A\n1 7\n/s);
  expect(idsIn(mesh, 'a', 'elements')).toEqual([1]);
});

describe('parts', () => {
  test('ancestors gain members, and entities bring their nodes', () => {
    const { mesh } = createPart(strip, { name: 'tip.a', element_ids: [1] });
    expect([...findPart(mesh, 'tip').elements]).toEqual([0]);
    expect(idsIn(mesh, 'tip.a', 'nodes')).toEqual([1, 2, 4, 5]);
  });

  test('removal reaches children, and what stands on the nodes', () => {
    const { mesh, result } = editPart(full, { name: 'outer', action: 'remove', node_ids: [5] });
    expect(result).toMatchObject({ nodes: 1, elements: 1, conditions: 1, constraints: 1 });
    expect(idsIn(mesh, 'outer.inner', 'nodes')).toEqual([20]);
    expect(mesh.elements).toEqual(full.elements);
  });

  test.each([{ action: 'delete' }, { action: 'remove', element_ids: [4] }])(
    '%j on a child takes nothing from its parent',
    (options) => {
      const { mesh } = editPart(full, { name: 'outer.inner', ...options });
      expect(idsIn(mesh, 'outer', 'elements')).toEqual([4]);
    },
  );
});

test('new nodal values replace old ones, and come after those of the whole vector', () => {
  const set = (mesh, variable, value) =>
    setNodalData(mesh, { variable, value, node_ids: [20] }).mesh;
  const mesh = set(set(set(full, 'DISPLACEMENT_X', 9), 'DISPLACEMENT', [4, 5, 6]), 'BOUNDARY', 0);
  expect(textOf(mesh)).toMatch(
    /BOUNDARY\n10\nEnd.*_X\n20 0 9\n.*DISPLACEMENT\n20 0 \[3\] \(4,5,6\)/s,
  );
  expect(textOf(mesh)).not.toContain('(1,2,3)\n');
});

const LINE = { kind: 'condition', entity_type: 'LineCondition2D2N' };

test.each([
  [addNodes, { coordinates: [[0, 0]], ids: [5] }, 'id 5 is taken'],
  [moveNodes, { node_ids: [5, 10], coordinates: [[0, 0]] }, '1 points for 2 nodes'],
  [moveNodes, { node_ids: [5], selector: { all: true }, offset: [1, 0] }, 'Exactly one'],
  [deleteNodes, { selector: { expression: '1' } }, 'holds no nodes'],
  [addEntities, { ...LINE, entities: [{ nodes: [5, 5] }] }, '2 different nodes'],
  [addEntities, { ...LINE, entities: [{ nodes: [5, 6] }] }, 'no node 6'],
  [deleteEntities, { kind: 'geometry', sub_model_part: 'outer.inner' }, 'holds no geometries'],
  [changeEntities, { kind: 'element', ids: [4], new_type: 'Element2D4N' }, '3-node triangle'],
  [createPart, { name: 'outer' }, 'already exists'],
  [createPart, { name: 'outre.a' }, 'no sub model part outre'],
  [createPart, { name: 'a', node_ids: [] }, 'holds no members'],
  [editPart, { name: 'outer', action: 'delete', node_ids: [5] }, 'takes no node_ids'],
  [setNodalData, { variable: 'TEMPERATURE', value: [1], node_ids: [20] }, 'numbers and vectors'],
  [setNodalData, { variable: 'A', value: [1], node_ids: [20], fixed: true }, 'cannot fix'],
  [setProperties, { property_id: 1, values: { DENSITY: '7,85' } }, 'no value for DENSITY'],
  [setProperties, { property_id: 1, values: { A: '[3](1,2)' } }, 'no value for A'],
  [setProperties, { property_id: 1, values: { A: [[1], [2, 3]] } }, 'no value for A'],
  [setProperties, { property_id: 1, remove: ['DENSTY'] }, 'has no DENSTY'],
  [
    setTable,
    {
      table_id: 1,
      x_variable: 'A',
      y_variable: 'B',
      rows: [
        [1, 1],
        [0, 0],
      ],
    },
    'rise',
  ],
  [deleteTable, { table_id: 7 }, 'in use by outer'],
  [setPartData, { name: 'outer', tables: [8] }, 'no table 8'],
  [renumber, { start: 2 ** 31 - 2 }, 'is over'],
])('%o refuses %j', (edit, options, message) => {
  expect(refusalOf(() => edit(full, options)).message).toContain(message);
});

const id = fc.constantFrom(1, 2, 3, 4, 5, 9, 10, 20);
const ids = fc.uniqueArray(id, { minLength: 1, maxLength: 2 });
const hostile = fc
  .array(fc.constantFrom(...'a 1 . / * End Begin [1] (2) é'.split(' '), ' ', '\n', '\0'), {
    maxLength: 4,
  })
  .map((pieces) => pieces.join(''));
const orHostile = (...words) => fc.oneof(fc.constantFrom(...words), hostile);
const name = orHostile('outer', 'outer.inner', 'outer.b', 'c');
const variable = orHostile('TEMPERATURE', 'BOUNDARY', 'IDENTIFIER', 'DISPLACEMENT');
const value = fc.oneof(fc.nat(1), fc.boolean(), fc.array(fc.nat(3), { maxLength: 3 }), hostile);
const kind = fc.constantFrom('element', 'condition', 'geometry');
const type = orHostile('Element2D3N', 'Line2D2', 'Other');
const step = (edit, fields, fixed = {}) =>
  fc.record(fields).map((options) => [edit, { ...options, ...fixed }]);

const anyStep = fc.oneof(
  step(addNodes, { sub_model_part: name }, { coordinates: [[1, 2, 3]] }),
  step(moveNodes, { node_ids: ids }, { offset: [0.1, 0] }),
  step(deleteNodes, { node_ids: ids }, { cascade: true }),
  step(addEntities, { kind, entity_type: type, entities: ids.map((nodes) => [{ nodes }]) }),
  step(deleteEntities, { kind, ids }),
  step(changeEntities, { kind, ids, new_type: type }),
  step(createPart, { name, node_ids: ids }, { include: ['element'], exist_ok: true }),
  step(editPart, { name, node_ids: ids, action: fc.constantFrom('add', 'remove') }),
  step(editPart, { name, new_name: name }, { action: 'rename' }),
  step(editPart, { name }, { action: 'delete' }),
  step(transformNodes, {}, { operation: 'mirror', normal: [1, 2] }),
  step(renumber, { start: id }),
  step(extractPart, { sub_model_part: name }),
  step((mesh, { tolerance }) => mergeMeshes(mesh, mesh, tolerance), {
    tolerance: fc.option(fc.nat(1)),
  }),
  step(setNodalData, { variable, value, node_ids: ids, fixed: fc.boolean() }),
  step(setEntityData, { variable, values: fc.record({ 4: value }) }, { kind: 'elemental' }),
  step(setProperties, { property_id: id, values: fc.dictionary(variable, value, { maxKeys: 2 }) }),
  step(setPartData, { name, data: fc.dictionary(variable, value, { maxKeys: 2 }) }),
  step(setTable, { table_id: id, x_variable: variable, y_variable: variable }, { rows: [[0, 1]] }),
);

function attempt(edit, mesh, options) {
  try {
    return edit(mesh, options).mesh;
  } catch (error) {
    if (error instanceof WorkbenchError) return mesh;
    throw error;
  }
}

test('any edits leave their input alone, and give a mesh that reads back as it is', () => {
  fc.assert(
    fc.property(fc.array(anyStep, { minLength: 4, maxLength: 12 }), (steps) => {
      let mesh = parseMesh(EVERY_BLOCK.replaceAll('2000000000', '3'));
      for (const [edit, options] of steps) {
        const before = textOf(mesh);
        const edited = attempt(edit, mesh, options);
        expect(textOf(mesh)).toBe(before);
        mesh = edited;
      }
      const read = parseMesh(textOf(mesh));
      expect(read).toEqual(mesh);
      for (const member of MEMBER_KINDS) {
        expect(new Set(idsOf(read, member)).size).toBe(idsOf(mesh, member).length);
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});
