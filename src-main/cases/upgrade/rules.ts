import { z } from 'zod';
import { fromPointer, objectsIn, toPointer, valueAt } from '../../platform/json';
import type { JsonObject, JsonPath } from '../../platform/json';
import type { JsonDocument } from '../json-document';
import { stagesOf } from '../loaded-case';
import type { JsonEdit } from '../schema';
import type { Finding } from './finding';
import RULE_DATA from './rules.json';

/** Pointers start at the object that the rule is `on`. An edit whose source is absent is skipped. */
const ruleSchema = z.object({
  id: z.string(),
  on: z.enum(['file', 'stage', 'solver', 'process']),
  /** Makes a rule for each name, which stands in it as {}. */
  each: z.array(z.string()).optional(),
  /** The one version of Kratos that the rule holds for. */
  kratos: z.string().optional(),
  /** A pattern for the value at each pointer, or null where there must be none. */
  where: z.record(z.string(), z.string().nullable()),
  at: z.string(),
  severity: z.enum(['error', 'warning']).default('error'),
  message: z.string(),
  mend: z.string().optional(),
  advice: z.string().optional(),
  edits: z
    .array(
      z.object({
        op: z.enum(['set', 'default', 'remove', 'move', 'copy']),
        pointer: z.string(),
        value: z.unknown().optional(),
        to: z.string().optional(),
      }),
    )
    .default([]),
});

export type Rule = z.infer<typeof ruleSchema>;

function forName(rule: Rule, name: string): Rule {
  return ruleSchema.parse(JSON.parse(JSON.stringify(rule).replaceAll('{}', name)));
}

export const RULES: Rule[] = z
  .array(ruleSchema)
  .parse(RULE_DATA)
  .flatMap((rule) => rule.each?.map((name) => forName(rule, name)) ?? rule);

function subjectsOf({ value }: JsonDocument, on: Rule['on']): [JsonObject, JsonPath][] {
  if (on === 'file') return [[value, []]];
  if (on === 'stage') return stagesOf(value).map(({ settings, at }) => [settings, at]);
  const mark = on === 'solver' ? 'solver_type' : 'python_module';
  return [...objectsIn(value)].filter(([object]) => mark in object);
}

function matches(subject: JsonObject, where: Rule['where']): boolean {
  return Object.entries(where).every(([pointer, pattern]) => {
    const value = valueAt(subject, fromPointer(pointer));
    if (pattern === null) return value === undefined;
    const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
    return new RegExp(pattern, 'i').test(text);
  });
}

function editsOf(rule: Rule, subject: JsonObject, base: string, file: string): JsonEdit[] {
  return rule.edits.flatMap(({ op, pointer, value, to }): JsonEdit[] => {
    const present = valueAt(subject, fromPointer(pointer));
    const own = { file, pointer: base + pointer };
    if (op === 'set') return [{ op, ...own, value }];
    if (op === 'default') return present === undefined ? [{ op: 'set', ...own, value }] : [];
    if (present === undefined) return [];
    if (op === 'copy') return [{ op: 'set', file, pointer: base + to, value: present }];
    return [op === 'move' ? { op, ...own, to: base + to } : { op, ...own }];
  });
}

export function findingsOfRule(rule: Rule, document: JsonDocument): Finding[] {
  return subjectsOf(document, rule.on)
    .filter(([subject]) => matches(subject, rule.where))
    .map(([subject, path]) => ({
      rule: rule.id,
      severity: rule.severity,
      message: rule.message,
      remedy: rule.mend ?? rule.advice ?? '',
      ...document.place(document.pathOf(rule.at, path)),
      edits: editsOf(rule, subject, toPointer(path), document.file),
    }));
}
