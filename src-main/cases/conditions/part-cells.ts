// What a part stands for when something acts on it: faces, edges or points.
import { CELLS, findCellType } from '../../mesh/cell-types';
import { IndexColumn, sequence } from '../../mesh/columns';
import { takeEntities } from '../../mesh/edit/keep';
import { countOf, nodesOfMembers } from '../../mesh/edit/members';
import { maskOf, rowsWhere, rowsWithin, takeRows } from '../../mesh/edit/rows';
import type { EntityBlock, Mesh } from '../../mesh/model';
import { NodeSets } from '../../mesh/node-sets';
import { findPart, membersOf } from '../../mesh/query/parts';
import { CORNER_PLACES, freeSides, highestDimension } from '../../mesh/query/sides';
import { orientOutward, type CellRows } from '../../mesh/query/sides';

/** The empty path is the root. */
export function held(mesh: Mesh, path: string, kind: 'nodes' | 'elements' | 'conditions') {
  return path ? membersOf(findPart(mesh, path), kind) : sequence(countOf(mesh, kind));
}

export function blocksOf(mesh: Mesh, path: string, kind: 'elements' | 'conditions'): EntityBlock[] {
  const mask = maskOf(countOf(mesh, kind), held(mesh, path, kind));
  let end = 0;
  const blocks = mesh[kind].map((block) => {
    const start = end;
    end += block.ids.length;
    return takeEntities(
      block,
      rowsWhere(block.ids.length, (row) => mask[start + row] === 1),
    );
  });
  return blocks.filter(({ ids }) => ids.length > 0);
}

export function nodesOfPart(mesh: Mesh, path: string): Uint32Array {
  const [nodes, conditions] = [held(mesh, path, 'nodes'), held(mesh, path, 'conditions')];
  return nodesOfMembers(mesh, { nodes, conditions });
}

export const countCells = (blocks: readonly CellRows[]) =>
  blocks.reduce((sum, { cell, connectivity }) => sum + connectivity.length / cell.nodeCount, 0);

function highestOnce(blocks: readonly CellRows[]): CellRows[] {
  const dimension = highestDimension(blocks);
  const sets = new NodeSets();
  const highest = blocks.filter(({ cell }) => cell.dimension === dimension);
  const once = highest.map(({ cell, connectivity }) => {
    const fresh = new IndexColumn();
    for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
      const known = sets.size;
      if (sets.add(connectivity, start, CORNER_PLACES[cell.code]) < known) continue;
      fresh.push(start / cell.nodeCount);
    }
    return { cell, connectivity: takeRows(connectivity, fresh.toArray(), cell.nodeCount) };
  });
  return once.filter(({ connectivity }) => connectivity.length > 0);
}

function edgesWithin(mesh: Mesh, mask: Uint8Array): CellRows[] {
  return mesh.elements.flatMap(({ cell, connectivity }) => {
    const line = cell.dimension > 1 && findCellType(1, cell.edges[0].length);
    if (!line) return [];
    const found = new IndexColumn();
    for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
      for (const chain of cell.edges) {
        if (!chain.every((place) => mask[connectivity[start + place]])) continue;
        for (const place of [chain[0], chain[chain.length - 1], ...chain.slice(1, -1)]) {
          found.push(connectivity[start + place]);
        }
      }
    }
    return { cell: line, connectivity: found.toArray() };
  });
}

function spannedBy(mesh: Mesh, nodes: Uint32Array, space: number): CellRows[] {
  const mask = maskOf(mesh.nodes.ids.length, nodes);
  const shells = mesh.elements.filter(({ cell }) => cell.dimension === 2 && space === 3);
  const sides = [...freeSides(mesh, space), ...shells].map(({ cell, connectivity }) => {
    const rows = rowsWithin(connectivity, cell.nodeCount, mask);
    return { cell, connectivity: takeRows(connectivity, rows, cell.nodeCount) };
  });
  if (countCells(sides) > 0) return sides;
  const edges = edgesWithin(mesh, mask);
  return countCells(edges) > 0 ? edges : [{ cell: CELLS.point, connectivity: nodes }];
}

/** Those on the boundary turned outward, and how many were not. */
export function turnedOutward(mesh: Mesh, cells: readonly CellRows[]) {
  const none = new Uint32Array();
  const conditions = cells.map((rows) => ({ ...rows, name: '', ids: none, propertyIds: none }));
  const turned = orientOutward({ ...mesh, conditions });
  return { cells: turned.mesh.conditions as CellRows[], flipped: turned.flipped };
}

/** Each once, facing outward. None for a body, which is a part of solids or of plane elements. */
export function cellsOfPart(mesh: Mesh, path: string, space: number): CellRows[] {
  const elements = blocksOf(mesh, path, 'elements');
  if (highestDimension(elements) >= space) return [];
  const own = [...elements, ...blocksOf(mesh, path, 'conditions')];
  const cells = own.length > 0 ? own : spannedBy(mesh, nodesOfPart(mesh, path), space);
  return turnedOutward(mesh, highestOnce(cells)).cells;
}
