import { z } from 'zod';
import { caseArguments, entryArguments } from '../cases/commands';
import { executionSchema } from '../jobs/execution';
import { externalInputsArgument } from '../jobs/reproduce/external-inputs';
import { responseSchema, specificationSchema } from './specification';

/** Many clients send null for what they leave out. Lists stay, since null may be a swept value. */
function withoutNulls<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const given = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(given.map(([key, member]) => [key, withoutNulls(member)])) as Value;
}

function nullAsAbsent<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess(withoutNulls<z.input<Schema>>, schema);
}

export const studyRequestSchema = z.object({
  ...caseArguments,
  specification: nullAsAbsent(specificationSchema),
  responses: z.array(nullAsAbsent(responseSchema)).min(1).max(100),
  max_concurrency: z.int().min(1).max(1000).default(1).describe('Variants that run at once'),
  ...entryArguments,
  ...externalInputsArgument,
  ...executionSchema.shape,
});

export type StudyRequest = z.output<typeof studyRequestSchema>;
