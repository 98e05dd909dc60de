import { CELL_TYPES } from '../mesh/cell-types';
import type { Association, Field, Grid } from '../mesh/grid';
import { WorkbenchError } from '../platform/errors';
import { alternativesHint } from '../platform/suggest';
import { allFields, SAFETY_FACTOR } from './derived/fields';
import type { Variable } from './field-schema';

type NamesByCount = Partial<Record<number, string>>;

const VOIGT_VARIABLE = /(?:STRESS|STRAIN)_VECTOR$|^(?:CAUCHY_|PK2_)?STRESS$|^STRAIN$/;
const VOIGT: NamesByCount = { 3: 'XX YY XY', 4: 'XX YY ZZ XY', 6: 'XX YY ZZ XY YZ XZ' };
const BEAM_FORCES: NamesByCount = { 3: 'AXIAL SHEAR_Y SHEAR_Z' };
const BEAM_MOMENTS: NamesByCount = { 3: 'TORSION BENDING_Y BENDING_Z' };
const TENSOR: NamesByCount = { 4: 'XX XY YX YY', 9: 'XX XY XZ YX YY YZ ZX ZY ZZ' };
const VECTOR: NamesByCount = { 2: 'X Y', 3: 'X Y Z' };

const NO_YIELD_HINT =
  'It needs the stresses of solids, shells or trusses, and a yield stress. Give yield_stress to results_extremes or results_summary, or set YIELD_STRESS in the material and run again.';

function namesFor(grid: Grid, variable: string): NamesByCount {
  if (variable.includes('PRINCIPAL')) return {};
  if (/^BEAM_FORCE_(START|END)$/.test(variable)) return BEAM_FORCES;
  if (/^BEAM_MOMENT_(START|END)$/.test(variable)) return BEAM_MOMENTS;
  if (/^SHELL_(FORCE|MOMENT)_GLOBAL$/.test(variable)) return { ...VOIGT, 9: TENSOR[9] };
  if (VOIGT_VARIABLE.test(variable)) {
    // In a beam these hold section forces or strains, in an order of the element's own.
    const { types } = grid.cells;
    const isFrame = types.length > 0 && types.every((type) => CELL_TYPES[type].dimension < 2);
    return isFrame ? {} : VOIGT;
  }
  return variable.includes('TENSOR') ? TENSOR : { ...VECTOR, 9: TENSOR[9] };
}

/** Components whose meaning the name does not tell are numbered from 0. */
export function componentNames(grid: Grid, { name, components }: Field): string[] {
  if (components === 1) return [];
  return (
    namesFor(grid, name)[components]?.split(' ') ??
    Array.from({ length: components }, (_, k) => String(k))
  );
}

export function describeVariable(grid: Grid, field: Field): Variable {
  const { name, association, components } = field;
  return { name, association, components, component_names: componentNames(grid, field) };
}

function componentOf(grid: Grid, field: Field, name: string): Field | undefined {
  if (!name.startsWith(`${field.name}_`)) return undefined;
  const component = componentNames(grid, field).indexOf(name.slice(field.name.length + 1));
  if (component < 0) return undefined;
  const values = new Float64Array(field.values.length / field.components);
  for (let i = 0; i < values.length; i++)
    values[i] = field.values[i * field.components + component];
  return { name, association: field.association, components: 1, values };
}

/** The fields that a name such as DISPLACEMENT or DISPLACEMENT_Y means; point data first. */
export function fieldsNamed(grid: Grid, name: string): Field[] {
  const whole = allFields(grid).filter((field) => field.name === name);
  const found =
    whole.length > 0
      ? whole
      : allFields(grid).flatMap((field) => componentOf(grid, field, name) ?? []);
  if (found.length > 0) {
    const rank = (field: Field) => (field.association === 'point' ? 0 : 1);
    return found.toSorted((a, b) => rank(a) - rank(b));
  }
  const parent = allFields(grid).find(
    (field) => field.components > 1 && name.startsWith(`${field.name}_`),
  );
  const components = parent
    ? componentNames(grid, parent).map((part) => `${parent.name}_${part}`)
    : [];
  const names = new Set([...components, ...allFields(grid).map((field) => field.name)]);
  throw new WorkbenchError('UnknownVariable', `The file has no variable ${name}.`, {
    status: 404,
    hint: name === SAFETY_FACTOR ? NO_YIELD_HINT : alternativesHint(name, [...names], 'variables'),
  });
}

export function variableNames(grid: Grid, association: Association): string[] {
  return allFields(grid)
    .filter((field) => field.association === association)
    .map(({ name }) => name);
}

export function pointScalar(grid: Grid, name: string): Float64Array {
  const [field] = fieldsNamed(grid, name);
  if (field.association === 'point' && field.components === 1) return field.values;
  const components = componentNames(grid, field).map((part) => `${name}_${part}`);
  throw new WorkbenchError('InvalidArguments', `${name} is not a scalar at the nodes.`, {
    hint:
      field.association === 'point'
        ? `Name one component: ${components.join(', ')}.`
        : `The nodal variables are ${variableNames(grid, 'point').join(', ')}.`,
  });
}
