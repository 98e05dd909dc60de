import { expect, test } from 'vitest';
import { prepareMesh } from '../../import/prepare';
import { MSH_PROPERTIES, SQUARE_2, SQUARE_4 } from '../../testing/msh-properties';
import { readMsh } from './read';

const read = (text) => readMsh(Buffer.from(text), 'a.msh');

test.each(MSH_PROPERTIES)('%s', (_, check) => check({ seed: 1, numRuns: 150 }));

test('a repeated element is one element in two parts, and names are made safe', () => {
  const { mesh, notes } = prepareMesh(read(SQUARE_2), {});
  expect([...mesh.elements[0].ids]).toEqual([1, 3]);
  const sizes = mesh.parts.map((part) => [part.name, part.elements.length, part.conditions.length]);
  expect(sizes).toEqual([
    ['domain', 2, 0],
    ['plate', 2, 0],
    ['surface_7', 1, 0],
    ['entrée_gauche', 0, 1],
  ]);
  expect(notes).toEqual([expect.stringContaining('"entrée gauche" is the part entrée_gauche')]);
});

test('a volume that Gmsh saved no cells of is found', () => {
  const text = SQUARE_4.replace('0 4 1 0', '0 4 1 1').replace(
    '$EndEntities',
    (end) => `3 0 0 0 1 1 1 0 0\n${end}`,
  );
  expect([read(SQUARE_4).unmeshed, read(text).unmeshed]).toEqual([[], ['volume_3']]);
});

test.each([
  [SQUARE_2, '1 1 10 20 30', '1 1 10 20', /line 19: this row has too few/],
  [SQUARE_2, '20 1 0 0', '20 1 0 0 0', /line 12: this row has too many/],
  [SQUARE_2, '20 1 0 0', '10 1 0 0', /line 12: node 10 is defined twice/],
  [SQUARE_2, '20 1 0 0', '20 0,5 0 0', /line 12: "0,5" has a decimal comma/],
  [SQUARE_2, '3 2 2', '3 21 2', /line 21: Gmsh element type 21/],
  [SQUARE_2, '$Elements\n4', '$Elements\n3', /line 21: expected \$EndElements/],
  [SQUARE_4, '4.1 0', '4 0', /line 2: version "4"/],
  [SQUARE_4, '$Entities', '$PartitionedEntities', /partitioned/],
  [SQUARE_4, /\d\n\$EndElements/, '9\n$EndElements', /line 43: element 1 uses node 9/],
])('fault %# is named with its line', (text, from, to, message) => {
  expect(() => read(text.replace(from, () => to))).toThrow(message);
});
