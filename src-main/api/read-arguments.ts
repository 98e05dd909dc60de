import type { z } from 'zod';
import type { Command } from '../platform/command';
import { WorkbenchError } from '../platform/errors';
import { isObject, type JsonObject } from '../platform/json';
import type { PathPolicy } from '../platform/paths';
import { alternativesHint } from '../platform/suggest';
import { MAX_ARGUMENT_DEPTH } from './limits';

function nestsTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth >= MAX_ARGUMENT_DEPTH) return true;
  return Object.values(value).some((member) => nestsTooDeep(member, depth + 1));
}

/** A union reports that no form fits; a form that nearly did has more to say. */
function describeIssue(issue: z.core.$ZodIssue, prefix: PropertyKey[] = []): string {
  const path = [...prefix, ...issue.path];
  if (issue.code === 'invalid_union') {
    const isNear = (inner: z.core.$ZodIssue) =>
      inner.code !== 'invalid_type' || inner.path.length > 0;
    const near = issue.errors.flat().filter(isNear);
    const best = near.find(({ code }) => code !== 'invalid_union') ?? near.at(0);
    if (best) return describeIssue(best, path);
  }
  return `${path.join('.')}: ${issue.message.replace(/^Invalid input: /, '')}`;
}

function usage({ name, input }: Command): string {
  const names = Object.entries<z.ZodType>(input.shape).map(([key, schema]) =>
    schema.safeParse(undefined).success ? `${key}?` : key,
  );
  return `${name}(${names.join(', ')})`;
}

/** Checks a call's arguments against its command, and makes its paths absolute and confined. */
export function readArguments(command: Command, given: unknown, paths: PathPolicy) {
  const invalid = (message: string, hint = `Call it as ${usage(command)}.`) =>
    new WorkbenchError('ValidationError', message, { hint });
  if (!isObject(given)) throw invalid('The arguments must be a JSON object.');
  if (nestsTooDeep(given)) throw invalid(`The arguments nest over ${MAX_ARGUMENT_DEPTH} levels.`);

  const { full_arrays, ...named } = given;
  if (typeof (full_arrays ?? false) !== 'boolean') throw invalid('full_arrays: expected boolean');
  const shape: Record<string, z.ZodType> = command.input.shape;
  const present: JsonObject = {};
  for (const [key, value] of Object.entries(named)) {
    if (!Object.hasOwn(shape, key)) {
      const hint = alternativesHint(key, Object.keys(shape), 'arguments');
      throw invalid(`${command.name} has no argument "${key}".`, hint);
    }
    // Many clients send null for what they leave out.
    if (value !== null || shape[key].safeParse(null).success) present[key] = value;
  }

  const parsed = command.input.safeParse(present);
  if (!parsed.success) {
    const issues = parsed.error.issues.slice(0, 5).map((issue) => describeIssue(issue));
    throw invalid(`${issues.join('; ')}.`);
  }
  const input = parsed.data;
  for (const key of command.paths ?? []) {
    const value = input[key];
    if (typeof value === 'string') input[key] = paths.resolve(value);
  }
  return { input, fullArrays: full_arrays === true };
}
