import type { Association, Grid } from '../../mesh/grid';
import { distanceBetween } from '../../mesh/query/bounds';
import { locatorOf, valueAt } from '../../mesh/query/locate';
import type { Vector3 } from '../../platform/arrays';
import { WorkbenchError } from '../../platform/errors';
import { chooseField, replyValue } from '../probe';
import { caveatsOf } from '../derived/caveats';
import { nonFiniteCause } from '../summary';
import { componentNames } from '../variables';
import type { Line } from './schema';

export interface LineQuery {
  variable: string;
  association?: Association;
  points: Vector3[];
  count: number;
}

/** Evenly spaced along the path, and at each of its corners. */
function stations(points: Vector3[], count: number) {
  const lengths = points.slice(1).map((point, i) => distanceBetween(points[i], point));
  const spacing = lengths.reduce((sum, length) => sum + length) / (count - 1);
  if (spacing === 0) {
    throw new WorkbenchError('InvalidArguments', 'The path has no length.', {
      hint: 'Give two different points, or use results_probe for one.',
    });
  }
  const margin = 1e-6 * spacing;
  const found = [{ distance: 0, coordinates: points[0] }];
  let start = 0;
  for (const [i, length] of lengths.entries()) {
    if (length === 0) continue;
    const [from, to] = [points[i], points[i + 1]];
    for (
      let k = Math.ceil((start + margin) / spacing);
      k * spacing < start + length - margin;
      k++
    ) {
      const share = (k * spacing - start) / length;
      const along = (axis: number) => from[axis] + share * (to[axis] - from[axis]);
      found.push({ distance: k * spacing, coordinates: [along(0), along(1), along(2)] });
    }
    start += length;
    found.push({ distance: start, coordinates: to });
  }
  return found;
}

export function sampleLine(grid: Grid, { variable, association, points, count }: LineQuery): Line {
  const field = chooseField(grid, { variable, association, place: { point: points[0] } });
  const locator = locatorOf(grid);
  let outside = 0;
  let nonFinite = 0;
  let lastCell: number | undefined;
  const samples = stations(points, count).map((station) => {
    const location = locator.locate(station.coordinates, lastCell);
    lastCell = location?.cell;
    const values = location && valueAt(field, location);
    if (!values) outside++;
    else if (!values.every(Number.isFinite)) nonFinite++;
    return { ...station, value: values ? replyValue(values) : null };
  });

  const warnings = [];
  if (outside === samples.length)
    warnings.push('The whole path lies outside the mesh. Check the coordinates and their unit.');
  else if (outside > 0)
    warnings.push(`${outside} of ${samples.length} samples lie outside the mesh, and are null.`);
  if (nonFinite > 0)
    warnings.push(
      `${variable} is NaN or infinite at ${nonFinite} samples. ${nonFiniteCause(field)}`,
    );
  return {
    variable,
    association: field.association,
    ...(field.components > 1 && { component_names: componentNames(grid, field) }),
    length: samples[samples.length - 1].distance,
    outside_count: outside,
    samples,
    warnings: [...warnings, ...caveatsOf(grid, [variable])],
  };
}
