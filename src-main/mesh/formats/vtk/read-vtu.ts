import type { Association } from '../../grid';
import { quote } from '../quote';
import type { RawField, RawGrid } from './assemble';
import { decodeNumbers, isNumberType, type Numbers } from './binary-numbers';
import { Malformed, toCount } from './errors';
import { readTextNumbers } from './text-numbers';
import { decodeBase64, unpackArray, type Encoding } from './vtu-binary';
import { outlineVtu, type ArrayTag, type VtuOutline } from './vtu-outline';

const MAX_UNPACKED_BYTES = 2 ** 30;

function encodingOf({ root, pieces }: VtuOutline, fileSize: number): Encoding {
  if (root.type !== 'UnstructuredGrid' || pieces.length !== 1) {
    throw new Malformed(
      `it is a ${quote(root.type ?? '')} file of ${pieces.length} pieces, not one unstructured grid.`,
      "Name one of the .vtu files that it lists; results_list shows them. Of an MPI run, any rank's gives the whole model.",
    );
  }
  if (root.compressor && root.compressor !== 'vtkZLibDataCompressor') {
    throw new Malformed(
      `it is packed with ${quote(root.compressor)}.`,
      'Save it with zlib or no compression.',
    );
  }
  return {
    order: root.byte_order === 'BigEndian' ? 'BE' : 'LE',
    headerType: root.header_type === 'UInt64' ? 'UInt64' : 'UInt32',
    isCompressed: Boolean(root.compressor),
    // Plain arrays exceed their file only if they overlap.
    unpackBudget: root.compressor ? MAX_UNPACKED_BYTES : 2 * fileSize,
  };
}

/** An appended array reaches to where the next one starts. */
function appendedData(
  bytes: Buffer,
  { appended, arrays }: VtuOutline,
  tag: ArrayTag,
  name: string,
): Buffer {
  if (!appended) throw new Malformed(`${name} refers to <AppendedData>, but there is none.`);
  const offset = toCount(tag.attributes.offset, `the offset of ${name}`);
  const end = arrays
    .map(({ attributes }) => Number(attributes.offset))
    .reduce((nearest, other) => (other > offset ? Math.min(nearest, other) : nearest), Infinity);
  const data = bytes.subarray(appended.start, appended.end).subarray(offset, end);
  return appended.encoding === 'base64' ? decodeBase64(data) : data;
}

export function readVtu(bytes: Buffer): RawGrid {
  const outline = outlineVtu(bytes);
  const encoding = encodingOf(outline, bytes.length);
  const [piece] = outline.pieces;

  const readArray = (tag: ArrayTag): Numbers => {
    const { Name: name = tag.section, type = '', format } = tag.attributes;
    if (!isNumberType(type)) throw new Malformed(`${name} has the unknown type ${quote(type)}.`);
    if (format === 'ascii')
      return readTextNumbers({ bytes, position: tag.start }, tag.end, Infinity, name);
    const data =
      format === 'appended'
        ? appendedData(bytes, outline, tag, name)
        : decodeBase64(bytes.subarray(tag.start, tag.end));
    return decodeNumbers(unpackArray(data, encoding, name), type, encoding.order);
  };
  const inSection = (section: string) => outline.arrays.filter((tag) => tag.section === section);
  const readGeometry = (section: string, name?: string, length?: number) => {
    const tag = inSection(section).find(({ attributes }) => !name || attributes.Name === name);
    const values = tag ? readArray(tag) : new Uint32Array();
    if (length === undefined || values.length === length) return values;
    throw new Malformed(
      `${name ?? section} holds ${values.length} values, but <Piece> calls for ${length}.`,
    );
  };
  const readFields = (section: string, association: Association) =>
    inSection(section).map((tag): RawField => {
      const { Name: name = 'unnamed', NumberOfComponents = '1' } = tag.attributes;
      const components = toCount(NumberOfComponents, `the number of components of ${name}`);
      return { name, association, components, values: readArray(tag) };
    });

  const cellCount = toCount(piece.NumberOfCells, 'NumberOfCells');
  return {
    points: readGeometry('Points', undefined, 3 * toCount(piece.NumberOfPoints, 'NumberOfPoints')),
    vtkTypes: readGeometry('Cells', 'types', cellCount),
    ends: readGeometry('Cells', 'offsets', cellCount),
    connectivity: readGeometry('Cells', 'connectivity'),
    fields: [...readFields('PointData', 'point'), ...readFields('CellData', 'cell')],
  };
}
