import { expect, test } from 'vitest';
import { CELLS } from '../cell-types';
import { readAbaqus } from '../formats/abaqus/read';
import { prepareMesh } from './prepare';

const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];

function raw(xyz, ...blocks) {
  return {
    nodes: { ids: new Uint32Array(), coordinates: Float64Array.from(xyz) },
    blocks: blocks.map(([cell, nodes, ...groups]) => {
      return { cell: CELLS[cell], connectivity: Uint32Array.from(nodes), groups, entityTag: 1 };
    }),
    nodeSets: new Map(),
  };
}

test('inverted cells and inward edges are turned over, and named', () => {
  const given = raw(SQUARE, ['triangle3', [0, 1, 2, 0, 3, 2]], ['line2', [0, 1, 2, 1], 'rim']);
  const { mesh, notes } = prepareMesh(given, { length_unit: 'in', units: 'mm-N-t-s' });
  expect([...mesh.elements[0].connectivity]).toEqual([0, 1, 2, 0, 2, 3]);
  expect([...mesh.conditions[0].connectivity]).toEqual([0, 1, 1, 2]);
  expect(mesh.nodes.coordinates[3]).toBe(25.4);
  expect(notes).toEqual([
    'Element 2 was inverted and is repaired.',
    'Condition 2 was facing inward and is repaired.',
  ]);
});

test('a shell follows most of its cells', () => {
  const given = raw([...SQUARE, 0.5, 0.5, 1], ['triangle3', [0, 4, 1, 1, 2, 4, 2, 3, 4, 3, 0, 4]]);
  const { mesh, result } = prepareMesh(given, { physics: 'structural' });
  expect([...mesh.elements[0].connectivity]).toEqual([0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4]);
  expect(result.repairs.reversed_shells).toBe(1);
});

test('a mesh in another plane is a shell, or is moved for a plane problem', () => {
  const given = raw([0, 5, 0, 2, 5, 0, 0, 5, 3], ['triangle3', [0, 1, 2]]);
  expect(prepareMesh(given, { physics: 'structural' }).mesh.elements[0].name).toMatch(/^Shell/);
  const { mesh } = prepareMesh(given, { physics: 'thermal', cad: { recipe: {} } });
  expect([...mesh.nodes.coordinates]).toEqual([0, 0, 0, 2, 0, 0, 0, 3, 0]);
  expect(mesh.cad.placement).toEqual([1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 5]);
});

test("a solver's limits are said, and a type of another shape is refused", () => {
  const given = raw(SQUARE, ['quadrilateral4', [0, 1, 2, 3]]);
  expect(prepareMesh(given, { physics: 'fluid' }).notes.join()).toMatch(/4-node quadrilateral/);
  expect(() => prepareMesh(given, { element_name: 'Element2D3N' })).toThrow(/3-node triangle/);
});

const DECK = `*Part, name=P
*Node
1, 0, 0, 0
2, 1, 0, 0
3, 1, 1, 0
4, 0, 1, 0
5, 0, 0, 1
6, 1, 0, 1
7, 1, 1, 1
8, 0, 1, 1
*Element, type=C3D8R,
 elset=Block
9, 1, 2, 3, 4,
5, 6, 7, 8
*End Part
*Instance, name=P-1, part=P
*End Instance
*Nset, nset=Block, instance=P-1, generate
1, 4, 1
*Elset, elset=_faces, internal
P-1.block,
${[1, 2, 3, 4, 5, 6].map((face) => `*Surface, name=s${face}\n_faces, S${face}`).join('\n')}
`;

const readDeck = (text) => readAbaqus(Buffer.from(text), 'a.inp', () => Buffer.alloc(0));

test("Abaqus' sets and surfaces become parts, with its numbering of faces", () => {
  const { mesh, result } = prepareMesh(readDeck(DECK), {});
  const parts = mesh.parts.map(({ name, nodes }) => [name, nodes.map((n) => n + 1).join('')]);
  expect(Object.fromEntries(parts)).toEqual({
    domain: '12345678',
    Block: '12345678',
    Block_nodes: '1234',
    s1: '1234',
    s2: '5678',
    s3: '1256',
    s4: '2367',
    s5: '3478',
    s6: '1458',
  });
  expect(result.repairs.inward_conditions).toBe(0);
});

test('a set of the assembly stays apart from one of the part with its name', () => {
  const { nodeSets } = readDeck(DECK.replace('*End Part', '*Nset, nset=Block\n8\n*End Part'));
  expect([...nodeSets].map(([name, nodes]) => `${name} ${nodes}`)).toEqual([
    'Block_of_part 7',
    'Block 0,1,2,3',
  ]);
});

test.each([
  ['*End Instance', '1., 0., 0.\n*End Instance', /line 16: \*INSTANCE makes or moves/],
  ['C3D8R', 'GK3D8', /line 12: the element type "GK3D8"/],
  ['5, 6, 7, 8\n', '', /line 13: the element lacks its last nodes/],
  ['2, 1, 0, 0', '2, 1,5, 0, 0', /line 4: node 2 has 4 coordinates/],
])('an Abaqus file that would be misread is refused: %#', (from, to, message) => {
  expect(() => readDeck(DECK.replace(from, to))).toThrow(message);
});
