import { z } from 'zod';
import { caseArguments, entryArguments } from '../cases/commands';
import { executionSchema } from '../jobs/execution';
import { externalInputsArgument } from '../jobs/reproduce/external-inputs';
import { responseSchema, specificationSchema } from './specification';

export const studyRequestSchema = z.object({
  ...caseArguments,
  specification: specificationSchema,
  responses: z.array(responseSchema).min(1).max(100),
  max_concurrency: z.int().min(1).max(1000).default(1).describe('Variants that run at once'),
  ...entryArguments,
  ...externalInputsArgument,
  ...executionSchema.shape,
});

export type StudyRequest = z.output<typeof studyRequestSchema>;
