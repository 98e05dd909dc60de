import { isObject, objectsIn, toPointer, valueAt } from '../../platform/json';
import type { JsonObject, JsonPath } from '../../platform/json';
import type { Defaults } from './types';

const CHOOSING_KEYS = new Set([
  'solver_type',
  'time_integration_method',
  'element_type',
  'coupling_scheme',
  'level_set_type',
  'mesh_movement',
  'model_part_name',
]);
const SECTION = /_settings$|_parameters$|^formulation$/;

export const LINEAR_SOLVER_SECTION = /(linear_|eigen)solver_settings$/;

/** Only what decides which defaults apply, so that most edits find the answer cached. */
export function solverOutline(settings: JsonObject): JsonObject {
  const outline: JsonObject = {};
  for (const key of Object.keys(settings).sort()) {
    const value = settings[key];
    if (CHOOSING_KEYS.has(key) && typeof value === 'string') outline[key] = value;
    if (key === 'domain_size' && (value === 2 || value === 3)) outline[key] = value;
    const isSection = SECTION.test(key) && !LINEAR_SOLVER_SECTION.test(key);
    if (isSection && isObject(value) && !key.endsWith('import_settings')) {
      outline[key] = solverOutline(value);
    }
  }
  return outline;
}

/** Where the settings choose a linear solver that the defaults have a place for. */
export function chosenLinearSolvers(settings: JsonObject, defaults: Defaults) {
  return [...objectsIn(settings)].flatMap(([{ solver_type }, at]) => {
    const isPlace =
      LINEAR_SOLVER_SECTION.test(String(at.at(-1))) && isObject(valueAt(defaults.settings, at));
    return isPlace && typeof solver_type === 'string' ? [{ at, solverType: solver_type }] : [];
  });
}

export function withSection<Outer extends Defaults>(
  outer: Outer,
  at: JsonPath,
  inner: Defaults,
): Outer {
  const place = (pointer: string) => toPointer(at) + pointer;
  return {
    ...outer,
    settings: replaced(outer.settings, at, inner.settings),
    complete: [...outer.complete, ...inner.complete.map(place)],
    accepted: [...outer.accepted, ...inner.accepted.map(place)],
  };
}

function replaced(object: unknown, [key, ...rest]: JsonPath, value: JsonObject): JsonObject {
  if (key === undefined || !isObject(object)) return value;
  return { ...object, [key]: replaced(object[key], rest, value) };
}
