import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { CELLS } from '../../cell-types';
import { structuredMesh } from '../../generate/structured';
import { EVERY_BLOCK, parseMesh, refusalOf, sharedMeshes, STRIP } from '../../testing/samples';
import { readMdpa } from './read';
import { writeMdpa } from './write';

test('keeps the content of every block', () => {
  const mesh = parseMesh(EVERY_BLOCK);
  const indices = (...values: number[]) => Uint32Array.from(values);
  expect(mesh).toMatchObject({
    data: [{ value: 0.1 }, { value: 'false' }, { value: [0, -9.81, -0] }],
    tables: [{ id: 7, xName: 'TIME', rows: Float64Array.of(0, 20, 1.5, 100) }],
    properties: [
      {
        entries: [
          { value: 7850 },
          { value: 'steel' },
          { value: [1, 2] },
          {
            value: [
              [1, 2],
              [3, 4],
            ],
          },
        ],
        tables: [{ yName: 'YOUNG_MODULUS' }],
      },
    ],
    nodes: { ids: indices(10, 20, 2_000_000_000, 5) },
    geometries: [{ connectivity: indices(0, 1) }],
    elements: [{ ids: indices(9) }, { connectivity: indices(1, 3, 2) }],
    constraints: [{ weights: Float64Array.of(0.25, 0.75), connectivity: indices(3, 0, 1) }],
    nodalData: [
      { fixed: Uint8Array.of(1, 0) },
      { values: Float64Array.of(1, 2, 3) },
      { isFlag: true },
    ],
    elementalData: [{ sizes: Int32Array.of(2, -1, 3, -1) }, { sizes: Int32Array.of(2, 3) }],
    conditionalData: [{ values: Float64Array.of(1) }],
    legacyMeshes: [{ id: 1, elements: indices(1) }],
    parts: [{ tableIds: indices(7), nodes: indices(1, 0), parts: [{ name: 'inner' }] }],
    communicators: [{ lists: [{ name: 'LocalNodes' }, { colour: 1, nodes: indices(3) }] }],
  });
  expect(parseMesh(writeMdpa(mesh))).toEqual(mesh);
});

