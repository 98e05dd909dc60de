import type { Cells } from '../cells';
import { gather, IndexColumn } from '../columns';
import type { Field } from '../grid';
import { drawCells } from '../query/drawing';
import { takeCells } from '../query/clip';
import { BlendBuilder, interpolate } from './blend';
import type { Geometry } from './cut';
import type { Figure } from './figure';
import { subdivide } from './subdivide';

const CELLS_AT_ONCE = 20_000;

/** The cells in which a scalar reaches into a range. One with a NaN is left out. */
export function cellsWithin(cells: Cells, scalar: Field, min: number, max: number): Uint32Array {
  const { offsets, connectivity } = cells;
  const { values, association } = scalar;
  const kept = new IndexColumn();
  for (let cell = 0; cell < cells.types.length; cell++) {
    let low = values[association === 'cell' ? cell : connectivity[offsets[cell]]];
    let high = low;
    for (let i = offsets[cell] + 1; association === 'point' && i < offsets[cell + 1]; i++) {
      low = Math.min(low, values[connectivity[i]]);
      high = Math.max(high, values[connectivity[i]]);
    }
    if (high >= min && low <= max) kept.push(cell);
  }
  return kept.toArray();
}

/** What is seen of some whole cells. */
export function skinOfCells({ nodes, cells }: Geometry, indices: Uint32Array): Figure {
  const { vertices, lines, triangles, edges } = drawCells(
    nodes.coordinates,
    takeCells(cells, indices),
  );
  const points = new BlendBuilder();
  const known = new Uint32Array(nodes.coordinates.length / 3);
  const pointOf = (node: number) => (known[node] ||= points.copy(node) + 1) - 1;
  const simplices = [vertices, lines, triangles].map((each) => ({
    nodes: each.nodes.map(pointOf),
    cells: gather(indices, each.cells),
  }));
  const blend = points.finish();
  const coordinates = interpolate(blend, nodes.coordinates, 3);
  return { blend, coordinates, simplices, edges: edges.map(pointOf) };
}

/** Some whole cells with their insides, a batch at a time, since each makes up to 48 simplices. */
export function* bodiesOfCells({ nodes, cells }: Geometry, indices: Uint32Array): Iterable<Figure> {
  for (let first = 0; first < indices.length; first += CELLS_AT_ONCE) {
    const batch = indices.subarray(first, first + CELLS_AT_ONCE);
    const { blend, simplices } = subdivide(cells, nodes.coordinates.length / 3, batch);
    const coordinates = interpolate(blend, nodes.coordinates, 3);
    yield { blend, simplices, coordinates, edges: new Uint32Array() };
  }
}
