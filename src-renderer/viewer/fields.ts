import type { SurfaceField, Variable } from '../client/types';
import { digitsToResolve } from '../shell/format';
import type { Range } from '../stores/view';

export const MAGNITUDE = -1;

const FIRST_CHOICES = ['DISPLACEMENT', 'TEMPERATURE', 'VELOCITY', 'VELOCITY_POTENTIAL', 'PRESSURE'];

/** A name alone will not do: a stress may be stored both by node and by element. */
export function variableKey({ association, name }: Variable): string {
  return `${association}:${name}`;
}

export function variableNameOf(key: string): string {
  return key.slice(key.indexOf(':') + 1);
}

export function isSameVariable(one: Variable | null, other: Variable | null): boolean {
  if (!one || !other) return false;
  return variableKey(one) === variableKey(other) && one.components === other.components;
}

export function chooseVariable(variables: Variable[], wanted: string | null): Variable | null {
  const byKey = new Map(variables.map((variable) => [variableKey(variable), variable]));
  const choices = [wanted ?? '', ...FIRST_CHOICES.map((name) => `point:${name}`)];
  return choices.map((key) => byKey.get(key)).find(Boolean) ?? variables[0] ?? null;
}

/** Only a vector has a magnitude: the norm of a tensor's Voigt components means nothing. */
export function isVector(variable: Variable): boolean {
  return variable.components > 1 && variable.component_names[0] === 'X';
}

export function chooseComponent(variable: Variable, wanted: number | null): number {
  if (wanted !== null && wanted >= 0 && wanted < variable.components) return wanted;
  return isVector(variable) ? MAGNITUDE : 0;
}

export function componentName(variable: Variable, component: number): string {
  if (variable.components === 1) return '';
  if (component === MAGNITUDE) return 'Magnitude';
  return variable.component_names[component] ?? String(component);
}

export type FieldRanges = Pick<SurfaceField, 'component_ranges' | 'magnitude_range'>;

/** The extremes over several meshes; null if none has a finite value. */
export function rangeOf(fields: FieldRanges[], component: number): Range | null {
  const ranges = fields
    .map((f) => (component === MAGNITUDE ? f.magnitude_range : f.component_ranges[component]))
    .filter((range) => range !== null && range !== undefined);
  if (ranges.length === 0) return null;
  return [Math.min(...ranges.map(([min]) => min)), Math.max(...ranges.map(([, max]) => max))];
}

export function mergeRanges(fields: FieldRanges[]): FieldRanges {
  const length = Math.max(0, ...fields.map((field) => field.component_ranges.length));
  return {
    component_ranges: Array.from({ length }, (_, component) => rangeOf(fields, component)),
    magnitude_range: rangeOf(fields, MAGNITUDE),
  };
}

/** The least or greatest value of several meshes, and where it is. */
export function extremeOf(fields: SurfaceField[], component: number, end: 'min' | 'max') {
  const endOf = (some: SurfaceField[]) => rangeOf(some, component)?.[end === 'min' ? 0 : 1];
  const value = endOf(fields);
  const field = fields.find((each) => endOf([each]) === value);
  const places =
    component === MAGNITUDE ? field?.magnitude_places : field?.component_places?.[component];
  return value !== undefined && places ? { value, ...places[end] } : null;
}

/** For a value of a field with these extremes, in its display unit. */
export function valueDigits(extremes: Range | null, convert: (value: number) => number): number {
  return Math.max(6, extremes ? digitsToResolve(convert(extremes[0]), convert(extremes[1])) : 0);
}

export function valueAt(
  { values, components }: SurfaceField,
  index: number,
  component: number,
): number {
  if (component !== MAGNITUDE) return values[index * components + component];
  let sum = 0;
  for (let i = index * components; i < (index + 1) * components; i++) sum += values[i] ** 2;
  return Math.sqrt(sum);
}

/**
 * Each value's place on the colour scale, from 0 to 1, or NaN if it has none.
 * This is worked out in Float64, so a small variation on a large value survives.
 */
export function scalePositions(field: SurfaceField, component: number, [min, max]: Range) {
  const places = new Float32Array(field.values.length / field.components);
  for (let i = 0; i < places.length; i++) {
    const value = valueAt(field, i, component);
    if (!Number.isFinite(value)) places[i] = NaN;
    else places[i] = max > min ? (value - min) / (max - min) : 0.5 + Math.sign(value - min);
  }
  return places;
}

export function variableLabel({ association, name }: Variable): string {
  return association === 'cell' ? `${name} (by element)` : name;
}
