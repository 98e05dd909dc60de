import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { buildCantilever, editJson } from '../reference-cases';

/** Keeps the ranks off the network, under any launcher. */
export const SHARED_MEMORY_ONLY = { UCX_TLS: 'self,sm', FI_PROVIDER: 'shm' };

/** The case of buildCantilever, with a solver that is truly distributed and needs no Trilinos. */
export async function buildMpiCantilever(agent, options = {}) {
  const directory = await buildCantilever(agent, options);
  const solver = 'distributed_cg.py';
  copyFileSync(path.join(import.meta.dirname, solver), path.join(directory, solver));
  return editJson(directory, ({ problem_data, solver_settings }) => {
    problem_data.parallel_type = 'MPI';
    solver_settings.solver_type = 'distributed_cg';
  });
}
