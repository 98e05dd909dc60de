import { WorkbenchError } from '../../platform/errors';
import { describeCell, type CellType } from '../cell-types';
import { concatenate, IndexColumn, sequence } from '../columns';
import { isGeometryName, shapeOfName } from '../entity-names';
import { SINGULAR, type EntityBlock, type Mesh } from '../model';
import { membersOf, partsByPath } from '../query/parts';
import { CORNER_PLACES, facesAlike, indexByCorners, type CellRows } from '../query/sides';
import { appendEntities } from './append';
import { countOf, highestId, refuseHighId } from './members';
import { checkTypeName } from './names';
import { addToPart } from './parts';
import { maskOf, rowsWhere, takeRows } from './rows';

export interface ConditionOptions {
  name: string | ((cell: CellType) => string);
  /** Dotted path; created if it is missing. */
  part: string;
  propertyId: number;
  /** Where a side has a condition of this type already, the part takes that one. True by default. */
  reuse?: boolean;
}

/** Refuses a name that says its cells are of another shape. */
export function checkNameFits(kind: 'elements' | 'conditions', name: string, cell: CellType): void {
  checkTypeName(name);
  const named = shapeOfName(kind, name) ?? cell;
  if (named === cell && !isGeometryName(name)) return;
  const actual = named === cell ? 'a geometry' : `a ${describeCell(named)}`;
  const needed = `each ${SINGULAR[kind]} here is a ${describeCell(cell)}`;
  throw new WorkbenchError('InvalidArguments', `${name} is ${actual}, but ${needed}.`, {
    hint: `Name a type of ${SINGULAR[kind]} with ${cell.nodeCount} nodes, such as one that ends in ${cell.nodeCount}N.`,
  });
}

/** Takes names by the number of nodes of a side, as in {"3": …, "4": …}. */
export function nameByNodeCount(names: Record<string, string>, argument: string) {
  return (cell: CellType): string => {
    if (cell.nodeCount in names) return names[cell.nodeCount];
    throw new WorkbenchError(
      'InvalidArguments',
      `${argument} has no type for a ${describeCell(cell)}.`,
      {
        hint: `Give a type for each number of nodes, here with the key "${cell.nodeCount}".`,
      },
    );
  };
}

/** The conditions on the sides: those that can stand for a new one, and which sides have any. */
function conditionsOn(
  mesh: Mesh,
  sides: CellRows,
  name: string,
  mayTake: (index: number) => boolean,
) {
  const { cell } = sides;
  const { sets, numbers } = indexByCorners([sides]);
  const rowOfSet = new Uint32Array(sets.size);
  numbers[0].forEach((set, row) => (rowOfSet[set] = row));
  const taken = new IndexColumn();
  const isServed = new Uint8Array(numbers[0].length);
  const isCovered = new Uint8Array(numbers[0].length);
  let first = 0;
  for (const block of mesh.conditions) {
    for (let i = 0; block.cell.family === cell.family && i < block.ids.length; i++) {
      const start = i * block.cell.nodeCount;
      const set = sets.find(block.connectivity, start, CORNER_PLACES[cell.code]);
      if (set < 0) continue;
      const row = rowOfSet[set];
      isCovered[row] = 1;
      if (isServed[row] || block.name !== name || !mayTake(first + i)) continue;
      const side = sides.connectivity.subarray(row * cell.nodeCount);
      if (!facesAlike(cell, block.connectivity.subarray(start), side)) continue;
      isServed[row] = 1;
      taken.push(first + i);
    }
    first += block.ids.length;
  }
  const rows = rowsWhere(isServed.length, (row) => !isServed[row]);
  return { taken: taken.toArray(), rows, doubled: rows.filter((row) => isCovered[row]).length };
}

/** Puts a condition on each side, and those in a part. One that the part has already is kept. */
export function addConditions(mesh: Mesh, sides: readonly CellRows[], options: ConditionOptions) {
  const { part, propertyId, reuse = true } = options;
  const count = countOf(mesh, 'conditions');
  const existing = new Map(partsByPath(mesh.parts)).get(part);
  const inPart = maskOf(count, existing ? membersOf(existing, 'conditions') : new Uint32Array());
  const firstId = highestId(mesh, 'conditions') + 1;
  const blocks: EntityBlock[] = [];
  const taken: Uint32Array[] = [];
  let created = 0;
  let doubled = 0;
  for (const block of sides) {
    const { cell, connectivity } = block;
    const name = typeof options.name === 'string' ? options.name : options.name(cell);
    checkNameFits('conditions', name, cell);
    const found = conditionsOn(mesh, block, name, (index) => reuse || inPart[index] === 1);
    blocks.push({
      name,
      cell,
      ids: sequence(found.rows.length, firstId + created),
      propertyIds: new Uint32Array(found.rows.length).fill(propertyId),
      connectivity: takeRows(connectivity, found.rows, cell.nodeCount),
    });
    taken.push(found.taken);
    created += found.rows.length;
    doubled += found.doubled;
  }
  const lastId = firstId + created - 1;
  refuseHighId('conditions', lastId);

  const conditions = concatenate([...taken, sequence(created, count)]);
  const reused = conditions.length - created;
  const notes = [];
  if (reused > 0)
    notes.push(`${reused} sides had such a condition already, and ${part} holds those.`);
  if (doubled > 0) {
    notes.push(
      `${doubled} of the new conditions lie on sides that had a condition already. A load or flux that is set on nodes acts once for each condition that takes it.`,
    );
  }
  return {
    mesh: addToPart(appendEntities(mesh, 'conditions', blocks), part, { conditions }),
    created,
    reused,
    doubled,
    /** The first and last of the new ids; empty if none is new. */
    ids: created > 0 ? [firstId, lastId] : [],
    notes,
  };
}
