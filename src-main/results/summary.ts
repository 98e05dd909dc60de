import type { Field, Grid } from '../mesh/grid';
import { statisticsOf } from '../mesh/query/statistics';
import { caveatsOf } from './derived/caveats';
import { allFields, SAFETY_FACTOR } from './derived/fields';
import type { GridSummary, Statistics } from './reply-schema';
import { componentNames, fieldsNamed, variableNames } from './variables';

function describeValues(grid: Grid, field: Field): Statistics {
  const { components, magnitude, nonFiniteCount } = statisticsOf(field);
  const count = field.values.length / field.components;
  const common = { association: field.association, non_finite_count: nonFiniteCount };
  if (field.components === 1) {
    const [scalar] = components;
    return {
      ...common,
      shape: [count],
      min: scalar?.min ?? null,
      max: scalar?.max ?? null,
      mean: scalar?.mean ?? null,
      abs_max: magnitude?.max ?? null,
    };
  }
  return {
    ...common,
    shape: [count, field.components],
    min_magnitude: magnitude?.min ?? null,
    max_magnitude: magnitude?.max ?? null,
    mean_magnitude: magnitude?.mean ?? null,
    component_names: componentNames(grid, field),
    component_min: components.map((component) => component?.min ?? null),
    component_max: components.map((component) => component?.max ?? null),
  };
}

export function nonFiniteCause({ name, association }: Pick<Field, 'name' | 'association'>): string {
  if (name === SAFETY_FACTOR)
    return 'There the stress or the yield stress is unknown, as in beams.';
  if (name.startsWith('NODAL_')) return 'No element there computes it, or the run has diverged.';
  return association === 'point'
    ? 'The run may have diverged.'
    : 'Such an element does not compute it, or the run has diverged.';
}

export function summarizeGrid(grid: Grid, variable?: string): GridSummary {
  const fields = variable === undefined ? allFields(grid) : fieldsNamed(grid, variable);
  const described = fields.map((field): [string, Statistics] => [
    field.name,
    describeValues(grid, field),
  ]);
  const onPoints = new Set(
    fields.filter((field) => field.association === 'point').map(({ name }) => name),
  );
  const isShadowed = ([name, { association }]: [string, Statistics]) =>
    association === 'cell' && onPoints.has(name);
  const warnings = described
    .filter(([, statistics]) => statistics.non_finite_count > 0)
    .map(([name, statistics]) => {
      const where = `${statistics.non_finite_count} of ${statistics.shape[0]} ${statistics.association}s`;
      return `${name} is NaN or infinite at ${where}, which its figures leave out. ${nonFiniteCause({ name, ...statistics })}`;
    });
  return {
    num_points: grid.nodes.coordinates.length / 3,
    num_cells: grid.cells.types.length,
    ...(grid.rankCount && { num_ranks: grid.rankCount }),
    point_variables: variableNames(grid, 'point'),
    cell_variables: variableNames(grid, 'cell'),
    statistics: Object.fromEntries(described.filter((entry) => !isShadowed(entry))),
    cell_statistics: Object.fromEntries(described.filter(isShadowed)),
    warnings: [
      ...caveatsOf(
        grid,
        fields.map(({ name }) => name),
      ),
      ...warnings,
    ],
  };
}

/** Each variable's least and greatest finite value; of a vector, its magnitude's. */
export function variableRanges(grid: Grid) {
  return allFields(grid).map((field) => {
    const { name, association, components } = field;
    const statistics = statisticsOf(field);
    const range = components === 1 ? statistics.components[0] : statistics.magnitude;
    const [min, max] = range ? [range.min, range.max] : [null, null];
    return { name, association, components, min, max, non_finite_count: statistics.nonFiniteCount };
  });
}
