import { NOT_FOUND } from '../../id-index';
import type { EntityBlock, EntityKind, Mesh, Part, Properties } from '../../model';
import { readCadComments } from './cad-comments';
import { readBlock, type BlockReaders } from './read-blocks';
import { readConstraints } from './read-constraints';
import { readData } from './read-data';
import { readEntities, readNodes } from './read-entities';
import { readCommunicator, readLegacyMesh, readPart } from './read-parts';
import { readEntries, readTable } from './read-values';
import { Reading } from './reading';
import type { Block } from './scanner';

const BOM = Buffer.from('\uFEFF');

/** Where things stand in the file, for messages. */
export interface SourceLines extends Record<'nodes' | EntityKind, Uint32Array> {
  headers: Map<EntityBlock | Part, number>;
}

export interface MdpaFile {
  mesh: Mesh;
  lines: SourceLines;
  /** Kratos cannot read a file that starts with a byte order mark. */
  hasBom: boolean;
}

function readProperties({ scanner, defined, mesh }: Reading, header: Block): void {
  const properties: Properties = { id: scanner.integer(), entries: [], tables: [] };
  readEntries(scanner, properties.entries, {
    Table: () => properties.tables.push(readTable(scanner)),
  });
  // Preprocessors declare an id again without values, which changes nothing.
  const isEmpty = properties.entries.length + properties.tables.length === 0;
  if (isEmpty && defined.properties.index.indexOf(properties.id) !== NOT_FOUND) return;
  defined.properties.define(properties.id, header.line);
  mesh.properties.push(properties);
}

function topLevelReaders(reading: Reading, parts: Map<string, Part>): BlockReaders {
  const { scanner, defined, mesh } = reading;
  return {
    ModelPartData: () => readEntries(scanner, mesh.data),
    Table: (block) => {
      const id = scanner.integer();
      defined.tables.define(id, block.line);
      mesh.tables.push({ id, ...readTable(scanner) });
    },
    Properties: (block) => readProperties(reading, block),
    Nodes: () => readNodes(reading),
    Geometries: (block) => readEntities(reading, 'geometries', block),
    Elements: (block) => readEntities(reading, 'elements', block),
    Conditions: (block) => readEntities(reading, 'conditions', block),
    Constraints: () => readConstraints(reading),
    NodalData: () => mesh.nodalData.push(readData(reading, 'nodes')),
    ElementalData: () => mesh.elementalData.push(readData(reading, 'elements')),
    ConditionalData: () => mesh.conditionalData.push(readData(reading, 'conditions')),
    Mesh: () => mesh.legacyMeshes.push(readLegacyMesh(reading)),
    SubModelPart: (block) => readPart(reading, block, parts),
    CommunicatorData: () => mesh.communicators.push(readCommunicator(reading)),
  };
}

/** Reads a whole .mdpa file, or throws `InvalidMesh` at its first fault. `file` is for messages. */
export function readMdpa(bytes: Buffer, file: string): MdpaFile {
  const reading = new Reading(bytes, file);
  const { scanner, defined, mesh } = reading;
  const hasBom = bytes.subarray(0, BOM.length).equals(BOM);
  if (hasBom) scanner.position = BOM.length;
  if (scanner.peek() < 0)
    throw scanner.error('the file is empty.', 'Export or copy the mesh again.', 1);

  const parts = new Map<string, Part>();
  const readers = topLevelReaders(reading, parts);
  while (scanner.peek() >= 0) {
    const block = scanner.beginOrEnd();
    if (block) readBlock(scanner, block, readers);
  }
  mesh.nodes = { ids: reading.nodeIds.toArray(), coordinates: reading.coordinates.toArray() };
  mesh.parts = [...parts.values()];
  const cad = readCadComments(bytes, mesh.nodes);
  if (cad) mesh.cad = cad;
  const lines = {
    nodes: defined.nodes.lines.toArray(),
    elements: defined.elements.lines.toArray(),
    conditions: defined.conditions.lines.toArray(),
    geometries: defined.geometries.lines.toArray(),
    headers: reading.headerLines,
  };
  return { mesh, lines, hasBom };
}
