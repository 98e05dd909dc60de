// Unknown keys, missing keys and values of the wrong type.
import { distance } from 'fastest-levenshtein';
import type { Defaults } from '../../kratos/catalog/types';
import { isObject, toPointer, type JsonObject } from '../../platform/json';
import { alternativesHint, nearestName } from '../../platform/suggest';
import type { Problem } from '../schema';
import type { Severity, Spot } from './spot';

const NOTE_KEY = /^(_|\$|help$|comments?$|description$)/i;

export function typeName(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isObject(value)) return 'an object';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'boolean') return 'true or false';
  return value === null ? 'null' : 'a number';
}

/** The absent key that a member is a slip of the pen for. */
function intendedKey(member: Spot, valid: readonly string[]): string | undefined {
  const siblings = member.parent.object;
  const absent = valid.filter((key) => !Object.hasOwn(siblings, key));
  const nearest = nearestName(member.key, absent);
  if (!nearest) return undefined;
  const edits = distance(nearest.toLowerCase(), member.key.toLowerCase());
  return edits <= (nearest.length > 5 ? 2 : 1) ? nearest : undefined;
}

export function refusedKey(member: Spot, valid: readonly string[]): Problem {
  const nearest = nearestName(member.key, valid);
  const canRename = nearest !== undefined && !Object.hasOwn(member.parent.object, nearest);
  const message = `Kratos refuses the key "${member.key}" in ${member.parent.label}.`;
  const hint = alternativesHint(member.key, valid, 'keys');
  const fix = canRename ? member.renameTo(nearest) : member.removal();
  return member.problem('error', 'UnknownKey', message, hint, fix);
}

function misspeltKey(member: Spot, intended: string, severity: Severity): Problem {
  const message = `Kratos would ignore the key "${member.key}", and find no "${intended}".`;
  const hint = `Did you mean ${intended}?`;
  return member.problem(severity, 'UnknownKey', message, hint, member.renameTo(intended));
}

/** Where Kratos takes any key: one that stands for a known key is an error, any other a warning. */
export function checkIgnoredKeys(
  spot: Spot,
  known: readonly string[],
  harmless: readonly string[] = [],
): Problem[] {
  const valid = [...known, ...harmless];
  return spot.members.flatMap((member) => {
    if (valid.includes(member.key) || NOTE_KEY.test(member.key)) return [];
    const intended = intendedKey(member, valid);
    if (intended)
      return misspeltKey(member, intended, known.includes(intended) ? 'error' : 'warning');
    const message = `Kratos ignores the key "${member.key}" here.`;
    const hint = alternativesHint(member.key, valid, 'keys');
    return member.problem('warning', 'UnknownKey', message, hint, member.removal());
  });
}

/** What the user most likely meant by a value of the wrong type. */
function converted(value: unknown, example: unknown): unknown {
  const text = String(value).trim().toLowerCase();
  if (typeof example === 'boolean' && /^(true|false|0|1)$/.test(text)) return /true|1/.test(text);
  if (typeof value !== 'string') return undefined;
  if (Array.isArray(example)) return /^[a-z][\w.]*$/.test(text) ? [value] : undefined;
  const isNumber = typeof example === 'number' && text !== '' && Number.isFinite(Number(text));
  return isNumber ? Number(text) : undefined;
}

export function checkType(spot: Spot, example: unknown, severity: Severity = 'error'): Problem[] {
  const [found, wanted] = [typeName(spot.value), typeName(example)];
  if (spot.value === undefined || example === null || found === wanted) return [];
  const meant = converted(spot.value, example);
  const message = `${spot.label} is ${found}, where Kratos takes ${wanted}.`;
  const hint = meant === undefined ? `Make it ${wanted}.` : `Write ${JSON.stringify(meant)}.`;
  const fix = meant === undefined ? undefined : spot.setTo(meant);
  return [spot.problem(severity, 'WrongType', message, hint, fix)];
}

export function checkTypes(spot: Spot, examples: JsonObject): Problem[] {
  return Object.entries(examples).flatMap(([key, example]) => checkType(spot.child(key), example));
}

/** `usual` is offered as a fix, so give it only where it cannot change the answer. */
export function requireKey(spot: Spot, key: string, usual?: unknown): Problem[] {
  const missing = spot.child(key);
  if (!isObject(spot.value) || missing.value !== undefined) return [];
  const hint = usual === undefined ? `Add ${key}.` : `Add "${key}": ${JSON.stringify(usual)}.`;
  const fix = usual === undefined ? undefined : missing.setTo(usual);
  return [missing.problem('error', 'MissingKey', `${spot.label} needs ${key}.`, hint, fix)];
}

export function checkChoice(spot: Spot, choices: readonly string[]): Problem[] {
  if (spot.text === undefined || choices.includes(spot.text)) return [];
  const message = `${spot.label} cannot be "${spot.text}".`;
  return [spot.unknownName('UnknownValue', message, choices, 'values')];
}

export interface Leeway {
  /** Members that another check reads. */
  skips?: (member: Spot) => boolean;
  /** Kratos takes any key here, and reads only those of its defaults. */
  takesAnyKey?: boolean;
  /** How bad a value of another type than the default is; null where it is allowed. */
  wrongType?: (member: Spot) => Severity | null;
}

/** Holds settings against Kratos' own defaults, at every depth. */
export function checkAgainstDefaults(root: Spot, defaults: Defaults, leeway: Leeway = {}) {
  const { skips = () => false, wrongType = () => 'error' } = leeway;
  const pointerOf = ({ at }: Spot) => toPointer(at.slice(root.at.length));

  function* visit(spot: Spot, expected: JsonObject): Generator<Problem> {
    const isComplete = defaults.complete.includes(pointerOf(spot));
    const valid = Object.keys(expected);
    if (isComplete && leeway.takesAnyKey) yield* checkIgnoredKeys(spot, valid);
    for (const member of spot.members) {
      if (defaults.accepted.includes(pointerOf(member))) continue;
      if (!Object.hasOwn(expected, member.key)) {
        const intended = intendedKey(member, valid);
        if (isComplete && !leeway.takesAnyKey) yield refusedKey(member, valid);
        if (!isComplete && intended) yield misspeltKey(member, intended, 'warning');
        continue;
      }
      const example = expected[member.key];
      const severity = wrongType(member);
      if (severity) yield* checkType(member, example, isComplete ? severity : 'warning');
      if (isObject(example) && !skips(member)) yield* visit(member, example);
    }
  }
  return [...visit(root, defaults.settings)];
}

export function withDefaults(given: JsonObject, defaults: JsonObject): JsonObject {
  const members = Object.entries(given).map(([key, value]) => {
    const usual = defaults[key];
    // A solver of another type has other keys than the default one.
    const merges =
      isObject(value) &&
      isObject(usual) &&
      (value.solver_type === undefined || value.solver_type === usual.solver_type);
    return [key, merges ? withDefaults(value, usual) : value];
  });
  return { ...defaults, ...Object.fromEntries(members) };
}
