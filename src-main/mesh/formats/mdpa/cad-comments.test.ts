import fc from 'fast-check';
import { expect, test } from 'vitest';
import { structuredMesh } from '../../generate/structured';
import { readMdpa } from './read';
import { writeMdpa } from './write';

const plain = structuredMesh({
  kind: 'box',
  size: [1, 2, 3],
  divisions: [3, 3, 3],
  triangles: true,
});
const cad = {
  recipe: { name: 'équerre\nBegin Nodes */' },
  placement: [0.001, 0, 0, 0, 0, 0.001, 0, 0, 0, 0, 0.001, 0.1],
  cells: plain.conditions.map(({ cell, connectivity }, i) => ({ tag: i + 1, cell, connectivity })),
};
const text = writeMdpa({ ...plain, cad }).toString();
const read = (content) => readMdpa(Buffer.from(content), 'mesh.mdpa').mesh;

test('the origin survives writing, a BOM, CRLF and blocks added by hand', () => {
  expect(read(text).cad).toEqual(cad);
  expect(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`).cad).toEqual(cad);
  expect(read(`${text}Begin Properties 7\nEnd Properties\n`).cad).toEqual(cad);
});

test('a node moved by another program, or a later version, leaves an ordinary mesh', () => {
  expect(read(text.replace('\n1 0 0 0\n', '\n1 0 0 0.01\n')).cad).toBeUndefined();
  expect(read(text.replace('cad 1 ', 'cad 2 ')).cad).toBeUndefined();
});

test('damaged comments never give another origin or another mesh', () => {
  const places = [...text.matchAll(/(?<=^\/\/.*)./gm)].map(({ index }) => index);
  const clean = read(writeMdpa(plain));
  const damage = (place, put) => {
    const { cad: found, ...rest } = read(text.slice(0, place) + put + text.slice(place + 1));
    expect([undefined, cad]).toContainEqual(found);
    expect(rest).toEqual(clean);
  };
  fc.assert(
    fc.property(
      fc.constantFrom(...places),
      fc.constantFrom('', '7', ' ', 'x', '99999999999'),
      damage,
    ),
    { seed: 1, numRuns: 150 },
  );
});
