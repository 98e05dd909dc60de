import type { Cells } from '../mesh/cells';
import { concatenate, gather, sequence } from '../mesh/columns';
import type { Association, Field, Grid } from '../mesh/grid';
import { nearestWithin } from '../mesh/query/coincident';
import { cellCentres } from '../mesh/query/nearest';
import { WorkbenchError } from '../platform/errors';

const nodeCount = ({ nodes }: Grid) => nodes.coordinates.length / 3;

function joined(columns: ArrayLike<number>[]): Float64Array {
  const all = new Float64Array(columns.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const column of columns) {
    all.set(column, offset);
    offset += column.length;
  }
  return all;
}

function pickRows(values: Float64Array, width: number, rows: Uint32Array): Float64Array {
  const picked = new Float64Array(rows.length * width);
  for (let i = 0; i < rows.length; i++) {
    for (let k = 0; k < width; k++) picked[i * width + k] = values[rows[i] * width + k];
  }
  return picked;
}

/**
 * Makes one list of the nodes or cells of all ranks: `kept` has the row of each, and `places`
 * where each row went. With ids they come in the order of a serial run.
 */
function unite(counts: number[], ids: Uint32Array, positions: () => Float64Array) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const places = new Uint32Array(total);
  const kept = new Uint32Array(total);
  let size = 0;
  if (ids.length === total) {
    for (const row of sequence(total).sort((a, b) => ids[a] - ids[b] || a - b)) {
      if (size === 0 || ids[row] !== ids[kept[size - 1]]) kept[size++] = row;
      places[row] = size - 1;
    }
    return { kept: kept.subarray(0, size), places };
  }
  const xyz = positions();
  const firsts = nearestWithin(xyz, xyz, 0);
  let start = 0;
  for (const count of counts) {
    // Within one rank, nodes at one place are meant to be apart, as at a crack.
    for (let row = start; row < start + count; row++) {
      if (firsts[row] >= start) kept[size++] = row;
      places[row] = firsts[row] < start ? places[firsts[row]] : size - 1;
    }
    start += count;
  }
  return { kept: kept.subarray(0, size), places };
}

function mergeCells(
  ranks: Grid[],
  nodePlaces: Uint32Array,
  order: Uint32Array,
  ids: Uint32Array,
): Cells {
  const types = Uint8Array.from(joined(ranks.map(({ cells }) => cells.types)));
  const starts = new Uint32Array(types.length + 1);
  const nodes = new Uint32Array(
    ranks.reduce((sum, { cells }) => sum + cells.connectivity.length, 0),
  );
  let [firstCell, firstNode] = [0, 0];
  for (const rank of ranks) {
    const { offsets, connectivity } = rank.cells;
    const start = starts[firstCell];
    nodes.set(gather(nodePlaces.subarray(firstNode), connectivity), start);
    starts.set(
      offsets.map((offset) => start + offset),
      firstCell,
    );
    firstCell += offsets.length - 1;
    firstNode += nodeCount(rank);
  }
  const offsets = new Uint32Array(order.length + 1);
  const connectivity = new Uint32Array(nodes.length);
  let end = 0;
  order.forEach((cell, i) => {
    for (let at = starts[cell]; at < starts[cell + 1]; at++) connectivity[end++] = nodes[at];
    offsets[i + 1] = end;
  });
  return { types: types.map((_, i) => types[order[i]]), offsets, connectivity, ids };
}

function mergeFields(ranks: Grid[], files: string[], kept: Record<Association, Uint32Array>) {
  const keyOf = ({ name, association }: Field) => `${association} ${name}`;
  const all = new Map(ranks.flatMap(({ fields }) => fields).map((field) => [keyOf(field), field]));
  return [...all].map(([key, field]) => {
    const columns = ranks.map((rank, i) => {
      const own = rank.fields.find(
        (one) => keyOf(one) === key && one.components === field.components,
      );
      const count = field.association === 'point' ? nodeCount(rank) : rank.cells.types.length;
      if (own || count === 0) return own?.values ?? [];
      throw new WorkbenchError(
        'InvalidResult',
        `${files[i]} lacks ${field.name}, which other ranks have.`,
        {
          hint: 'It may be half-written. Read an earlier step.',
        },
      );
    });
    return {
      ...field,
      values: pickRows(joined(columns), field.components, kept[field.association]),
    };
  });
}

/** One model of the grids of an MPI run's ranks. `named` is the rank whose file was asked for. */
export function mergeRanks(ranks: Grid[], files: string[], named: number): Grid {
  const xyz = joined(ranks.map(({ nodes }) => nodes.coordinates));
  const nodeIds = concatenate(ranks.map(({ nodes }) => nodes.ids));
  const cellIds = concatenate(ranks.map(({ cells }) => cells.ids));
  const centres = () =>
    joined(ranks.map(({ nodes, cells }) => cellCentres(nodes.coordinates, cells)));
  const nodes = unite(ranks.map(nodeCount), nodeIds, () => xyz);
  const cells = unite(
    ranks.map((rank) => rank.cells.types.length),
    cellIds,
    centres,
  );
  // Ranks never share a cell. These are separate models, whose names only look like ranks.
  if (cells.kept.length < cells.places.length) return ranks[named];
  const idsOf = (ids: Uint32Array, { kept, places }: typeof nodes) =>
    ids.length === places.length ? gather(ids, kept) : new Uint32Array();
  return {
    nodes: { ids: idsOf(nodeIds, nodes), coordinates: pickRows(xyz, 3, nodes.kept) },
    cells: mergeCells(ranks, nodes.places, cells.kept, idsOf(cellIds, cells)),
    cellKind: ranks.some(({ cellKind }) => cellKind === 'condition') ? 'condition' : 'element',
    fields: mergeFields(ranks, files, { point: nodes.kept, cell: cells.kept }),
    rankCount: ranks.length,
  };
}
