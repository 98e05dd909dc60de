import { z } from 'zod';
import { MAX_ID } from '../../mesh/edit/members';
import { idListSchema, selectorSchema } from '../../mesh/select/selector';

const MAX_VALUE_LENGTH = 100_000;

export const newId = z.int().min(1).max(MAX_ID);
export const definitionId = z.int().min(0).max(MAX_ID);
export const partPath = z.string().min(1).max(4096).describe('Dotted path without the root');
export const variableName = z.string().min(1).max(200);
export const entityKind = z.enum(['element', 'condition', 'geometry']);

export const includeArgument = z
  .array(entityKind)
  .nullish()
  .describe('Also take each of these kinds whose nodes are all in the part');

export const nodeArguments = {
  node_ids: idListSchema.nullish(),
  selector: selectorSchema.nullish(),
};

export const entityArguments = {
  kind: entityKind,
  ids: idListSchema.nullish(),
  sub_model_part: partPath.nullish(),
};

export const valueSchema = z
  .union([
    z.number(),
    z.boolean(),
    z.string().max(MAX_VALUE_LENGTH),
    z.array(z.number()),
    z.array(z.array(z.number())),
  ])
  .describe('A number, word, list, or text such as `[3](1,0,0)`');

export const valuesSchema = z.record(variableName, valueSchema);

const entriesSchema = z.record(z.string(), z.string());

export const definitionsSchema = z.object({
  properties: z.record(z.string(), entriesSchema),
  model_part_data: entriesSchema,
});

export const partDataSchema = z.object({
  data: entriesSchema,
  tables: z.array(z.number()),
  properties: z.array(z.number()),
});

export const byMemberKind = <Value extends z.ZodType>(value: Value) =>
  z.object({
    nodes: value,
    elements: value,
    conditions: value,
    geometries: value,
    constraints: value,
  });
