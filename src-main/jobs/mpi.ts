import path from 'node:path';
import type { InspectedCase } from '../cases/inspect-case';
import type { FoundKratos } from '../kratos/install';
import { probeMpi } from '../kratos/mpi-runtime';
import { WorkbenchError } from '../platform/errors';
import type { Execution } from './execution';
import type { JobFiles, JobMeta } from './job-files';
import {
  refuseMismatch,
  refuseSerialOnly,
  refuseWithoutMetis,
  refuseWithoutTrilinos,
} from './mpi-refusals';

/** How a job's ranks are started. It stands in the manifest, so that a rerun does the same. */
export interface MpiLaunch {
  launcher: string;
  args: string[];
  ranks: number;
  environment: Record<string, string>;
  library: string | null;
}

export interface MpiRequest extends Execution {
  mpi_ranks?: number;
  script?: string;
  force?: boolean;
}

// Without pmi2, each of Slurm's tasks would be a serial run.
const SRUN = { launcher: 'srun', args: ['--mpi=pmi2', '--kill-on-bad-exit=1'], environment: {} };

/** On Slurm, tasks and ranks are two names for one number. */
function ranksOf({ mpi_ranks, slurm }: MpiRequest): number | undefined {
  const tasks = slurm?.tasks;
  if (mpi_ranks && tasks && mpi_ranks !== tasks) {
    const message = `mpi_ranks is ${mpi_ranks}, but slurm.tasks is ${tasks}.`;
    throw new WorkbenchError('InvalidArguments', message, { hint: 'Give only one of them.' });
  }
  return mpi_ranks ?? (tasks && tasks > 1 ? tasks : undefined);
}

function mpiUnavailable(message: string, { facts }: FoundKratos): WorkbenchError {
  const hint = facts.pip_installed
    ? 'On Linux, kratos_install(mpi: true) adds MPICH and Metis.'
    : 'Build Kratos with -DUSE_MPI=ON, and put that MPI on the PATH.';
  return new WorkbenchError('MpiUnavailable', message, {
    status: 424,
    hint: `${hint} KRATOS_MPI_LAUNCHER names another launcher.`,
  });
}

/** Undefined for a serial run. Refuses one that could not work, before anything is written. */
export async function planMpi(
  request: MpiRequest,
  inspected: InspectedCase,
  kratos: FoundKratos,
  home: string,
): Promise<MpiLaunch | undefined> {
  const ranks = ranksOf(request);
  if (ranks) refuseSerialOnly(inspected);
  refuseMismatch(inspected, ranks);
  if (!ranks) return undefined;

  if (!request.force) refuseWithoutTrilinos(inspected, kratos, !!request.script);
  const { error, launcher, args, environment, library } = await probeMpi(kratos, home);
  if (error) throw mpiUnavailable(`Kratos' MPI module does not load: ${error}`, kratos);
  if (ranks > 1 && !request.force) refuseWithoutMetis(inspected, kratos);
  if (request.executor === 'slurm') return { ...SRUN, ranks, library };
  if (launcher) return { launcher, args, ranks, environment, library };
  const wanted = process.env.KRATOS_MPI_LAUNCHER ?? 'mpiexec or mpirun';
  throw mpiUnavailable(`The MPI launcher ${wanted} was not found.`, kratos);
}

export function mpiCommand(mpi: MpiLaunch, python: string, manifestFile: string): string[] {
  const rank = [python, '-u', '-m', 'kratos_workbench.mpi', manifestFile];
  return [mpi.launcher, ...mpi.args, '-n', String(mpi.ranks), ...rank];
}

/** Rank 0 writes to the job's own log. */
export function logOfRank(files: JobFiles, meta: JobMeta, rank: number): string {
  if (rank === 0) return files.log;
  const ranks = Number(meta.extra.mpi_ranks ?? 1);
  if (rank < ranks) return path.join(files.ranks, `rank-${rank}.log`);
  throw new WorkbenchError('RankNotFound', `Job ${meta.job_id} has no rank ${rank}.`, {
    status: 404,
    hint: ranks > 1 ? `Its ranks are 0 to ${ranks - 1}.` : 'It is one process. Leave rank out.',
  });
}
