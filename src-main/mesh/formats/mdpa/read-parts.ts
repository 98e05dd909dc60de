import { concatenate, IndexColumn } from '../../columns';
import {
  emptyPart,
  type Communicator,
  type LegacyMesh,
  type MemberKind,
  type Part,
} from '../../model';
import type { Definitions } from './definitions';
import { readChildren, readName } from './read-blocks';
import { readEntries } from './read-values';
import type { Reading } from './reading';
import type { Block } from './scanner';

export const MAX_PART_DEPTH = 32;
const MAX_LEGACY_MESH_ID = 1_000_000;

/** Reads a sub model part into `siblings`, which are by name. */
export function readPart(reading: Reading, header: Block, siblings: Map<string, Part>): void {
  const { scanner, defined, headerLines } = reading;
  if (scanner.open.length > MAX_PART_DEPTH) {
    throw scanner.error(
      `sub model parts are nested more than ${MAX_PART_DEPTH} deep.`,
      'Check for missing "End SubModelPart" lines.',
    );
  }
  const part = emptyPart(readName(scanner, 'the sub model part', /^\P{Cc}+$/u));
  const namesake = siblings.get(part.name);
  if (namesake) {
    throw scanner.error(
      `sub model part ${part.name} is defined twice, on lines ${headerLines.get(namesake)} and ${header.line}.`,
      'Merge the two, or rename one.',
    );
  }
  siblings.set(part.name, part);
  headerLines.set(part, header.line);

  const user = `sub model part ${part.name}`;
  const members = (kind: MemberKind) => () => {
    part[kind] = concatenate([part[kind], defined[kind].readList(user)]);
  };
  const ids = (list: 'tableIds' | 'propertyIds', known: Definitions) => () => {
    const listed = new IndexColumn();
    while (scanner.hasRow()) {
      const id = scanner.integer();
      known.resolve(id, user);
      listed.push(id);
    }
    part[list] = concatenate([part[list], listed.toArray()]);
  };
  const children = new Map<string, Part>();
  readChildren(scanner, {
    SubModelPartData: () => readEntries(scanner, part.data),
    SubModelPartTables: ids('tableIds', defined.tables),
    SubModelPartProperties: ids('propertyIds', defined.properties),
    SubModelPartNodes: members('nodes'),
    SubModelPartElements: members('elements'),
    SubModelPartConditions: members('conditions'),
    SubModelPartGeometries: members('geometries'),
    SubModelPartConstraints: members('constraints'),
    SubModelPart: (block) => readPart(reading, block, children),
  });
  part.parts = [...children.values()];
}

export function readLegacyMesh({ scanner, defined }: Reading): LegacyMesh {
  const id = scanner.integer();
  if (id < 1 || id > MAX_LEGACY_MESH_ID) {
    throw scanner.error(
      `a Mesh block cannot have the id ${id}.`,
      `Use 1 to ${MAX_LEGACY_MESH_ID}.`,
    );
  }
  const none = new Uint32Array();
  const mesh: LegacyMesh = { id, data: [], nodes: none, elements: none, conditions: none };
  const members = (kind: 'nodes' | 'elements' | 'conditions') => () => {
    mesh[kind] = concatenate([mesh[kind], defined[kind].readList(`Mesh ${id}`)]);
  };
  readChildren(scanner, {
    MeshData: () => readEntries(scanner, mesh.data),
    MeshNodes: members('nodes'),
    MeshElements: members('elements'),
    MeshConditions: members('conditions'),
  });
  return mesh;
}

export function readCommunicator({ scanner, defined }: Reading): Communicator {
  const communicator: Communicator = { data: [], lists: [] };
  const list = (name: 'LocalNodes' | 'GhostNodes') => () => {
    const colour = scanner.integer();
    communicator.lists.push({ name, colour, nodes: defined.nodes.readList(name) });
  };
  readEntries(scanner, communicator.data, {
    LocalNodes: list('LocalNodes'),
    GhostNodes: list('GhostNodes'),
  });
  return communicator;
}
