import { PART_PREFIX } from '../../import/from-grid';
import { pointText, type ExportedBlock, type ExportedMesh } from '../exported';

type NamedArray = [name: string, columns: Uint32Array[]];

function marks(count: number, members: Iterable<number> = []): Uint32Array {
  const values = new Uint32Array(count);
  for (const member of members) values[member] = 1;
  return values;
}

function arraysOf({ nodes, blocks, parts }: ExportedMesh) {
  const ofCells = (name: string, column: (block: ExportedBlock) => Uint32Array): NamedArray => [
    name,
    blocks.map(column),
  ];
  const cell = [
    ofCells('kratos:id', ({ ids }) => ids),
    ofCells('kratos:property_id', ({ ids, propertyIds }) =>
      propertyIds.length > 0 ? propertyIds : marks(ids.length),
    ),
    ofCells('kratos:entity', ({ ids, entity }) => marks(ids.length).fill(entity)),
    ...parts
      .filter(({ name }) => blocks.some(({ sets }) => sets.get(name)?.length))
      .map(({ name }) =>
        ofCells(PART_PREFIX + name, ({ ids, sets }) => marks(ids.length, sets.get(name))),
      ),
  ];
  const point: NamedArray[] = parts
    .filter(({ loose }) => loose.length > 0)
    .map((part) => [PART_PREFIX + part.name, [marks(nodes.ids.length, part.nodes)]]);
  point.unshift(['kratos:id', [nodes.ids]]);
  return { point, cell, cellCount: blocks.reduce((sum, { ids }) => sum + ids.length, 0) };
}

function* valueLines(columns: Uint32Array[]): Generator<string> {
  for (const column of columns) {
    for (let i = 0; i < column.length; i += 20) yield column.subarray(i, i + 20).join(' ');
  }
}

function* pointLines({ nodes }: ExportedMesh): Generator<string> {
  for (let node = 0; node < nodes.ids.length; node++) yield pointText(nodes, node);
}

function* cellLines({ blocks }: ExportedMesh, isCounted: boolean): Generator<string> {
  for (const { cell, connectivity } of blocks) {
    for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
      const row: number[] = isCounted ? [cell.nodeCount] : [];
      for (let i = 0; i < cell.nodeCount; i++) {
        row.push(connectivity[start + (cell.vtkOrder?.[i] ?? i)]);
      }
      yield row.join(' ');
    }
  }
}

const typeColumns = ({ blocks }: ExportedMesh) =>
  blocks.map(({ ids, cell }) => marks(ids.length).fill(cell.vtkType));

export function* legacyVtkLines(mesh: ExportedMesh): Generator<string> {
  const { point, cell, cellCount } = arraysOf(mesh);
  const pointCount = mesh.nodes.ids.length;
  const size = mesh.blocks.reduce((sum, { connectivity }) => sum + connectivity.length, cellCount);
  yield* ['# vtk DataFile Version 4.2', 'Kratos mesh', 'ASCII', 'DATASET UNSTRUCTURED_GRID'];
  yield `POINTS ${pointCount} double`;
  yield* pointLines(mesh);
  yield `CELLS ${cellCount} ${size}`;
  yield* cellLines(mesh, true);
  yield `CELL_TYPES ${cellCount}`;
  yield* valueLines(typeColumns(mesh));
  for (const [section, count, arrays] of [
    ['POINT_DATA', pointCount, point],
    ['CELL_DATA', cellCount, cell],
  ] as const) {
    yield* [`${section} ${count}`, `FIELD FieldData ${arrays.length}`];
    for (const [name, columns] of arrays) {
      yield `${name} 1 ${count} unsigned_int`;
      yield* valueLines(columns);
    }
  }
}

function* dataArray(name: string, lines: Iterable<string>, type = 'type="Int64"') {
  const escaped = name.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  yield `<DataArray Name="${escaped}" ${type} format="ascii">`;
  yield* lines;
  yield '</DataArray>';
}

export function* vtuLines(mesh: ExportedMesh): Generator<string> {
  const { point, cell, cellCount } = arraysOf(mesh);
  let end = 0;
  const offsets = mesh.blocks.map((block) => block.ids.map(() => (end += block.cell.nodeCount)));
  yield '<?xml version="1.0"?>';
  yield '<VTKFile type="UnstructuredGrid" version="0.1" byte_order="LittleEndian">';
  yield '<UnstructuredGrid>';
  yield* [`<Piece NumberOfPoints="${mesh.nodes.ids.length}" NumberOfCells="${cellCount}">`];
  yield '<Points>';
  yield* dataArray('Points', pointLines(mesh), 'type="Float64" NumberOfComponents="3"');
  yield* ['</Points>', '<Cells>'];
  yield* dataArray('connectivity', cellLines(mesh, false));
  yield* dataArray('offsets', valueLines(offsets));
  yield* dataArray('types', valueLines(typeColumns(mesh)), 'type="UInt8"');
  yield '</Cells>';
  for (const [section, arrays] of Object.entries({ PointData: point, CellData: cell })) {
    yield `<${section}>`;
    for (const [name, columns] of arrays) yield* dataArray(name, valueLines(columns));
    yield `</${section}>`;
  }
  yield* ['</Piece>', '</UnstructuredGrid>', '</VTKFile>'];
}
