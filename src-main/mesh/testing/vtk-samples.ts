import { deflateSync } from 'node:zlib';

type Values = Uint8Array | Int32Array | Float64Array;

export interface SampleArray {
  section: 'Points' | 'Cells' | 'PointData' | 'CellData';
  name: string;
  components: number;
  values: Values;
}

export function sampleArray(
  section: SampleArray['section'],
  name: string,
  values: Values,
  components = 1,
): SampleArray {
  return { section, name, components, values };
}

/** A unit square of two triangles. */
export const SQUARE = [
  sampleArray('Points', 'Position', Float64Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0), 3),
  sampleArray('Cells', 'connectivity', Int32Array.of(0, 1, 2, 0, 2, 3)),
  sampleArray('Cells', 'offsets', Int32Array.of(3, 6)),
  sampleArray('Cells', 'types', Uint8Array.of(5, 5)),
  sampleArray('PointData', 'KRATOS_ID', Int32Array.of(11, 12, 13, 14)),
  sampleArray(
    'PointData',
    'DISPLACEMENT',
    Float64Array.of(0, 0, 0, 3, -4, 0, 0.1, 1 / 3, 0, 0, 0, 0),
    3,
  ),
  sampleArray('PointData', 'TEMPERATURE', Float64Array.of(NaN, -Infinity, -5, 2)),
  sampleArray('CellData', 'KRATOS_ID', Int32Array.of(7, 8)),
  sampleArray('CellData', 'CAUCHY_STRESS_VECTOR', Float64Array.of(1, 2, 3, 4, 5, 6), 3),
];

export interface VtuEncoding {
  format: 'ascii' | 'inline' | 'raw' | 'base64';
  header: 'UInt32' | 'UInt64';
  isCompressed: boolean;
}

export const VTU_ENCODINGS: VtuEncoding[] = (['ascii', 'inline', 'raw', 'base64'] as const).flatMap(
  (format) =>
    (['UInt32', 'UInt64'] as const).flatMap((header) =>
      [true, false].map((isCompressed) => ({ format, header, isCompressed })),
    ),
);

const BLOCK_BYTES = 32;

const bytesOf = (values: ArrayBufferView) =>
  Buffer.from(values.buffer, values.byteOffset, values.byteLength);
const asText = (values: Values) =>
  Array.from(values, (value) => String(value).replace('Infinity', 'inf')).join(' ');

function encode(values: Values, { format, header, isCompressed }: VtuEncoding): Buffer {
  const data = bytesOf(values);
  const blocks = [];
  for (let at = 0; at < data.length; at += BLOCK_BYTES)
    blocks.push(deflateSync(data.subarray(at, at + BLOCK_BYTES)));
  const sizes = isCompressed
    ? [
        blocks.length,
        BLOCK_BYTES,
        data.length % BLOCK_BYTES,
        ...blocks.map((block) => block.length),
      ]
    : [data.length];
  const pieces = [
    bytesOf(header === 'UInt32' ? Uint32Array.from(sizes) : BigUint64Array.from(sizes, BigInt)),
    isCompressed ? Buffer.concat(blocks) : data,
  ];
  return Buffer.concat(
    format === 'raw' ? pieces : pieces.map((piece) => Buffer.from(piece.toString('base64'))),
  );
}

export function vtuFile(
  arrays: SampleArray[],
  encoding: VtuEncoding = { format: 'raw', header: 'UInt64', isCompressed: false },
): Buffer {
  let appended = Buffer.alloc(0);
  const tag = ({ name, components, values }: SampleArray) => {
    const type = values.constructor.name.replace('Array', '').replace('Uint', 'UInt');
    const start = `<DataArray Name="${name}" NumberOfComponents="${components}" type="${type}"`;
    if (encoding.format === 'ascii') return `${start} format="ascii">${asText(values)}</DataArray>`;
    if (encoding.format === 'inline')
      return `${start} format="binary">\n ${encode(values, encoding)}\n</DataArray>`;
    const offset = appended.length;
    appended = Buffer.concat([appended, encode(values, encoding)]);
    return `${start} format="appended" offset="${offset}"/>`;
  };
  const sections = ['Points', 'Cells', 'PointData', 'CellData'].map((section) => {
    const tags = arrays.filter((array) => array.section === section).map(tag);
    return `<${section}>${tags.join('\n')}</${section}>`;
  });
  const compressor = encoding.isCompressed ? ' compressor="vtkZLibDataCompressor"' : '';
  const head = `<?xml version="1.0"?>
<VTKFile type="UnstructuredGrid" byte_order="LittleEndian" header_type="${encoding.header}"${compressor}>
<UnstructuredGrid><Piece NumberOfPoints="${arrays[0].values.length / 3}" NumberOfCells="${arrays[3].values.length}">
${sections.join('\n')}</Piece></UnstructuredGrid>\n`;
  if (appended.length === 0) return Buffer.from(`${head}</VTKFile>\n`);
  const opening = `${head}<AppendedData encoding="${encoding.format}">\n_`;
  return Buffer.concat([
    Buffer.from(opening),
    appended,
    Buffer.from('\n</AppendedData>\n</VTKFile>\n'),
  ]);
}

/** SQUARE as a legacy file, with attributes as well as a FIELD. */
export function legacySquare(isBinary: boolean): Buffer {
  const numbers = (values: Values) => {
    if (!isBinary) return Buffer.from(`${asText(values)}\n`);
    const copy = Buffer.from(bytesOf(values));
    return values instanceof Float64Array ? copy.swap64() : copy.swap32();
  };
  const sections: [string, Values][] = [
    ['POINTS 4 double', SQUARE[0].values],
    ['CELLS 2 8', Int32Array.of(3, 0, 1, 2, 3, 0, 2, 3)],
    ['CELL_TYPES 2', Int32Array.of(5, 5)],
    ['POINT_DATA 4\nSCALARS KRATOS_NODE_ID int 1\nLOOKUP_TABLE default', SQUARE[4].values],
    ['VECTORS DISPLACEMENT double', SQUARE[5].values],
    ['SCALARS TEMPERATURE double\nLOOKUP_TABLE default', SQUARE[6].values],
    ['CELL_DATA 2\nFIELD FieldData 2\nKRATOS_ELEMENT_ID 1 2  int', SQUARE[7].values],
    ['CAUCHY_STRESS_VECTOR 3 2  double', SQUARE[8].values],
  ];
  return Buffer.concat([
    Buffer.from(
      `# vtk DataFile Version 4.0\n\n${isBinary ? 'BINARY' : 'ASCII'}\nDATASET UNSTRUCTURED_GRID\n`,
    ),
    ...sections.flatMap(([header, values]) => [Buffer.from(`${header}\n`), numbers(values)]),
  ]);
}
