import { dimensionOf, type Figure } from '../../mesh/filters/figure';
import { sizesOf, sumOf, Tally } from '../../mesh/filters/tally';
import type { Field, Grid } from '../../mesh/grid';
import { describeVariable } from '../variables';
import type { Filtered } from './schema';

const MEASURES = ['count', 'length', 'area', 'volume'] as const;

function statisticsOf(grid: Grid, { field, size, integral, min, max }: Tally) {
  const known = (values: number[]) => (size > 0 ? values : null);
  return {
    ...describeVariable(grid, field),
    integral: known(integral),
    mean: known(integral.map((sum) => sum / size)),
    min: known(min),
    max: known(max),
  };
}

/** Lengths cannot be added to areas, so only the simplices of most dimensions count. */
export function numbersOn(
  grid: Grid,
  figures: Iterable<Figure>,
  fields: Field[],
): Pick<Filtered, 'measure' | 'statistics' | 'warnings'> {
  let highest = -1;
  let size = 0;
  let tallies: Tally[] = [];
  const dimensions = new Set<number>();
  for (const figure of figures) {
    figure.simplices.forEach(({ cells }, each) => cells.length > 0 && dimensions.add(each));
    const dimension = dimensionOf(figure.simplices);
    if (dimension < Math.max(highest, 0)) continue;
    if (dimension > highest) {
      [highest, size] = [dimension, 0];
      tallies = fields.map((field) => new Tally(field));
    }
    const sizes = sizesOf(figure, dimension);
    size += sumOf(sizes);
    for (const tally of tallies) tally.add(figure, dimension, sizes);
  }
  const warnings = tallies
    .filter(({ leftOut }) => leftOut > 0)
    .map(({ field }) => `The numbers for ${field.name} leave out where it is NaN or infinite.`);
  if (dimensions.size > 1) {
    warnings.push(`The numbers cover only the ${MEASURES[highest]}, not thinner elements.`);
  }
  return {
    measure: highest < 0 ? null : { kind: MEASURES[highest], value: size },
    statistics: tallies.map((tally) => statisticsOf(grid, tally)),
    warnings,
  };
}
