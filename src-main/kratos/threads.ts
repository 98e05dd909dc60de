import { availableParallelism } from 'node:os';

/** What bare Kratos would use. */
export function defaultThreads(): number {
  const asked = Number.parseInt(process.env.OMP_NUM_THREADS ?? '', 10);
  return asked > 0 ? asked : availableParallelism();
}

// Below this, waking threads costs more than they save.
const NODES_WORTH_THREADS = 1000;

export function threadsFor(nodes: number | undefined): number {
  return nodes !== undefined && nodes < NODES_WORTH_THREADS ? 1 : defaultThreads();
}
