import { findCellType, type CellType } from '../cell-types';
import { concatenate, sequence, sortedUnique } from '../columns';
import { firstNodesOf } from '../import/raw-edits';
import type { EntityBlock, Mesh, Nodes } from '../model';
import { membersOf, partsByPath } from '../query/parts';
import { formatDecimal } from './decimal';

export interface ExportedBlock extends EntityBlock {
  /** 0 for elements, 1 for conditions and 2 for geometries. */
  entity: number;
  /** Unique across all blocks, as other formats need. An element's is its id. */
  tags: Uint32Array;
  /** The rows in each part. */
  sets: Map<string, Uint32Array>;
}

export interface ExportedMesh {
  nodes: Nodes;
  blocks: ExportedBlock[];
  /** `loose` are those in none of the part's cells. */
  parts: { name: string; nodes: Uint32Array; loose: Uint32Array }[];
}

const KINDS = ['elements', 'conditions', 'geometries'] as const;

function looseNodes(name: string, nodes: Uint32Array, blocks: ExportedBlock[], count: number) {
  const isHeld = new Uint8Array(count);
  for (const { sets, connectivity, cell } of blocks) {
    for (const row of sets.get(name) ?? []) {
      for (let i = 0; i < cell.nodeCount; i++) isHeld[connectivity[row * cell.nodeCount + i]] = 1;
    }
  }
  return nodes.filter((node) => !isHeld[node]);
}

/** Geometries count only where there are no elements, which they would otherwise repeat. */
export function toExported(mesh: Mesh, keeps: (cell: CellType) => boolean): ExportedMesh {
  const paths = partsByPath(mesh.parts);
  const kinds = KINDS.slice(0, mesh.elements.length > 0 ? 2 : 3);
  const allIds = concatenate(kinds.flatMap((kind) => mesh[kind].map(({ ids }) => ids)));
  const distinct = sortedUnique(allIds);
  let lastTag = distinct.at(-1) ?? 0;
  const blocks = kinds.flatMap((kind, entity) => {
    const members = paths.map(([name, part]) => [name, membersOf(part, kind)] as const);
    let end = 0;
    return mesh[kind].map((block): ExportedBlock => {
      const { ids, cell } = block;
      const first = end;
      end += ids.length;
      const keepsIds = entity === 0 || distinct.length === allIds.length;
      const tags = keepsIds ? ids : sequence(ids.length, (lastTag += ids.length) - ids.length + 1);
      const rowsAmong = (all: Uint32Array) =>
        all.filter((index) => index >= first && index < end).map((index) => index - first);
      const sets = new Map(members.map(([name, all]) => [name, rowsAmong(all)]));
      const written = keeps(cell) ? cell : findCellType(cell.dimension, cell.cornerCount);
      return { ...block, ...firstNodesOf(block, written ?? cell), entity, tags, sets };
    });
  });
  const parts = paths.map(([name, part]) => {
    const nodes = membersOf(part, 'nodes');
    return { name, nodes, loose: looseNodes(name, nodes, blocks, mesh.nodes.ids.length) };
  });
  return { nodes: mesh.nodes, blocks: blocks.filter(({ ids }) => ids.length > 0), parts };
}

export function pointText({ coordinates }: Nodes, node: number, separator = ' '): string {
  const at = (axis: number) => formatDecimal(coordinates[3 * node + axis]);
  return at(0) + separator + at(1) + separator + at(2);
}
