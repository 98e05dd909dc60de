import { z } from 'zod';
import { WorkbenchError } from '../../platform/errors';
import { isObject, mapValues, type JsonObject } from '../../platform/json';
import { alternativesHint } from '../../platform/suggest';
import type { TemperatureScale, UnitSystem } from '../../platform/unit-systems';
import { hasUnits, toCaseUnits } from '../quantities/convert';
import { DIMENSIONS, type Dimension } from '../quantities/dimensions';
import { tidy } from '../quantities/expression';
import { scaled } from '../quantities/formula-values';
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
    number: z.number(),
    count: z.int().positive(),
    counts: z.array(z.int().positive()),
    positive: z.number().positive(),
    non_negative: z.number().nonnegative(),
    poisson_ratio: z.number().gt(-1).lt(0.5),
    value: valueSchema,
    vector: z.array(valueSchema).length(3),
  };
}

type PlaceholderType = keyof ReturnType<typeof typeSchemas>;

const quantitySchema = z.enum(Object.keys(DIMENSIONS) as Dimension[]).optional();

export const placeholdersSchema = z.record(
  z.string(),
  z.object({
    type: z.enum(Object.keys(typeSchemas('')) as PlaceholderType[]),
    /** In SI. */
    default: z.unknown(),
    default_3d: z.unknown().optional(),
    quantity: quantitySchema,
    quantity_3d: quantitySchema,
    /** The default is one of the case's units, whatever they are. */
    is_unit_default: z.boolean().optional(),
    /** A part without which the case means nothing, so a stored mesh must have it too. */
    is_essential: z.boolean().optional(),
  }),
);

export interface Placeholders {
  model_part_name: string;
  placeholders: z.infer<typeof placeholdersSchema>;
}

/** Null where it is not known. */
export interface CaseUnits {
  units: UnitSystem | null;
  temperature?: TemperatureScale | null;
}

function fromSi(value: unknown, quantity: Dimension): unknown {
  if (Array.isArray(value)) return value.map((entry) => fromSi(entry, quantity));
  const [mass, length] = DIMENSIONS[quantity].powers;
  const converted = scaled(valueSchema.parse(value), 1000 ** (length - mass));
  return typeof converted === 'number' ? tidy(converted) : converted;
}

function withoutUnits(name: string, value: unknown, quantity: Dimension, of: CaseUnits): unknown {
  if (Array.isArray(value)) return value.map((entry) => withoutUnits(name, entry, quantity, of));
  if (typeof value !== 'string' || !hasUnits(value)) return value;
  try {
    return toCaseUnits(value, quantity, of.units, of.temperature ?? null);
  } catch (error) {
    if (!(error instanceof WorkbenchError)) throw error;
    const ask =
      'Pass units ("SI" or "mm-N-t-s") and, for temperatures, temperature ("K" or "degC").';
    const hint = error.type === 'UnknownUnits' ? ask : error.hint;
    throw new WorkbenchError(error.type, `${name}: ${error.message}`, { hint });
  }
}

/** Every placeholder's value in the case's units: the override, or else the default. */
export function resolvePlaceholders(
  template: Placeholders,
  overrides: JsonObject,
  caseUnits: CaseUnits = { units: 'SI' },
): JsonObject {
  const names = Object.keys(template.placeholders);
  const unknown = Object.keys(overrides).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new WorkbenchError('ValidationError', `The template has no placeholder "${unknown}".`, {
      hint: alternativesHint(unknown, names, 'placeholders'),
    });
  }
  const schemas = typeSchemas(template.model_part_name);
  const is3d = overrides.domain_size === 3;
  const values: JsonObject = {};
  for (const [name, placeholder] of Object.entries(template.placeholders)) {
    const quantity = (is3d && placeholder.quantity_3d) || placeholder.quantity;
    const inSi = (is3d && placeholder.default_3d) || placeholder.default;
    const converts = caseUnits.units === 'mm-N-t-s' && !placeholder.is_unit_default;
    const usual = quantity && converts ? fromSi(inSi, quantity) : inSi;
    const given = overrides[name] ?? usual;
    const value = quantity ? withoutUnits(name, given, quantity, caseUnits) : given;
    const parsed = schemas[placeholder.type].safeParse(value);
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
 * {"$dimension": {"2": ..., "3": ...}} becomes the one for domain_size.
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
  if (isObject(template.$dimension)) return template.$dimension[String(values.domain_size)];
  return mapValues(template, (member) => fillTemplate(member, values));
}
