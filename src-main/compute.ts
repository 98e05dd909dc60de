import { meshTasks } from './meshes/tasks';
import { serveTasks } from './platform/compute-process';

serveTasks({ ...meshTasks });
