import { CELL_TYPES, CELLS } from '../../cell-types';
import type { Cells } from '../../cells';
import type { Association, Field, Grid } from '../../grid';
import type { Numbers } from './binary-numbers';
import { Malformed } from './errors';
import { normalizeNodeOrder } from './node-order';

export interface RawField extends Omit<Field, 'values'> {
  values: Numbers;
}

/** The arrays of a VTK file as it has them, before any check. */
export interface RawGrid {
  points: Numbers;
  vtkTypes: Numbers;
  /** Where each cell ends in `connectivity`. */
  ends: Numbers;
  connectivity: Numbers;
  fields: RawField[];
}

const ID_ARRAYS = new Set([
  'KRATOS_ID',
  'KRATOS_NODE_ID',
  'KRATOS_ELEMENT_ID',
  'KRATOS_CONDITION_ID',
]);
/** How our own results hold an element whose shape VTK lacks. */
const POLY_VERTEX = 2;
const MAX_COMPONENTS = 1024;

const toDoubles = (values: Numbers) =>
  values instanceof Float64Array ? values : new Float64Array(values);

function toIndices(
  values: Numbers,
  limit: number,
  describe: (value: number) => string,
): Uint32Array {
  const indices = new Uint32Array(values);
  for (let i = 0; i < indices.length; i++) {
    if (indices[i] !== values[i] || indices[i] >= limit) throw new Malformed(describe(values[i]));
  }
  return indices;
}

function cellTypeOf(vtkType: number, nodeCount: number, index: number) {
  if (vtkType === POLY_VERTEX && Number.isInteger(nodeCount) && nodeCount > 0) return CELLS.point;
  const cell = CELL_TYPES.find(
    (known) => known.vtkType === vtkType && known.nodeCount === nodeCount,
  );
  if (cell) return cell;
  throw new Malformed(
    `cell ${index} has VTK type ${vtkType} and ${nodeCount} points, which is no Kratos cell.`,
    'Only the cell types that Kratos writes can be read.',
  );
}

function assembleCells(raw: RawGrid, pointCount: number, ids: Uint32Array): Cells {
  const { vtkTypes, ends } = raw;
  if (ends.length !== vtkTypes.length || (ends.at(-1) ?? 0) !== raw.connectivity.length) {
    throw new Malformed("the cells' types, sizes and points do not agree in number.");
  }
  const types = new Uint8Array(ends.length);
  const offsets = new Uint32Array(ends.length + 1);
  let cell = CELL_TYPES[0];
  for (let i = 0; i < ends.length; i++) {
    const nodeCount = ends[i] - offsets[i];
    if (cell.vtkType !== vtkTypes[i] || cell.nodeCount !== nodeCount)
      cell = cellTypeOf(vtkTypes[i], nodeCount, i);
    types[i] = cell.code;
    offsets[i + 1] = ends[i];
  }
  const connectivity = toIndices(
    raw.connectivity,
    pointCount,
    (point) => `a cell uses point ${point}, but there are ${pointCount} points.`,
  );
  return { types, offsets, connectivity, ids };
}

function checkField({ name, association, components, values }: RawField, count: number): void {
  const most = ID_ARRAYS.has(name) ? 1 : MAX_COMPONENTS;
  if (components > most || values.length !== components * count) {
    throw new Malformed(
      `${name} holds ${values.length} values, which is not ${components} for each of ${count} ${association}s.`,
    );
  }
}

export function assembleGrid(raw: RawGrid, file: string): Grid {
  const coordinates = toDoubles(raw.points);
  for (let i = 0; i < coordinates.length; i++) {
    if (Number.isFinite(coordinates[i])) continue;
    throw new Malformed(
      `point ${Math.floor(i / 3)} has the coordinate ${coordinates[i]}.`,
      'If the mesh moves with the solution, the run has diverged. Read an earlier step.',
    );
  }
  const counts = { point: coordinates.length / 3, cell: raw.vtkTypes.length };
  for (const field of raw.fields) checkField(field, counts[field.association]);
  const idsOf = (association: Association) => {
    const field = raw.fields.find(
      (one) => one.association === association && ID_ARRAYS.has(one.name),
    );
    return toIndices(field?.values ?? new Uint32Array(), Infinity, (id) => `${id} is not an id.`);
  };
  const cells = assembleCells(raw, counts.point, idsOf('cell'));
  normalizeNodeOrder(coordinates, cells);
  const ofConditions =
    /_conditions_[^\\/]*\.vtu$/.test(file) ||
    raw.fields.some(({ name }) => name === 'KRATOS_CONDITION_ID');
  return {
    nodes: { ids: idsOf('point'), coordinates },
    cells,
    cellKind: ofConditions ? 'condition' : 'element',
    fields: raw.fields
      // Kratos writes a vector variable that was never set with no components.
      .filter(({ name, components }) => !ID_ARRAYS.has(name) && components > 0)
      .map((field) => ({ ...field, values: toDoubles(field.values) })),
  };
}
