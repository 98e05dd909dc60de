import { nodesOfCell } from '../../mesh/cells';
import type { Association, Field, Grid } from '../../mesh/grid';
import { pointAt } from '../../mesh/query/bounds';
import { centreOf } from '../../mesh/query/clip';
import { magnitudesOf } from '../../mesh/query/statistics';
import { WorkbenchError } from '../../platform/errors';
import type { PartFacts } from '../model-facts';
import { fieldsNamed } from '../variables';
import type { Extreme, FoundExtremes } from './schema';

export function fieldOf(grid: Grid, variable: string, association?: Association): Field {
  const fields = fieldsNamed(grid, variable);
  const field = fields.find((one) => one.association === (association ?? one.association));
  if (field) return field;
  throw new WorkbenchError('InvalidArguments', `${variable} is ${fields[0].association} data.`, {
    hint: 'Leave out association.',
  });
}

/** A part such as a boundary has no elements, and then stands for those that touch it. */
function cellsOf({ cells }: Grid, part: PartFacts): Uint32Array {
  if (part.cells.length > 0) return part.cells;
  const inside = new Set(part.nodes);
  return Uint32Array.from(cells.types.keys()).filter((cell) =>
    nodesOfCell(cells, cell).some((node) => inside.has(node)),
  );
}

function describe(grid: Grid, association: Association, index: number, value: number): Extreme {
  const { nodes, cells, cellKind } = grid;
  if (association === 'point') {
    const coordinates = pointAt(nodes.coordinates, index);
    return { value, node_id: nodes.ids.at(index), node_index: index, coordinates };
  }
  const id = { [`${cellKind}_id`]: cells.ids.at(index) };
  return {
    value,
    ...id,
    cell_index: index,
    coordinates: centreOf(nodes.coordinates, cells, index),
  };
}

/** Of a scalar, or of a vector's magnitude. Among equals, the first in the file. */
export function findExtremes(grid: Grid, field: Field, part?: PartFacts): FoundExtremes {
  const { association } = field;
  const values = field.components === 1 ? field.values : magnitudesOf(field);
  const indices = part && (association === 'point' ? part.nodes : cellsOf(grid, part));
  const count = (indices ?? values).length;
  let [lowest, highest, nonFinite] = [-1, -1, 0];
  for (let i = 0; i < count; i++) {
    const index = indices ? indices[i] : i;
    if (!Number.isFinite(values[index])) {
      nonFinite++;
      continue;
    }
    if (lowest < 0 || values[index] < values[lowest]) lowest = index;
    if (highest < 0 || values[index] > values[highest]) highest = index;
  }
  const at = (index: number) =>
    index < 0 ? null : describe(grid, association, index, values[index]);
  return { min: at(lowest), max: at(highest), non_finite_count: nonFinite };
}
