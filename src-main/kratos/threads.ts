import { availableParallelism } from 'node:os';

/** The cores that all local jobs share. */
export function machineCores(): number {
  const asked = Number.parseInt(process.env.KRATOS_WORKBENCH_CORES ?? '', 10);
  return asked > 0 ? asked : availableParallelism();
}

/** What bare Kratos would use, within the cores that jobs may have. */
export function defaultThreads(): number {
  const asked = Number.parseInt(process.env.OMP_NUM_THREADS ?? '', 10);
  return Math.min(asked > 0 ? asked : availableParallelism(), machineCores());
}

// Below this, waking threads costs more than they save.
const NODES_WORTH_THREADS = 1000;

export function threadsFor(nodes: number | undefined): number {
  return nodes !== undefined && nodes < NODES_WORTH_THREADS ? 1 : defaultThreads();
}
