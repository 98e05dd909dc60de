import fc from 'fast-check';
import { expect } from 'vitest';
import { WorkbenchError } from '../../platform/errors';
import { cellsOfBlocks } from '../cells';
import { readAbaqus } from '../formats/abaqus/read';
import { readMdpa } from '../formats/mdpa/read';
import { writeMdpa } from '../formats/mdpa/write';
import { readGrid } from '../formats/vtk/read';
import { prepareMesh } from '../import/prepare';
import { emptyMesh } from '../model';
import { drawCells } from '../query/drawing';
import { damaged } from './damage';
import { ABAQUS_BLOCK, EVERY_BLOCK, parseMesh, refusalOf, STRIP } from './samples';
import { legacySquare, SQUARE, VTU_ENCODINGS, vtuFile } from './vtk-samples';

// The unit tests run these briefly, and the slow tests at length.

const finiteDouble = fc.double({ noNaN: true, noDefaultInfinity: true });
const anyId = fc.oneof(fc.nat(50), fc.nat(0xffff_ffff));

const roundTrip = fc.property(
  fc.uniqueArray(fc.tuple(anyId, finiteDouble, finiteDouble, finiteDouble), {
    selector: ([id]) => id,
  }),
  (rows) => {
    const ids = Uint32Array.from(rows, ([id]) => id);
    const coordinates = Float64Array.from(rows.flatMap((row) => row.slice(1)));
    const { nodes } = parseMesh(writeMdpa({ ...emptyMesh(), nodes: { ids, coordinates } }));
    expect([...nodes.ids]).toEqual([...ids]);
    expect([...nodes.coordinates]).toEqual([...coordinates]);
  },
);

const correctRounding = fc.property(
  fc.stringMatching(/^[-+]?[0-9]{1,9}(\.[0-9]{0,12})?([eE][-+]?[0-3]?[0-9])?$/),
  (text) => {
    expect(parseMesh(`Begin Nodes 1 ${text} 0 0 End Nodes`).nodes.coordinates[0]).toBe(
      Number(text),
    );
  },
);

const layouts = fc.property(
  fc.infiniteStream(fc.constantFrom(' ', '\t', '  ', ' /* End Nodes */ ', '/**/ ')),
  fc.infiniteStream(fc.constantFrom('\n', '\r\n', ' \n\n', '// End\n', '\n/*\n*/\n')),
  fc.constantFrom('', '\uFEFF'),
  (spaces, lineEnds, bom) => {
    const text = EVERY_BLOCK.replace(
      /[ \n]/g,
      (gap) => (gap === ' ' ? spaces : lineEnds).next().value,
    );
    expect(parseMesh(bom + text)).toEqual(parseMesh(EVERY_BLOCK));
  },
);

const joinedOrSplit = fc.property(
  fc.constantFrom(/ /g, /\n/g),
  fc.infiniteStream(fc.boolean()),
  (gaps, flips) => {
    const flipped = (gap: string) => (gap === ' ' ? '\n' : ' ');
    const text = STRIP.replace(gaps, (gap) => (flips.next().value ? flipped(gap) : gap));
    expect(parseMesh(text)).toEqual(parseMesh(STRIP));
  },
);

const cutMesh = fc.property(fc.nat(EVERY_BLOCK.length - 2), (length) => {
  const text = EVERY_BLOCK.slice(0, length);
  // A file that ends between top-level blocks is a smaller, valid one.
  fc.pre(!/\nEnd \w+\nB?$/.test(EVERY_BLOCK.slice(0, length + 1)));
  expect(refusalOf(() => parseMesh(text)).type).toBe('InvalidMesh');
});

/** What was read, or nothing if it was refused in the proper way. */
function readOrRefused<Result>(
  read: () => Result,
  type: string,
  message: RegExp,
): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof WorkbenchError)) throw error;
    expect(error).toMatchObject({ type, message: expect.stringMatching(message) });
    return undefined;
  }
}

const damagedMesh = fc.property(
  damaged([EVERY_BLOCK, STRIP].map((text) => Buffer.from(text))),
  (bytes) => {
    const source = readOrRefused(
      () => readMdpa(bytes, 'a.mdpa'),
      'InvalidMesh',
      /^a\.mdpa, line \d+: /,
    );
    if (!source) return;
    drawCells(source.mesh.nodes.coordinates, cellsOfBlocks(source.mesh.elements));
    const written = writeMdpa(source.mesh);
    expect(parseMesh(written)).toEqual(source.mesh);
  },
);

const vtuFiles = VTU_ENCODINGS.map((encoding) => vtuFile(SQUARE, encoding));
const legacyFiles = [legacySquare(false), legacySquare(true)];

const damagedResult = fc.property(fc.oneof(damaged(vtuFiles), damaged(legacyFiles)), (bytes) => {
  const grid = readOrRefused(() => readGrid(bytes, 'a.vtu'), 'InvalidResult', /^a\.vtu: /);
  if (!grid) return;
  const { triangles } = drawCells(grid.nodes.coordinates, grid.cells);
  expect(Math.max(...triangles.nodes)).toBeLessThan(grid.nodes.coordinates.length / 3);
});

const cutResult = fc.property(
  fc.constantFrom(...vtuFiles, ...legacyFiles),
  fc.nat(),
  (bytes, at) => {
    const cut = bytes.subarray(0, at % (bytes.length - 1));
    const grid = readOrRefused(() => readGrid(cut, 'a.vtu'), 'InvalidResult', /^a\.vtu: /);
    if (!grid) return;
    // A legacy file has no end mark, so a cut between sections loses them; but no value may change.
    expect(legacyFiles).toContain(bytes);
    const whole = readGrid(bytes, 'a.vtu');
    expect(grid.fields).toEqual(whole.fields.slice(0, grid.fields.length));
  },
);

const damagedAbaqus = fc.property(damaged([Buffer.from(ABAQUS_BLOCK)]), (bytes) => {
  const read = () => readAbaqus(bytes, 'a.inp', () => bytes);
  const raw = readOrRefused(read, 'InvalidMesh', /, line \d+: /);
  if (!raw) return;
  const prepared = readOrRefused(() => prepareMesh(raw, {}), 'InvalidMesh', /\w/);
  for (const { connectivity } of prepared?.mesh.elements ?? []) {
    expect(Math.max(...connectivity)).toBeLessThan(raw.nodes.ids.length);
  }
});

const checker =
  <Values>(property: fc.IProperty<Values>) =>
  (options: { seed: number; numRuns: number }) =>
    fc.assert(property, options);

export const READER_PROPERTIES = Object.entries({
  'ids and coordinates survive writing, to the bit': checker(roundTrip),
  'any spelling of a number gives the nearest double': checker(correctRounding),
  'spacing, comments, line ends and a BOM change nothing': checker(layouts),
  'rows may be joined or split': checker(joinedOrSplit),
  'a mesh cut inside a block is refused': checker(cutMesh),
  'a damaged mesh is refused with its line, or reads and writes consistently': checker(damagedMesh),
  'a damaged result is refused by name, or can be drawn': checker(damagedResult),
  'a damaged Abaqus file is refused with its line, or is consistent': checker(damagedAbaqus),
  'a cut result never gives a wrong value': checker(cutResult),
});
