import { isObject, mapValues, type JsonObject } from '../../platform/json';
import type { Defaults } from './types';

const PLACEHOLDER =
  /specify|please|choose|^(unknown|undefined)|^(MODEL_PART|VARIABLE)_NAME$|NOT_DEFINED/i;
// Their defaults are only examples, and a load of the wrong size would run without a word.
const ALWAYS_GIVEN = ['model_part_name', 'variable_name', 'value', 'modulus', 'direction'];

function isPlaceholder(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(isPlaceholder);
  if (isObject(value)) return Object.values(value).some(isPlaceholder);
  return typeof value === 'string' && PLACEHOLDER.test(value);
}

/** The settings of a process for which Kratos has no default worth having. */
export function keysToGive({ settings }: Defaults): string[] {
  const marked = Object.keys(settings).filter(
    (key) => key !== 'help' && typeof settings[key] === 'string' && isPlaceholder(settings[key]),
  );
  return [...new Set([...ALWAYS_GIVEN.filter((key) => key in settings), ...marked])];
}

/** The defaults that can be written into a case without changing what it does. */
export function usableDefaults({ settings, complete }: Defaults): JsonObject {
  if (!complete.includes('')) return {};
  const usable = Object.entries(settings).filter(
    ([key, value]) =>
      key !== 'help' && !ALWAYS_GIVEN.includes(key) && value !== '' && !isPlaceholder(value),
  );
  return Object.fromEntries(usable);
}

export function parameterTypes({ settings }: Defaults): Record<string, string> {
  const typeOf = (value: unknown) => {
    if (value === null) return 'null';
    if (typeof value === 'boolean') return 'bool';
    if (isObject(value)) return 'json';
    return Array.isArray(value) ? 'array' : typeof value;
  };
  return mapValues(settings, typeOf);
}
