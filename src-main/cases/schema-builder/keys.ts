// The schema of one key, and of an object, from Kratos' defaults.
import type { Defaults } from '../../kratos/catalog/types';
import { LINEAR_SOLVER_SECTION } from '../../kratos/catalog/solver-outline';
import { isObject, type JsonObject } from '../../platform/json';
import descriptions from './descriptions.json';

export type Schema = JsonObject;

const DESCRIPTIONS = new Map(Object.entries(descriptions.keys));
const CHOICES = new Map<string, unknown[]>(Object.entries(descriptions.choices));

const NAMES: [RegExp, string][] = [
  [/model_part_names?$|skin_parts$|_model_part_list$/, 'part'],
  [
    /(^|_)variable(_name)?$|(^|_)variables(_list|_in_elements|_extrapolated_to_nodes)?$/,
    'variable',
  ],
];

export function reference(definition: string): Schema {
  return { $ref: `#/definitions/${definition}` };
}

export function described(key: string, schema: Schema = {}): Schema {
  const description = DESCRIPTIONS.get(key);
  const examples = CHOICES.get(key);
  // Draft 7 ignores whatever stands beside a $ref.
  const body = '$ref' in schema ? { allOf: [schema] } : schema;
  return { ...(description && { description }), ...(examples && { examples }), ...body };
}

export function isDescribed(key: string): boolean {
  return DESCRIPTIONS.has(key);
}

export function objectOf(members: Record<string, Schema>): Schema {
  const entries = Object.entries(members).map(([key, schema]) => [key, described(key, schema)]);
  return { type: 'object', properties: Object.fromEntries(entries) };
}

/** Offers names with their meanings, but allows any other: users have modules of their own. */
export function offering(meanings: [name: string, meaning: string][]): Schema {
  if (meanings.length === 0) return { type: 'string' };
  const known = new Map(meanings);
  return {
    anyOf: [{ enum: [...known.keys()], enumDescriptions: [...known.values()] }, { type: 'string' }],
  };
}

export function implication(condition: Schema, consequence: Schema): Schema {
  // oxlint-disable-next-line no-thenable -- JSON Schema's keyword; only a function there is awaited.
  return { if: condition, then: consequence };
}

export function withBranches(schema: Schema, branches: (Schema | undefined)[]): Schema {
  const allOf = branches.filter((branch) => branch !== undefined);
  return allOf.length > 0 ? { ...schema, allOf } : schema;
}

export interface Rules {
  /** Whether to refuse the keys that Kratos refuses. */
  strict: boolean;
  /** Processes take a formula or a list where their default is a number or a flag. */
  typed: boolean;
}

export function schemaOfDefaults(defaults: Defaults, rules: Rules): Schema {
  function ofObject(settings: JsonObject, pointer: string): Schema {
    // The valid keys follow a choice that the next keystroke may change.
    const isChosen = pointer !== '' && 'element_type' in settings;
    const isComplete = defaults.complete.includes(pointer) && !isChosen;
    const members: Record<string, Schema> = {};
    for (const accepted of defaults.accepted) {
      const key = accepted.slice(pointer.length + 1);
      if (!accepted.startsWith(`${pointer}/`) || key.includes('/')) continue;
      if (isDescribed(key)) members[key] = {};
      else if (isComplete) members[key] = { doNotSuggest: true };
    }
    for (const [key, value] of Object.entries(settings)) {
      members[key] = ofMember(key, value, `${pointer}/${key}`, isComplete);
    }
    return {
      ...objectOf(members),
      ...(isComplete && rules.strict && { additionalProperties: false }),
    };
  }

  function ofMember(key: string, value: unknown, pointer: string, isValidated: boolean): Schema {
    if (key === 'help') return { doNotSuggest: true };
    // Kratos' defaults hold a class's name here, which it would not take as a value.
    if (key === 'solver_type') return {};
    if (isObject(value)) {
      if (LINEAR_SOLVER_SECTION.test(key)) return reference('linear_solver');
      const isInnerSolver = /^(fluid|structur\w+|thermal|mesh(_motion)?)_solver_settings$/.test(
        key,
      );
      if (isInnerSolver) return reference('solver');
      // Where a process's default is {}, for a table, it takes a number too.
      if (rules.typed || Object.keys(value).length > 0) return ofObject(value, pointer);
    }
    const names = NAMES.find(([pattern]) => pattern.test(key))?.[1];
    if (names && Array.isArray(value)) return { items: reference(names) };
    if (names && typeof value === 'string') return reference(names);
    const hasType = rules.typed && isValidated && ['number', 'boolean'].includes(typeof value);
    return { default: value, ...(hasType && { type: typeof value }) };
  }

  return ofObject(defaults.settings, '');
}