test.each([
  ['2 0.5 0 0', '2 0,5 0 0', 5, 'decimal comma'],
  ['2 0.5 0 0', '2 5.0D-01 0 0', 5, 'D exponent'],
  ['2 0.5 0 0', '2 nan 0 0', 5, 'not a finite number'],
  ['2 0.5 0 0', '2 1e999 0 0', 5, 'not a finite number'],
  ['2 0.5 0 0', '2.0 0.5 0 0', 5, 'expected an id'],
  ['2 0.5 0 0', '4294967296 0.5 0 0', 5, 'expected an id'],
  ['2 0.5 0 0', '2 0.5 0', 5, 'node 2 lists 2 coordinates'],
  ['2 0.5 0 0', '2 0.5 0 0 0', 5, 'node 2 lists 4 coordinates'],
  ['2 0.5 0 0\n3 1 0 0', '2 0.5 0\n3 7 0 0 0', 5, 'node 2 lists 2 coordinates'],
  ['6 1 0.5 0', '2 1 0.5 0', 9, 'node 2 is defined twice, on lines 5 and 9'],
  ['1 1 1 2 5 4', '1 1 1 2 5', 12, 'element 1 lists 3 nodes, but 4'],
  ['1 1 1 2 5 4', '1 1 1 2 5 4 3', 12, 'element 1 lists 5 nodes'],
  ['2 1 2 3 6 5', '2 1 2 3 6', 13, 'element 2 lists 3 nodes'],
  ['2 1 2 3 6 5', '2 1 2 3 6 5 1', 13, 'element 2 lists 5 nodes'],
  ['2 1 2 3 6 5', '1 1 2 3 6 5', 13, 'element 1 is defined twice'],
  ['2 1 2 3 6 5', '2 1 2 3 6 19', 13, 'element 2 refers to node 19'],
  ['2 1 2 3 6 5', '2 0 2 3 6 5', 13, 'element 2 refers to Properties 0'],
  ['3\n6\n', '3\n60\n', 21, 'sub model part tip refers to node 60'],
  ['End Elements', '$&\nBegin ElementalData ON 1 true End ElementalData', 15, 'not a number'],
  ['End Nodes\n', '', 10, 'begins inside the Nodes block of line 3'],
  ['End Nodes', 'End Node', 10, '"End Nodes"'],
  ['Begin Nodes', 'Begin nodes', 3, 'not a block'],
  ['Begin Nodes', '# note\nBegin Nodes', 3, 'expected "Begin"'],
  ['Begin Nodes', '/* Begin Nodes', 3, 'never closed'],
  ['Begin Nodes', '// a\rBegin Nodes', 3, 'carriage return'],
  [' SmallDisplacementElement2D4N', '', 12, 'the element type'],
  ['End Properties', 'DENSITY 7,85\nEnd Properties', 2, 'decimal comma'],
  ['End Properties', 'DENSITY\nEnd Properties', 2, 'DENSITY has no value'],
  ['End Properties', 'VELOCITY [3] (0,5, 1, 2)\nEnd Properties', 2, 'not a vector or matrix'],
  [
    'End SubModelPart\n',
    'End SubModelPart\nBegin SubModelPart tip End SubModelPart',
    27,
    'lines 18 and 27',
  ],
  ['End SubModelPart\n', '', 18, 'ends inside the SubModelPart block'],
])('refuses %j changed to %j', (from, to, line, problem) => {
  const error = refusalOf(() => parseMesh(STRIP.replace(from, to)));
  expect(error.message).toContain(problem);
  expect(error).toMatchObject({ type: 'InvalidMesh', details: { file: 'a.mdpa', line } });
});

test('knows the line of a fault deep in a long block', () => {
  const mesh = structuredMesh({ kind: 'line', size: [1], divisions: [2000] });
  const lines = writeMdpa(mesh).toString().split('\n');
  const index = lines.indexOf('1500 1 1500 1501');
  for (const row of ['1500 1 1500', '1500 1 1500 9999', '1500 1 1500 1234567890 1501']) {
    expect(refusalOf(() => parseMesh(lines.with(index, row).join('\n'))).details?.line).toBe(
      index + 1,
    );
  }
});

test('takes the shape from the row where the name does not tell it', () => {
  const mesh = parseMesh(STRIP.replace('SmallDisplacementElement2D4N', 'CustomElement2D'));
  expect(mesh.elements[0].cell).toBe(CELLS.quadrilateral4);
});

test('a block comment inside a number does not split it, as in Kratos', () => {
  expect(parseMesh('Begin Nodes 1/*x*/2 3/**/.5 0 0 End Nodes').nodes).toEqual({
    ids: Uint32Array.of(12),
    coordinates: Float64Array.of(3.5, 0, 0),
  });
});

test('tells of a byte order mark', () => {
  expect(readMdpa(Buffer.from(`\uFEFF${STRIP}`), 'a.mdpa').hasBom).toBe(true);
});

test.each([
  ['', 'empty'],
  ['Begin SubModelPart a\n'.repeat(100_000), 'nested more than 32'],
  ['x'.repeat(10_000_000), 'longer than'],
])('refuses a file past its limits (%#)', (text, problem) => {
  expect(refusalOf(() => parseMesh(text)).message).toContain(problem);
});

const realMeshes = [...sharedMeshes('cases'), ...sharedMeshes('outdated-cases')];

test.runIf(realMeshes.length > 0)('the meshes of real cases survive a round trip', () => {
  for (const file of realMeshes) {
    const mesh = parseMesh(readFileSync(file));
    expect(isDeepStrictEqual(parseMesh(writeMdpa(mesh)), mesh), file).toBe(true);
  }
});
