import { concatenate, gather } from '../../columns';
import { ENTITY_KINDS, MEMBER_KINDS, NO_SIZE, sizesOf } from '../../model';
import type {
  ConstraintBlock,
  DataBlock,
  EntityBlock,
  Entry,
  MemberKind,
  Mesh,
  Nodes,
  Part,
  Table,
  Value,
} from '../../model';
import { formatDecimal } from '../decimal';
import { cadHeader, cadTrailer } from './cad-comments';
import { Output } from './output';

type IdsByKind = Record<MemberKind, Uint32Array>;

const capitalized = (word: string) => word[0].toUpperCase() + word.slice(1);
const commaList = (values: Iterable<number>) => Array.from(values, formatDecimal).join(',');

function formatSized(values: Float64Array, rows: number, columns: number): string {
  if (rows === NO_SIZE) return formatDecimal(values[0]);
  if (columns === NO_SIZE) return `[${rows}] (${commaList(values)})`;
  const row = (_: unknown, i: number) =>
    `(${commaList(values.subarray(i * columns, (i + 1) * columns))})`;
  return `[${rows},${columns}] (${Array.from({ length: rows }, row).join(',')})`;
}

export function formatValue(value: Value): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return formatDecimal(value);
  return formatSized(Float64Array.from(value.flat()), ...sizesOf(value));
}

function writeEntries(out: Output, entries: Entry[]): void {
  for (const { variable, value } of entries) out.line(`${variable} ${formatValue(value)}`);
}

function writeDataEntries(out: Output, name: string, entries: Entry[]): void {
  if (entries.length > 0) out.block(name, [], () => writeEntries(out, entries));
}

function writeTable(out: Output, { xName, yName, rows }: Table, id: number[] = []): void {
  out.block('Table', [...id, xName, yName], () => {
    for (let i = 0; i < rows.length; i += 2) {
      out.line(`${formatDecimal(rows[i])} ${formatDecimal(rows[i + 1])}`);
    }
  });
}

function writeEntities(out: Output, block: EntityBlock, nodeIds: Uint32Array): void {
  const { ids, propertyIds, connectivity } = block;
  const { nodeCount } = block.cell;
  for (let i = 0; i < ids.length; i++) {
    out.id(ids[i]);
    if (propertyIds.length > 0) out.id(propertyIds[i]);
    for (let k = 0; k < nodeCount; k++) out.id(nodeIds[connectivity[i * nodeCount + k]]);
    out.endRow();
  }
}

function writeNodes(out: Output, { ids, coordinates }: Nodes): void {
  for (let i = 0; i < ids.length; i++) {
    out.id(ids[i]);
    for (let axis = 0; axis < 3; axis++) out.decimal(coordinates[3 * i + axis]);
    out.endRow();
  }
}

function writeConstraints(out: Output, block: ConstraintBlock, nodeIds: Uint32Array): void {
  const { masterCount } = block;
  block.ids.forEach((id, i) => {
    const weights = block.weights.subarray(i * masterCount, (i + 1) * masterCount);
    const nodes = block.connectivity.subarray(i * (masterCount + 1), (i + 1) * (masterCount + 1));
    const constant = formatDecimal(block.constants[i]);
    out.line(`${id} ${constant} [${commaList(weights)}] ${gather(nodeIds, nodes).join(' ')}`);
  });
}

function writeData(out: Output, name: string, block: DataBlock, ids: Uint32Array): void {
  out.block(name, [block.variable], () => {
    let start = 0;
    block.indices.forEach((index, i) => {
      const words: (string | number)[] = [ids[index]];
      if (block.fixed.length > 0) words.push(block.fixed[i]);
      if (!block.isFlag) {
        const [rows, columns] = block.sizes.subarray(2 * i, 2 * i + 2);
        // A size that a value lacks counts as one.
        const end = start + Math.abs(rows * columns);
        words.push(formatSized(block.values.subarray(start, end), rows, columns));
        start = end;
      }
      out.row(words.join(' '));
    });
  });
}

function writePart(out: Output, part: Part, ids: IdsByKind): void {
  out.block('SubModelPart', [part.name], () => {
    writeDataEntries(out, 'SubModelPartData', part.data);
    if (part.tableIds.length > 0) out.list('SubModelPartTables', part.tableIds);
    if (part.propertyIds.length > 0) out.list('SubModelPartProperties', part.propertyIds);
    for (const kind of MEMBER_KINDS.filter((listed) => part[listed].length > 0)) {
      out.list(`SubModelPart${capitalized(kind)}`, gather(ids[kind], part[kind]));
    }
    for (const child of part.parts) writePart(out, child, ids);
  });
}

function writeDefinitions(out: Output, mesh: Mesh): void {
  const { ids } = mesh.nodes;
  writeDataEntries(out, 'ModelPartData', mesh.data);
  for (const table of mesh.tables) writeTable(out, table, [table.id]);
  for (const { id, entries, tables } of mesh.properties) {
    out.block('Properties', [id], () => {
      writeEntries(out, entries);
      for (const table of tables) writeTable(out, table);
    });
  }
  out.block('Nodes', [], () => writeNodes(out, mesh.nodes));
  for (const kind of ENTITY_KINDS) {
    for (const block of mesh[kind]) {
      out.block(capitalized(kind), [block.name], () => writeEntities(out, block, ids));
    }
  }
  for (const block of mesh.constraints) {
    out.block('Constraints', [block.name, ...block.variables], () =>
      writeConstraints(out, block, ids),
    );
  }
}

function writeReferences(out: Output, mesh: Mesh): void {
  const idsOf = (blocks: { ids: Uint32Array }[]) => concatenate(blocks.map((block) => block.ids));
  const ids: IdsByKind = {
    nodes: mesh.nodes.ids,
    elements: idsOf(mesh.elements),
    conditions: idsOf(mesh.conditions),
    geometries: idsOf(mesh.geometries),
    constraints: idsOf(mesh.constraints),
  };
  for (const block of mesh.nodalData) writeData(out, 'NodalData', block, ids.nodes);
  for (const block of mesh.elementalData) writeData(out, 'ElementalData', block, ids.elements);
  for (const block of mesh.conditionalData)
    writeData(out, 'ConditionalData', block, ids.conditions);
  for (const legacy of mesh.legacyMeshes) {
    out.block('Mesh', [legacy.id], () => {
      writeDataEntries(out, 'MeshData', legacy.data);
      for (const kind of ['nodes', 'elements', 'conditions'] as const) {
        out.list(`Mesh${capitalized(kind)}`, gather(ids[kind], legacy[kind]));
      }
    });
  }
  for (const part of mesh.parts) writePart(out, part, ids);
  for (const { data, lists } of mesh.communicators) {
    out.block('CommunicatorData', [], () => {
      writeEntries(out, data);
      for (const { name, colour, nodes } of lists)
        out.list(name, gather(ids.nodes, nodes), [colour]);
    });
  }
}

/** Every block, with all that is referred to written first, and numbers exact to the bit. */
export function writeMdpaChunks(mesh: Mesh): Buffer[] {
  const out = new Output();
  if (mesh.cad) out.row(cadHeader(mesh.cad));
  writeDefinitions(out, mesh);
  writeReferences(out, mesh);
  if (mesh.cad) for (const line of cadTrailer(mesh.cad, mesh.nodes)) out.row(line);
  return out.toChunks();
}

export function writeMdpa(mesh: Mesh): Buffer {
  return Buffer.concat(writeMdpaChunks(mesh));
}
