import type { Association, Field, Grid } from '../../mesh/grid';
import { magnitudesOf, statisticsOf } from '../../mesh/query/statistics';
import { WorkbenchError } from '../../platform/errors';
import { allFields } from '../derived/fields';
import { componentNames, fieldsNamed } from '../variables';

function isVector(grid: Grid, field: Field): boolean {
  return componentNames(grid, field)[0] === 'X';
}

/** A scalar or a component as it is, and a vector's magnitude. */
export function scalarNamed(grid: Grid, name: string, association?: Association): Field {
  const fields = fieldsNamed(grid, name);
  const field = fields.find((each) => each.association === association) ?? fields[0];
  if (field.components === 1) return field;
  if (isVector(grid, field)) return { ...field, components: 1, values: magnitudesOf(field) };
  const components = componentNames(grid, field).map((part) => `${name}_${part}`);
  throw new WorkbenchError('InvalidArguments', `${name} is no vector, so it has no magnitude.`, {
    hint: `Name one component: ${components.join(', ')}.`,
  });
}

function refuse(message: string, fitting: Field[]): WorkbenchError {
  const names = fitting.filter((field) => field.association === 'point').map(({ name }) => name);
  return new WorkbenchError('InvalidArguments', message, {
    hint: names.length > 0 ? `Use one of ${names.join(', ')}.` : 'The result has none.',
  });
}

export function nodalScalarNamed(grid: Grid, name: string): Field {
  const field = scalarNamed(grid, name);
  if (field.association === 'point') return field;
  throw refuse(
    `An isosurface needs values at the nodes, and ${name} is by element.`,
    allFields(grid),
  );
}

export function nodalVectorNamed(grid: Grid, name: string): Field {
  const [field] = fieldsNamed(grid, name);
  if (field.association === 'point' && isVector(grid, field)) return field;
  const vectors = allFields(grid).filter((each) => isVector(grid, each));
  throw refuse(`${name} is not a vector at the nodes.`, vectors);
}

export const brief = (value: number) => String(Number(value.toPrecision(6)));

export function rangeOf(scalar: Field): [number, number] | undefined {
  const [extremes] = statisticsOf(scalar).components;
  return extremes && [extremes.min, extremes.max];
}

export function describeRange(scalar: Field): string {
  const [extremes] = statisticsOf(scalar).components;
  if (!extremes) return `${scalar.name} has no finite value`;
  if (extremes.min === extremes.max) return `${scalar.name} is ${brief(extremes.min)} everywhere`;
  return `${scalar.name} runs from ${brief(extremes.min)} to ${brief(extremes.max)}`;
}

export function nonFiniteWarnings(field: Field): string[] {
  const count = statisticsOf(field).nonFiniteCount;
  const places = field.association === 'point' ? 'nodes' : 'elements';
  return count === 0
    ? []
    : [`${field.name} is NaN or infinite at ${count} of the ${places}. The filter skips them.`];
}
