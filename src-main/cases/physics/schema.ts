import { z } from 'zod';

export const caseSizeSchema = z.object({
  nodes: z.number(),
  elements: z.number(),
  conditions: z.number(),
  dofs: z.number().nullable().describe('Null for a solver whose unknowns are not known'),
  linear_solver: z.string().nullable(),
  memory_mb: z.number().nullable().describe('Estimated peak of the run'),
});

export type CaseSize = z.infer<typeof caseSizeSchema>;
