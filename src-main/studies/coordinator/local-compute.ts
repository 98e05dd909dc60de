import { fileTasks } from '../../platform/file-tasks';
import { derivedTasks } from '../../results/derived/tasks';
import { integralTasks } from '../../results/integrals/tasks';
import { modeTasks } from '../../results/modes/tasks';
import { resultTasks } from '../../results/tasks';
import type { Compute, Tasks } from '../../platform/compute-process';

function inThisProcess<Known extends Tasks>(tasks: Known): Compute<Known> {
  return { run: (task, input) => Promise.resolve().then(() => tasks[task](input) as never) };
}

/** Nobody waits for a coordinator's replies, so it does its heavy work itself. */
export const localCompute = inThisProcess({
  ...resultTasks,
  ...derivedTasks,
  ...integralTasks,
  ...modeTasks,
  ...fileTasks,
});
