import fc from 'fast-check';
import { expect } from 'vitest';
import { WorkbenchError } from '../../platform/errors';
import { toExported } from '../formats/exported';
import { readMsh } from '../formats/msh/read';
import { mshLines } from '../formats/msh/write';
import { structuredMesh } from '../generate/structured';
import { prepareMesh } from '../import/prepare';
import type { Mesh } from '../model';
import { damaged } from './damage';

const square = () => structuredMesh({ kind: 'rectangle', size: [1, 1], divisions: [1, 1] });
const mshText = (mesh: Mesh) => `${[...mshLines(toExported(mesh, () => true))].join('\n')}\n`;

export const SQUARE_4 = mshText(square());

/** Triangle 1 is in two groups, and so is written twice. */
export const SQUARE_2 = `$MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
2
1 1 "entrée gauche"
2 1 "plate"
$EndPhysicalNames
$Nodes
4
10 0 0 0
20 1 0 0
30 1 1 0
4000000000 0 1 0
$EndNodes
$Elements
4
5 1 2 -1 4 4000000000 10
1 2 2 1 1 10 20 30
2 2 4 7 1 1 -2 10 20 30
3 2 2 1 1 10 30 4000000000
$EndElements
`;

const ints = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
const point = (id: number, ...xyz: number[]) => [
  ints(id),
  Buffer.from(Float64Array.from(xyz).buffer),
];
const BINARY_TRIANGLE = Buffer.concat(
  [
    ['$MeshFormat\n2.2 1 8\n', ints(1), '\n$EndMeshFormat\n$Nodes\n3\n'],
    [...point(1, 0, 0, 0), ...point(2, 1, 0, 0), ...point(3, 0, 1, 0)],
    ['\n$EndNodes\n$Elements\n1\n', ints(2, 1, 2, 1, 1, 1, 1, 2, 3), '\n$EndElements\n'],
  ]
    .flat()
    .map((piece) => Buffer.from(piece)),
);

const SAMPLES = [Buffer.from(SQUARE_4), Buffer.from(SQUARE_2), BINARY_TRIANGLE];
const read = (bytes: string | Buffer) => readMsh(Buffer.from(bytes), 'a.msh');

const roundTrip = fc.property(
  fc.uniqueArray(fc.integer({ min: 1, max: 0xffff_ffff }), { minLength: 4, maxLength: 4 }),
  fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), { minLength: 12, maxLength: 12 }),
  (ids, xyz) => {
    const nodes = { ids: Uint32Array.from(ids), coordinates: Float64Array.from(xyz) };
    const raw = read(mshText({ ...square(), nodes }));
    expect(raw.nodes).toEqual(nodes);
    expect(raw.blocks.at(-1)?.connectivity).toEqual(square().elements[0].connectivity);
  },
);

const layouts = fc.property(
  fc.constantFrom(SQUARE_4, SQUARE_2.replace('entrée gauche', 'left')),
  fc.infiniteStream(fc.constantFrom(' ', '\t', '  ')),
  fc.infiniteStream(fc.constantFrom('\n', '\r\n', ' \n\n')),
  fc.constantFrom('', '\uFEFF', '$Comments\n$Nodes "\n$EndComments\n'),
  (text, spaces, lineEnds, start) => {
    const changed = text.replace(/[ \n]/g, (gap) => (gap === ' ' ? spaces : lineEnds).next().value);
    expect(read(start + changed)).toEqual(read(text));
  },
);

const cutShort = fc.property(fc.constantFrom(...SAMPLES), fc.nat(), (bytes, place) => {
  const cut = bytes.subarray(0, place % (bytes.length - 1));
  expect(() => prepareMesh(read(cut), {})).toThrow(WorkbenchError);
});

const damagedMesh = fc.property(damaged(SAMPLES), (bytes) => {
  let mesh;
  try {
    mesh = prepareMesh(read(bytes), { physics: 'structural' }).mesh;
  } catch (error) {
    if (error instanceof WorkbenchError) return;
    throw error;
  }
  for (const { connectivity } of [...mesh.elements, ...mesh.conditions]) {
    expect(Math.max(...connectivity)).toBeLessThan(mesh.nodes.ids.length);
  }
});

export const MSH_PROPERTIES = Object.entries<fc.IProperty<unknown>>({
  'a .msh keeps ids and coordinates to the bit': roundTrip,
  'the layout of a .msh changes nothing': layouts,
  'a .msh that is cut short is refused': cutShort,
  'a damaged .msh is refused, or gives a consistent mesh': damagedMesh,
}).map(
  ([name, property]) =>
    [name, (options: fc.Parameters<unknown>) => fc.assert(property, options)] as const,
);
