import type { Field, Grid } from '../mesh/grid';
import { magnitudesOf, type Extremes, type FieldStatistics } from '../mesh/query/statistics';
import type { Vector3 } from '../platform/arrays';
import type { ExtremePlace, SurfaceField } from './field-schema';

function meanOver(nodes: number[], values: Float64Array, components: number): Vector3 {
  const mean = (axis: number) =>
    axis < components
      ? nodes.reduce((sum, node) => sum + values[node * components + axis], 0) / nodes.length
      : 0;
  return [mean(0), mean(1), mean(2)];
}

function placeOf(grid: Grid, { association }: Field, index: number): ExtremePlace {
  const isNodal = association === 'point';
  const { offsets, connectivity } = grid.cells;
  const nodes = isNodal ? [index] : [...connectivity.subarray(offsets[index], offsets[index + 1])];
  const moved = grid.fields.find(
    (field) => field.name === 'DISPLACEMENT' && field.association === 'point',
  );
  const shift = moved && meanOver(nodes, moved.values, moved.components);
  return {
    id: (isNodal ? grid.nodes : grid.cells).ids.at(index) ?? null,
    point: meanOver(nodes, grid.nodes.coordinates, 3),
    displacement: shift?.every(Number.isFinite) ? shift : null,
  };
}

/** Where in the whole model each range begins and ends. Among equals, the first in the file. */
export function extremePlaces(
  grid: Grid,
  field: Field,
  statistics: FieldStatistics,
): Pick<SurfaceField, 'component_places' | 'magnitude_places'> {
  function locate(values: Float64Array, first: number, stride: number, extremes?: Extremes) {
    if (!extremes) return null;
    const find = (value: number) => {
      let at = first;
      while (at < values.length && values[at] !== value) at += stride;
      return placeOf(grid, field, (at - first) / stride);
    };
    return { min: find(extremes.min), max: find(extremes.max) };
  }
  const { values, components } = field;
  return {
    component_places: statistics.components.map((each, k) => locate(values, k, components, each)),
    magnitude_places:
      components > 1 ? locate(magnitudesOf(field), 0, 1, statistics.magnitude) : null,
  };
}
