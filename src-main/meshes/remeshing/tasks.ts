import { geometryTasks } from './geometry-tasks';
import { remeshTasks } from './remesh-tasks';

export const remeshingTasks = { ...geometryTasks, ...remeshTasks };
