import { geometryTasks } from './geometry-tasks';

export const remeshingTasks = { ...geometryTasks };
