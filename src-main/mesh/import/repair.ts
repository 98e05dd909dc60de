import { concatenate, IndexColumn } from '../columns';
import { flipCells } from '../edit/flip';
import { spaceDimension } from '../entity-names';
import type { SourceLines } from '../formats/mdpa/read';
import { SINGULAR, type EntityBlock, type Mesh } from '../model';
import { cellFaults } from '../query/cell-faults';
import { orientOutward } from '../query/sides';
import { cellsAgainstTheirSheet } from './shell-orientation';

const MAX_LISTED_IDS = 10;

/** How many cells were turned over. */
export interface Repairs {
  inverted_elements: number;
  inward_conditions: number;
  reversed_shells: number;
}

/** Gives the indices of the turned cells too, counted across the blocks. */
function flipRows(blocks: EntityBlock[], rowsOf: (block: EntityBlock) => number[]) {
  const turned: Uint32Array[] = [];
  let end = 0;
  const flipped = blocks.map((block) => {
    const first = end;
    end += block.ids.length;
    const rows = rowsOf(block);
    if (rows.length === 0) return block;
    turned.push(Uint32Array.from(rows, (row) => first + row));
    return { ...block, connectivity: flipCells(block.cell, block.connectivity, rows) };
  });
  return { blocks: flipped, indices: concatenate(turned) };
}

function alignShells(blocks: EntityBlock[], nodeCount: number) {
  const shells = blocks.filter(
    ({ cell, name }) => cell.dimension === 2 && spaceDimension(name) !== 2,
  );
  const isAgainst = cellsAgainstTheirSheet(shells, shells.length > 0 ? nodeCount : 0);
  let next = 0;
  return flipRows(blocks, (block) =>
    shells.includes(block) ? [...block.ids.keys()].filter(() => isAgainst[next++]) : [],
  );
}

function changedCells(before: EntityBlock[], after: EntityBlock[]): Uint32Array {
  const changed = new IndexColumn();
  let index = 0;
  before.forEach(({ cell, connectivity }, block) => {
    for (let start = 0; start < connectivity.length; start += cell.nodeCount, index++) {
      // Turning a cell over always moves its second node.
      if (connectivity[start + 1] !== after[block].connectivity[start + 1]) changed.push(index);
    }
  });
  return changed.toArray();
}

/** Turns over what faces the wrong way. With `lines`, a note starts with its first cell's line. */
export function repairMesh(given: Mesh, lines?: SourceLines) {
  const { coordinates, ids: nodeIds } = given.nodes;
  const inverted = flipRows(
    given.elements,
    (block) => cellFaults(coordinates, block).get('inverted_element') ?? [],
  );
  const shells = alignShells(inverted.blocks, nodeIds.length);
  const { mesh } = orientOutward({ ...given, elements: shells.blocks });
  const inward = changedCells(given.conditions, mesh.conditions);

  const describe = (kind: 'elements' | 'conditions', indices: Uint32Array, fault: string) => {
    if (indices.length === 0) return [];
    const ids = concatenate(mesh[kind].map((block) => block.ids));
    const listed = Array.from(indices.subarray(0, MAX_LISTED_IDS), (index) => ids[index]);
    const more =
      indices.length > listed.length ? ` and ${indices.length - listed.length} more` : '';
    const text =
      indices.length === 1
        ? `${SINGULAR[kind]} ${listed[0]} was ${fault} and is repaired.`
        : `${kind} ${listed.join(', ')}${more} were ${fault} and are repaired.`;
    return lines
      ? `line ${lines[kind][indices[0]]}: ${text}`
      : text[0].toUpperCase() + text.slice(1);
  };
  const notes = [
    describe('elements', inverted.indices, 'inverted'),
    describe('elements', shells.indices, 'facing against the rest of the shell'),
    describe('conditions', inward, 'facing inward'),
  ].flat();
  const repairs: Repairs = {
    inverted_elements: inverted.indices.length,
    inward_conditions: inward.length,
    reversed_shells: shells.indices.length,
  };
  return { mesh, repairs, notes };
}
