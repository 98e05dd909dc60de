import { cellsOfBlocks } from '../cells';
import { sortedUnique } from '../columns';
import { ENTITY_KINDS } from '../model';
import type { CadCells, ConstraintBlock, EntityBlock, Mesh } from '../model';
import { conditionsWithoutParent } from '../query/orphans';
import { CONNECTED_KINDS, countOf, membersWithin, type Members } from './members';
import { GONE, reindex, type IndexMaps } from './reindex';
import { maskOf, rowsWhere, rowsWithin, takeRows } from './rows';

export function takeEntities(block: EntityBlock, rows: Uint32Array): EntityBlock {
  return {
    ...block,
    ids: takeRows(block.ids, rows),
    propertyIds: takeRows(block.propertyIds, rows),
    connectivity: takeRows(block.connectivity, rows, block.cell.nodeCount),
  };
}

export function takeConstraints(block: ConstraintBlock, rows: Uint32Array): ConstraintBlock {
  return {
    ...block,
    ids: takeRows(block.ids, rows),
    constants: takeRows(block.constants, rows),
    weights: takeRows(block.weights, rows, block.masterCount),
    connectivity: takeRows(block.connectivity, rows, block.masterCount + 1),
  };
}

function keptBlocks<Block extends { ids: Uint32Array }>(
  blocks: Block[],
  map: Uint32Array | undefined,
  take: (block: Block, rows: Uint32Array) => Block,
): Block[] {
  if (!map) return blocks;
  let first = 0;
  return blocks.flatMap((block) => {
    const rows = rowsWhere(block.ids.length, (row) => map[first + row] !== GONE);
    first += block.ids.length;
    if (rows.length === block.ids.length) return [block];
    return rows.length > 0 ? [take(block, rows)] : [];
  });
}

function mapOf(count: number, ascending: Uint32Array): Uint32Array | undefined {
  if (ascending.length === count) return undefined;
  const map = new Uint32Array(count).fill(GONE);
  for (let i = 0; i < ascending.length; i++) map[ascending[i]] = i;
  return map;
}

function keepCadRows(cells: CadCells[], rowsOf: (cells: CadCells) => Uint32Array): CadCells[] {
  return cells
    .map((of) => ({
      ...of,
      connectivity: takeRows(of.connectivity, rowsOf(of), of.cell.nodeCount),
    }))
    .filter(({ connectivity }) => connectivity.length > 0);
}

export function cadCellsWithin(cells: CadCells[], nodeMask: Uint8Array): CadCells[] {
  return keepCadRows(cells, (of) => rowsWithin(of.connectivity, of.cell.nodeCount, nodeMask));
}

function cadCellsWithParent(mesh: Mesh, cells: CadCells[]): CadCells[] {
  const none = new Uint32Array();
  const blocks = cells.map(({ cell, connectivity }) => {
    const ids = new Uint32Array(connectivity.length / cell.nodeCount);
    return { name: '', cell, connectivity, ids, propertyIds: none };
  });
  const parents = cellsOfBlocks([...mesh.elements, ...mesh.geometries]);
  const nodeCount = mesh.nodes.ids.length;
  const orphans = new Set(conditionsWithoutParent(cellsOfBlocks(blocks), parents, nodeCount));
  let index = 0;
  return keepCadRows(cells, ({ cell, connectivity }) =>
    rowsWhere(connectivity.length / cell.nodeCount, () => !orphans.has(index++)),
  );
}

/**
 * Keeps the members with the given indices, and all of a kind that is left out. Whatever stands on
 * a dropped node goes too. Ids and order stay, and so do parts that end up empty.
 */
export function keepOnly(mesh: Mesh, keep: Members): Mesh {
  const nodeCount = mesh.nodes.ids.length;
  const nodes = keep.nodes && sortedUnique(keep.nodes);
  const maps: IndexMaps = { nodes: nodes && mapOf(nodeCount, nodes) };
  for (const kind of CONNECTED_KINDS) {
    const count = countOf(mesh, kind);
    const asked = keep[kind] && maskOf(count, keep[kind]);
    const standing = nodes && maskOf(count, membersWithin(mesh, kind, nodes));
    const kept = rowsWhere(count, (index) => asked?.[index] !== 0 && standing?.[index] !== 0);
    maps[kind] = mapOf(count, kept);
  }

  const kept = { ...mesh };
  for (const kind of ENTITY_KINDS) kept[kind] = keptBlocks(mesh[kind], maps[kind], takeEntities);
  kept.constraints = keptBlocks(mesh.constraints, maps.constraints, takeConstraints);
  if (mesh.cad) {
    let { cells } = mesh.cad;
    if (maps.elements || maps.geometries) cells = cadCellsWithParent(kept, cells);
    if (nodes) cells = cadCellsWithin(cells, maskOf(nodeCount, nodes));
    kept.cad = { ...mesh.cad, cells };
  }
  if (nodes) {
    const { ids, coordinates } = mesh.nodes;
    kept.nodes = { ids: takeRows(ids, nodes), coordinates: takeRows(coordinates, nodes, 3) };
  }
  return reindex(kept, maps);
}
