import type { Association } from '../../grid';
import { quote } from '../quote';
import type { RawField, RawGrid } from './assemble';
import type { Numbers } from './binary-numbers';
import { Malformed, toCount, truncated } from './errors';
import { LegacyInput } from './legacy-input';

const ATTRIBUTE_COMPONENTS = new Map([
  ['SCALARS', 1],
  ['VECTORS', 3],
  ['NORMALS', 3],
  ['TENSORS', 9],
]);

interface Section {
  association: Association;
  count: number;
}

function readPreamble(input: LegacyInput): void {
  input.line();
  input.line();
  const [format] = input.header();
  const [, dataset] = input.header();
  if (format === undefined || dataset === undefined) throw truncated('its header');
  if (!/^(?:ASCII|BINARY)$/i.test(format) || dataset !== 'UNSTRUCTURED_GRID') {
    throw new Malformed(
      `its header says ${quote(format)} and ${quote(dataset)}.`,
      'Only an UNSTRUCTURED_GRID in ASCII or BINARY can be read, which is what Kratos writes.',
    );
  }
  input.isBinary = format.toUpperCase() === 'BINARY';
}

/** Each cell is its number of points and then those points. */
function unpackCells(packed: Numbers, cellCount: number) {
  const mismatch = new Malformed('the rows of CELLS do not add up to the size that it states.');
  if (cellCount > packed.length) throw mismatch;
  const ends = new Uint32Array(cellCount);
  const connectivity = new Float64Array(packed.length - cellCount);
  let from = 0;
  let to = 0;
  for (let cell = 0; cell < cellCount; cell++) {
    const end = to + packed[from++];
    if (!Number.isInteger(end) || end < to || end > connectivity.length) throw mismatch;
    while (to < end) connectivity[to++] = packed[from++];
    ends[cell] = end;
  }
  if (from !== packed.length) throw mismatch;
  return { ends, connectivity };
}

function readCells(input: LegacyInput, header: string[]) {
  const count = toCount(header[1], 'the number of CELLS');
  const size = toCount(header[2], 'the size of CELLS');
  const offsets = input.optionalHeader('OFFSETS');
  if (!offsets) return unpackCells(input.numbers(size, 'int', 'CELLS'), count);
  // Version 5 of the format has two arrays.
  const ends = input.numbers(count, offsets[1], 'OFFSETS').subarray(1);
  return { ends, connectivity: input.numbers(size, input.header()[1], 'CONNECTIVITY') };
}

function readAttribute(input: LegacyInput, header: string[], section: Section): RawField {
  const [keyword, name, type, stated] = header;
  const components = stated
    ? toCount(stated, `the components of ${name}`)
    : (ATTRIBUTE_COMPONENTS.get(keyword) ?? 1);
  input.optionalHeader('LOOKUP_TABLE');
  const values = input.numbers(components * section.count, type, name);
  return { name, association: section.association, components, values };
}

/** Arrays outside POINT_DATA and CELL_DATA belong to no point or cell, and are passed over. */
function readFieldArrays(input: LegacyInput, count: number, section?: Section): RawField[] {
  const fields: RawField[] = [];
  for (let i = 0; i < count; i++) {
    const header = input.header();
    if (header.length === 0) throw truncated(`a FIELD of ${count} arrays, after ${i}`);
    const [name] = header;
    if (section && ATTRIBUTE_COMPONENTS.has(name)) {
      fields.push(readAttribute(input, header, section));
      continue;
    }
    const components = toCount(header[1], `the number of components of ${quote(name)}`);
    const tuples = toCount(header[2], `the length of ${quote(name)}`);
    const values = input.numbers(components * tuples, header[3], name);
    if (section) fields.push({ name, association: section.association, components, values });
  }
  return fields;
}

export function readLegacyVtk(bytes: Buffer): RawGrid {
  const input = new LegacyInput(bytes);
  readPreamble(input);
  let points: Numbers | undefined;
  let cells: Pick<RawGrid, 'ends' | 'connectivity'> | undefined;
  let vtkTypes: Numbers | undefined;
  let section: Section | undefined;
  let fields: RawField[] = [];
  for (let header = input.header(); header.length > 0; header = input.header()) {
    const [keyword] = header;
    const count = (place: number) => toCount(header[place], `the size of ${keyword}`);
    if (keyword === 'POINTS') points = input.numbers(3 * count(1), header[2], keyword);
    else if (keyword === 'CELLS') cells = readCells(input, header);
    else if (keyword === 'CELL_TYPES') vtkTypes = input.numbers(count(1), 'int', keyword);
    else if (keyword === 'POINT_DATA') section = { association: 'point', count: count(1) };
    else if (keyword === 'CELL_DATA') section = { association: 'cell', count: count(1) };
    else if (keyword === 'FIELD') fields = fields.concat(readFieldArrays(input, count(2), section));
    else if (section && ATTRIBUTE_COMPONENTS.has(keyword))
      fields.push(readAttribute(input, header, section));
    else
      throw new Malformed(
        `${quote(keyword)} stands where a section such as POINT_DATA should begin.`,
      );
  }
  if (!points) throw truncated('its header');
  // Kratos writes a part that has only nodes with no cell sections, but with its data.
  if (Boolean(cells) !== Boolean(vtkTypes) || (!cells && !section)) throw truncated('its cells');
  const none = new Uint32Array();
  return {
    points,
    vtkTypes: vtkTypes ?? none,
    ...(cells ?? { ends: none, connectivity: none }),
    fields,
  };
}
