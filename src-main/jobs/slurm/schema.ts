import { z } from 'zod';

export const slurmStatusSchema = z.object({
  job_id: z.string().describe("Slurm's own"),
  state: z.string().describe('As Slurm names it, such as PENDING or TIMEOUT'),
  reason: z.string().nullable().describe('Why it is pending'),
  nodes: z.string().nullable(),
});

export type SlurmStatus = z.infer<typeof slurmStatusSchema>;
