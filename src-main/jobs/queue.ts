import path from 'node:path';
import { z } from 'zod';
import { machineCores } from '../kratos/threads';
import type { Execution } from './execution';

/** What a job's supervisor waits for before it starts the solver. */
export interface QueueRequest {
  folder: string;
  cores: number;
  machine_cores: number;
}

export const waitingSchema = z.object({
  cores: z.number().describe('That it needs'),
  machine_cores: z.number(),
  jobs_ahead: z.number().describe('Running or queued'),
  first_job_id: z.string().describe('The oldest of them'),
});

/** Slurm has a queue of its own. */
export function queueRequest(home: string, cores: number, { executor }: Execution) {
  if (executor === 'slurm') return undefined;
  return { folder: path.join(home, 'queue'), cores, machine_cores: machineCores() };
}

export function queueWarnings(request: QueueRequest | undefined): string[] {
  if (!request || request.cores <= request.machine_cores) return [];
  return [
    `This job asks for ${request.cores} cores and the machine has ${request.machine_cores}, so ` +
      'it runs alone, and slower than it would with fewer threads or ranks.',
  ];
}

export function describeWait(waiting: z.infer<typeof waitingSchema>): string {
  const { cores, machine_cores, jobs_ahead, first_job_id } = waiting;
  const others = jobs_ahead > 1 ? ` and ${jobs_ahead - 1} more` : '';
  const needed = `${Math.min(cores, machine_cores)} of ${machine_cores}`;
  const noun = machine_cores === 1 ? 'core' : 'cores';
  return `Queued: waits for ${needed} ${noun}, behind job ${first_job_id}${others}.`;
}
