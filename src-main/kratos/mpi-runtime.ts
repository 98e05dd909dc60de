import { existsSync } from 'node:fs';
import path from 'node:path';
import { findOnPath } from '../platform/processes';
import type { FoundKratos } from './install';
import { runOperation } from './operations';

export interface MpiRuntime {
  launcher: string | null;
  args: string[];
  /** Defaults for the ranks' variables. */
  environment: Record<string, string>;
  /** The mpich wheel's library, which the ranks must load by its path. */
  library: string | null;
  /** Why Kratos' MPI module does not import, if it does not. */
  error: string | null;
}

const SHARED_MEMORY_ONLY = { UCX_TLS: 'self,sm', FI_PROVIDER: 'shm' };

/** Splits at spaces outside quotes, as a shell would. */
function splitWords(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replaceAll(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

function findLauncher(library: string | null, hasArguments: boolean): string | undefined {
  const named = process.env.KRATOS_MPI_LAUNCHER;
  if (named) return existsSync(named) ? path.resolve(named) : findOnPath(named);
  if (!library) return findOnPath('mpiexec') ?? findOnPath('mpirun');
  // The wheel's mpiexec listens on every interface. gforker needs no network, but takes no hosts.
  const names = hasArguments ? ['mpiexec'] : ['mpiexec.gforker', 'mpiexec'];
  const folder = path.resolve(library, '../../bin');
  return names.map((name) => path.join(folder, name)).find((file) => existsSync(file));
}

/** Never cached, since an MPI can be installed with no change to Kratos. */
export async function probeMpi({ build, facts }: FoundKratos, home: string): Promise<MpiRuntime> {
  const { pip_installed } = facts;
  const { library, error } = await runOperation(build, home, 'mpi_support', { pip_installed });
  const args = splitWords(process.env.KRATOS_MPI_ARGS ?? '');
  const launcher = findLauncher(library, args.length > 0) ?? null;
  const environment = launcher?.endsWith('.gforker') ? SHARED_MEMORY_ONLY : {};
  return { launcher, args, environment, library, error };
}
