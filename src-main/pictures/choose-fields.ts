import type { Field, Grid } from '../mesh/grid';
import { WorkbenchError } from '../platform/errors';
import { componentNames, fieldsNamed } from '../results/variables';
import type { Style } from './schema';

function refuse(message: string, hint: string): WorkbenchError {
  return new WorkbenchError('InvalidArguments', message, { hint });
}

/** Null leaves the choice to the viewer: a vector's magnitude, or a tensor's first component. */
function componentIndex(grid: Grid, field: Field, wanted: string): number | null {
  const names = componentNames(grid, field);
  const index = names.indexOf(wanted.toUpperCase());
  if (index >= 0) return index;
  const hasMagnitude = names.length === 0 || names[0] === 'X';
  if (hasMagnitude && wanted.toLowerCase() === 'magnitude') return null;
  throw refuse(
    `${field.name} has no component ${wanted}.`,
    names.length > 0 ? `Its components are ${names.join(', ')}.` : 'It is a scalar.',
  );
}

/** The whole field behind a name such as DISPLACEMENT_Y, so that the legend knows its unit. */
export function colorChoice(grid: Grid, { variable, component, association }: Style) {
  if (!variable) {
    if (component) throw refuse('A component needs a variable.', 'Give variable too.');
    return undefined;
  }
  const candidates = fieldsNamed(grid, variable);
  const named = candidates.find((field) => !association || field.association === association);
  if (!named) throw refuse(`${variable} is not ${association} data.`, 'Leave association out.');
  for (const field of grid.fields.includes(named) ? [] : grid.fields) {
    const index = componentNames(grid, field).findIndex(
      (part) => `${field.name}_${part}` === variable,
    );
    if (index < 0 || field.association !== named.association) continue;
    if (component && componentIndex(grid, field, component) !== index) {
      throw refuse(`${variable} is one component already.`, 'Leave component out.');
    }
    return { field, component: index };
  }
  return { field: named, component: component ? componentIndex(grid, named, component) : null };
}

export function warpField(grid: Grid, name: string): Field {
  const isNodalVector = (field: Field) =>
    field.association === 'point' && componentNames(grid, field)[0] === 'X';
  const [field] = fieldsNamed(grid, name);
  if (isNodalVector(field)) return field;
  const vectors = grid.fields.filter(isNodalVector).map((vector) => vector.name);
  throw refuse(
    `warp_by needs a vector at the nodes, which ${name} is not.`,
    vectors.length > 0 ? `Choose among ${vectors.join(', ')}.` : 'This file has none.',
  );
}
