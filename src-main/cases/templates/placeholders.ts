import { z } from 'zod';
import { WorkbenchError } from '../../platform/errors';
import { isObject, type JsonObject } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import { valueSchema } from '../value-schema';

function typeSchemas(root: string) {
  const text = z.string().min(1);
  const part = text.refine((name) => name.split('.')[0] === root, `must start with "${root}."`);
  return {
    text,
    texts: z.array(text),
    file_name: text.regex(/^[^\\/\0]+$/, 'must be a file name, without a folder'),
    part,
    parts: z.array(part),
    dimension: z.literal([2, 3]),
    positive: z.number().positive(),
    non_negative: z.number().nonnegative(),
    poisson_ratio: z.number().gt(-1).lt(0.5),
    value: valueSchema,
    vector: z.array(valueSchema).length(3),
  };
}

type PlaceholderType = keyof ReturnType<typeof typeSchemas>;

export const PLACEHOLDER_TYPES = Object.keys(typeSchemas('')) as PlaceholderType[];

export interface Placeholders {
  model_part_name: string;
  placeholders: Record<string, { type: PlaceholderType; default: unknown; default_3d?: unknown }>;
}

/** Every placeholder's value: the override, checked against its type, or else the default. */
export function resolvePlaceholders(template: Placeholders, overrides: JsonObject): JsonObject {
  const names = Object.keys(template.placeholders);
  const unknown = Object.keys(overrides).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new WorkbenchError('ValidationError', `The template has no placeholder "${unknown}".`, {
      hint: alternativesHint(unknown, names, 'placeholders'),
    });
  }
  const schemas = typeSchemas(template.model_part_name);
  const values: JsonObject = {};
  for (const [name, placeholder] of Object.entries(template.placeholders)) {
    const usual = (overrides.domain_size === 3 && placeholder.default_3d) || placeholder.default;
    const parsed = schemas[placeholder.type].safeParse(overrides[name] ?? usual);
    if (!parsed.success) {
      throw new WorkbenchError('ValidationError', `${name}: ${parsed.error.issues[0].message}.`, {
        hint: `Its default is ${JSON.stringify(usual)}.`,
      });
    }
    values[name] = parsed.data;
  }
  return values;
}

/**
 * Fills a template. "{{name}}" becomes the value with its own type, and a list entry
 * {"$each": name, "item": ...} becomes one entry for each value, known to it as "{{item}}".
 */
export function fillTemplate(template: unknown, values: JsonObject): unknown {
  if (typeof template === 'string') {
    const name = /^\{\{(\w+)\}\}$/.exec(template)?.[1];
    return name ? values[name] : template;
  }
  if (Array.isArray(template)) {
    return template.flatMap((entry: unknown) => {
      if (!isObject(entry) || typeof entry.$each !== 'string') return [fillTemplate(entry, values)];
      const items = values[entry.$each] as unknown[];
      return items.map((item) => fillTemplate(entry.item, { ...values, item }));
    });
  }
  if (!isObject(template)) return template;
  return Object.fromEntries(
    Object.entries(template).map(([key, member]) => [key, fillTemplate(member, values)]),
  );
}
