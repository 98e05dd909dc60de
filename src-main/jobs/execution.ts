import { z } from 'zod';

const slurmRequestSchema = z.strictObject({
  partition: z
    .string()
    .regex(/^[\w.,-]{1,200}$/, 'must be a partition name')
    .optional(),
  nodes: z.int().min(1).max(100_000).optional(),
  tasks: z.int().min(1).max(1_000_000).optional().describe('MPI ranks, if above 1'),
  time: z
    .string()
    .regex(/^(\d+-)?\d+(:\d+){0,2}$/, 'must be minutes, or [days-]hours:minutes:seconds')
    .optional(),
  memory: z
    .string()
    .regex(/^\d+[KMGT]?$/, 'must be like 500M or 4G')
    .optional()
    .describe('For each node'),
});

/** Where jobs run. The same arguments serve a run, a study and a pipeline. */
export const executionSchema = z.object({
  executor: z.enum(['local', 'slurm']).optional(),
  slurm: slurmRequestSchema.optional(),
});

export type SlurmRequest = z.infer<typeof slurmRequestSchema>;
export type Execution = z.infer<typeof executionSchema>;
