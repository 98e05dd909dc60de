import { CELL_TYPES } from '../cell-types';
import { nodesOfCell } from '../cells';
import { gather, IndexColumn, sequence } from '../columns';
import type { Field, Grid } from '../grid';
import type { RawMesh } from '../raw-mesh';
import { splitBySets } from './labelled-cells';

/** An array of this name and a part's marks its members with 1. */
export const PART_PREFIX = 'part:';

/** Arrays that number groups, and what the groups are called after. */
const GROUP_ARRAYS = new Map([
  ['gmsh:physical', 'physical'],
  ['CellEntityIds', 'entity'],
  ['kratos:property_id', 'property'],
  ['PROPERTIES_ID', 'property'],
  ['MaterialIds', 'material'],
  ['medit:ref', 'ref'],
]);

function* setsOf({ name, values }: Field, members: Uint32Array, dimension?: number) {
  const isPart = name.startsWith(PART_PREFIX);
  const noun = GROUP_ARRAYS.get(name);
  if (!isPart && (!noun || dimension === undefined)) return;
  if (noun === 'property' && values.every((value) => value === values[0])) return;
  const rowsByValue = new Map<number, IndexColumn>();
  members.forEach((member, row) => {
    const value = isPart ? Math.sign(values[member]) : values[member];
    const rows = rowsByValue.get(value) ?? new IndexColumn();
    rowsByValue.set(value, rows);
    rows.push(row);
  });
  for (const [value, rows] of rowsByValue) {
    // Gmsh numbers the groups of each dimension apart.
    const group = isPart ? name.slice(PART_PREFIX.length) : `${noun}_${dimension}d_${value}`;
    if (value > 0) yield [group, rows.toArray()] as const;
  }
}

/** The cells of a VTK file, with the groups that its arrays give. */
export function rawMeshOfGrid({ nodes, cells, fields }: Grid): RawMesh {
  const scalars = (association: Field['association']) =>
    fields.filter((field) => field.association === association && field.components === 1);
  const idsOf = (association: Field['association'], own: Uint32Array) =>
    new Uint32Array(scalars(association).find(({ name }) => name === 'kratos:id')?.values ?? own);
  const cellIds = idsOf('cell', cells.ids);
  const everyCell = sequence(cells.types.length);
  const blocks = [...new Set(cells.types)].flatMap((code) => {
    const cell = CELL_TYPES[code];
    const members = new IndexColumn();
    const connectivity = new IndexColumn();
    for (const index of everyCell.filter((one) => cells.types[one] === code)) {
      const row = nodesOfCell(cells, index);
      connectivity.extend(row.length).set(row);
      // A point cell may have several nodes, and then gives a cell for each.
      members.extend(row.length / cell.nodeCount).fill(index);
    }
    const ids = cellIds.length > 0 ? gather(cellIds, members.toArray()) : undefined;
    const sets = scalars('cell').flatMap((field) => [
      ...setsOf(field, members.toArray(), cell.dimension),
    ]);
    return splitBySets({ cell, connectivity: connectivity.toArray(), ids }, sets);
  });
  const everyNode = sequence(nodes.coordinates.length / 3);
  const nodeSets = new Map(scalars('point').flatMap((field) => [...setsOf(field, everyNode)]));
  return { nodes: { ...nodes, ids: idsOf('point', nodes.ids) }, blocks, nodeSets };
}
