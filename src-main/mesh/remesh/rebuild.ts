import { CELLS } from '../cell-types';
import { concatenate, IndexColumn, sequence, sortedUnique } from '../columns';
import { valueStarts } from '../edit/data-rows';
import { flipCells } from '../edit/flip';
import { emptyMesh, ENTITY_KINDS, type DataBlock, type Mesh, type Part } from '../model';
import { pointAt } from '../query/bounds';
import { Locator } from './locator';
import { facetOf, PINNED, type Coloured, type Label, type NodeSet, type RemeshPlan } from './plan';
import type { Role } from './roles';
import { centreOf, directionOf, rowOf, unsupported } from './simplices';
import type { Transfer } from './transfer';

/** The rows of nodes of the cells and facets that bear each label. */
function nodesByLabel(plan: RemeshPlan, made: Coloured): Map<Label, IndexColumn> {
  const columns = new Map<Label, IndexColumn>();
  const carriers = [
    [made.cells, made.cell, made.cellColours],
    [made.facets, facetOf(made.cell), made.facetColours],
  ] as const;
  for (const [connectivity, cell, colours] of carriers) {
    colours.forEach((colour, row) => {
      for (const label of plan.palette.labels[colour]) {
        const column = columns.get(label) ?? new IndexColumn();
        columns.set(label, column);
        column.extend(cell.nodeCount).set(rowOf(connectivity, cell, row));
      }
    });
  }
  return columns;
}

/** Each faces as the old entity under it did, so that a pressure keeps its sign. */
function facingAsBefore(role: Role, before: Float64Array, after: Float64Array, rows: Uint32Array) {
  const { cell } = role;
  if (cell.dimension === 3) return rows;
  const old = new Locator(before, role.nodes.toArray(), cell.nodeCount);
  const turned = sequence(rows.length / cell.nodeCount).filter((row) => {
    const nodes = rowOf(rows, cell, row);
    old.find(centreOf(after, nodes));
    const wanted = directionOf(before, old.nodes);
    return directionOf(after, nodes).reduce((sum, part, i) => sum + part * wanted[i], 0) < 0;
  });
  return flipCells(cell, rows, turned);
}

function carryData(block: DataBlock, listed: Uint32Array, fixed: Uint32Array, transfer: Transfer) {
  if (block.isFlag || block.indices.length === 0) return { ...block, indices: listed };
  if (block.sizes.some((size, i) => size !== block.sizes[i % 2])) {
    throw unsupported(
      `The nodal values of ${block.variable} differ in size, so they cannot be interpolated.`,
      'Give them one size, or remove them, with mdpa_set_nodal_data.',
    );
  }
  const width = valueStarts(block)[1];
  const rows = new Map(Array.from(block.indices, (node, row) => [node, row]));
  const values = new Float64Array(width * listed.length).map((_, i) =>
    transfer.valueAt(listed[Math.floor(i / width)], (old) => {
      const row = rows.get(old);
      return row === undefined ? undefined : block.values[width * row + (i % width)];
    }),
  );
  const isFixed = new Set(fixed);
  return {
    ...block,
    indices: listed,
    fixed: Uint8Array.from(listed, (node) => Number(isFixed.has(node))),
    sizes: new Int32Array(2 * listed.length).map((_, i) => block.sizes[i % 2]),
    values,
  };
}

/** Gives MMG's coloured cells the types, properties, parts and nodal data of the old mesh. */
export function rebuildMesh(plan: RemeshPlan, made: Coloured, transfer: Transfer): Mesh {
  const { coordinates, count } = transfer;
  const { data, tables, properties } = plan.mesh;
  const nodes = { ids: sequence(count, 1), coordinates };
  const mesh: Mesh = { ...emptyMesh(), data, tables, properties, nodes };
  const labelled = nodesByLabel(plan, made);
  const bearing = (label: Label) => labelled.get(label)?.toArray() ?? new Uint32Array();
  const newNodes = Locator.ofPoints(coordinates);
  const before = plan.old.coordinates;

  const counts = { elements: 0, conditions: 0, geometries: 0 };
  const placed = plan.roles.map((role) => {
    const { kind, name, cell } = role;
    const connectivity =
      cell === CELLS.point
        ? role.nodes.toArray().map((old) => newNodes.find(pointAt(before, old)))
        : facingAsBefore(role, before, coordinates, bearing(role));
    const indices = sequence(connectivity.length / cell.nodeCount, counts[kind]);
    const propertyIds = new Uint32Array(kind === 'geometries' ? 0 : indices.length);
    const ids = indices.map((index) => index + 1);
    counts[kind] += indices.length;
    mesh[kind].push({
      name,
      cell,
      ids,
      propertyIds: propertyIds.fill(role.propertyId),
      connectivity,
    });
    return { ...role, indices, connectivity };
  });

  const membersOfSet = (set: NodeSet) => {
    const besidePins = sequence(set.marks.includes(PINNED) ? count : 0).filter((node) => {
      const marks = transfer.sources(node).map((old) => set.marks[old]);
      return marks.length <= 2 && marks.includes(PINNED) && !marks.includes(0);
    });
    return sortedUnique(concatenate([bearing(set), besidePins]));
  };

  const rebuildPart = (old: Part): Part => {
    const own = placed.filter((role) => role.parts.includes(old));
    const part = { ...old, parts: old.parts.map(rebuildPart) };
    for (const kind of ENTITY_KINDS) {
      part[kind] = concatenate(
        own.filter((role) => role.kind === kind).map((role) => role.indices),
      );
    }
    const set = plan.partSets.get(old);
    const listed = set ? [membersOfSet(set)] : own.map((role) => role.connectivity);
    part.nodes = sortedUnique(concatenate([...listed, ...part.parts.map((child) => child.nodes)]));
    return part;
  };
  mesh.parts = plan.mesh.parts.map(rebuildPart);
  mesh.nodalData = [...plan.dataSets].map(([block, { listed, fixed }]) =>
    carryData(block, membersOfSet(listed), membersOfSet(fixed), transfer),
  );
  return mesh;
}
