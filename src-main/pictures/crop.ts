import { gather } from '../mesh/columns';
import { maskOf, rowsWhere, takeRows } from '../mesh/edit/rows';
import type { Grid } from '../mesh/grid';
import { boundsOf } from '../mesh/query/bounds';
import { centreOf, takeCells } from '../mesh/query/clip';
import { WorkbenchError } from '../platform/errors';

function cellsInside({ nodes, cells }: Grid, box: number[]): Uint32Array {
  const [xmin, xmax, ymin, ymax, zmin = -Infinity, zmax = Infinity] = box;
  const inside = rowsWhere(cells.types.length, (cell) => {
    const [x, y, z] = centreOf(nodes.coordinates, cells, cell);
    return x >= xmin && x <= xmax && y >= ymin && y <= ymax && z >= zmin && z <= zmax;
  });
  if (inside.length > 0) return inside;
  const { min, max } = boundsOf(nodes.coordinates);
  const whole = min.flatMap((low, axis) => [low, max[axis]]);
  throw new WorkbenchError('InvalidArguments', 'No cell has its centre inside crop_bounds.', {
    hint: `The order is xmin, xmax, ymin, ymax, zmin, zmax. The model spans [${whole.join(', ')}].`,
  });
}

/** The cells whose undeformed centre is in the box, with their nodes and values. */
export function cropGrid(grid: Grid, box: number[]): Grid {
  const cellRows = cellsInside(grid, box);
  const cells = takeCells(grid.cells, cellRows);
  const nodeCount = grid.nodes.coordinates.length / 3;
  const isUsed = maskOf(nodeCount, cells.connectivity);
  const nodeRows = rowsWhere(nodeCount, (node) => isUsed[node] === 1);
  const places = new Uint32Array(nodeCount);
  nodeRows.forEach((node, place) => (places[node] = place));
  return {
    cellKind: grid.cellKind,
    nodes: {
      ids: takeRows(grid.nodes.ids, nodeRows),
      coordinates: takeRows(grid.nodes.coordinates, nodeRows, 3),
    },
    cells: { ...cells, connectivity: gather(places, cells.connectivity) },
    fields: grid.fields.map((field) => {
      const rows = field.association === 'point' ? nodeRows : cellRows;
      return { ...field, values: takeRows(field.values, rows, field.components) };
    }),
  };
}
