import { errorMessage, WorkbenchError } from '../../platform/errors';
import type { SlurmRequest } from '../execution';
import type { MpiRequest } from '../mpi';
import { askSlurm, requireProgram, slurmUnreachable } from './programs';

const NO_ANSWER = /Unable to contact slurm controller|timed out|gave no answer/;

export function resourceOptions(request: SlurmRequest, threads: number): string[] {
  const options = {
    partition: request.partition,
    nodes: request.nodes,
    ntasks: request.tasks ?? 1,
    'cpus-per-task': threads,
    time: request.time,
    mem: request.memory,
  };
  return Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name}=${value}`);
}

export function slurmRefusal(complaint: string): WorkbenchError {
  if (NO_ANSWER.test(complaint)) return slurmUnreachable(complaint);
  return new WorkbenchError('SlurmRefused', `Slurm refused the job: ${complaint}`, {
    status: 422,
    hint:
      'Compare the partition, nodes, tasks, threads, time and memory with what `sinfo -Nl` ' +
      'shows to be in service.',
  });
}

/** Refuses what could never start, before any job exists. `threads` are those of each task. */
export async function checkExecution(request: MpiRequest, threads = 1): Promise<void> {
  const { executor, slurm, mpi_ranks } = request;
  if (executor !== 'slurm') {
    if (!slurm) return;
    throw new WorkbenchError('InvalidArguments', 'Slurm options were given for a local run.', {
      hint: 'Choose the executor "slurm", or leave them out.',
    });
  }
  const { nodes = 1, tasks = 1 } = slurm ?? {};
  if (nodes > tasks) {
    const message = `${nodes} nodes need at least ${nodes} tasks, or some would stand idle.`;
    throw new WorkbenchError('InvalidArguments', message, {
      hint: 'Only an MPI case can use several nodes. Give it more tasks, or ask for one node.',
    });
  }
  if (tasks > 1 && !mpi_ranks) {
    throw new WorkbenchError('InvalidArguments', 'Several tasks would each solve the whole case.', {
      hint: 'Ask for one task.',
    });
  }
  for (const program of ['sbatch', 'squeue', 'scancel'] as const) requireProgram(program);
  // sbatch itself accepts more nodes than there are, and the job then waits for ever.
  const trial = ['--test-only', ...resourceOptions(slurm ?? {}, threads), '--wrap=true'];
  await askSlurm('sbatch', trial).catch((error: unknown) => {
    throw slurmRefusal(errorMessage(error));
  });
}
