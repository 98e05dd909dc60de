import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { errorMessage, WorkbenchError } from '../../platform/errors';
import { findOnPath } from '../../platform/processes';

export const ANSWER_SECONDS = 60;

// Personal defaults that would hide jobs, ask questions, or make many jobs of one.
const DISTURBING_VARIABLE = /^(SQUEUE_|SCANCEL_|SACCT_|SBATCH_(ARRAY_INX|WAIT|CLUSTERS)$)/;

type Program = 'sbatch' | 'squeue' | 'scancel' | 'sacct';

export function slurmEnvironment(inherited: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const variables = Object.entries(inherited);
  return Object.fromEntries(variables.filter(([name]) => !DISTURBING_VARIABLE.test(name)));
}

export function requireProgram(program: Program): string {
  const file = findOnPath(program);
  if (file) return file;
  throw new WorkbenchError('SlurmNotFound', `${program} is not on the service's PATH.`, {
    status: 424,
    hint: "Run the service on the cluster's login node, with Slurm's module loaded.",
  });
}

/** What the program prints. If it fails, the error's message is its complaint. */
export async function askSlurm(program: Program, args: string[]): Promise<string> {
  const file = requireProgram(program);
  const env = slurmEnvironment(process.env);
  try {
    const limits = { timeout: ANSWER_SECONDS * 1000, maxBuffer: 1 << 26 };
    return (await promisify(execFile)(file, args, { env, ...limits })).stdout;
  } catch (error) {
    const { stderr, killed } = error as { stderr?: string; killed?: boolean };
    if (killed)
      throw new Error(`${program} gave no answer in ${ANSWER_SECONDS} s`, { cause: error });
    throw new Error(complaintIn(stderr || errorMessage(error)), { cause: error });
  }
}

export function complaintIn(printed: string): string {
  const lines = printed.trim().split('\n');
  return lines.map((line) => line.replace(/^\w+: error: /, '')).join('; ');
}

export function slurmUnreachable(complaint: string): WorkbenchError {
  return new WorkbenchError('SlurmUnreachable', `Slurm does not answer: ${complaint}`, {
    status: 503,
    hint: 'Check it with sinfo, where the service runs.',
  });
}
